"""From a wanted RTP to a game file that has it."""
