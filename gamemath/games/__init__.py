"""The game file: one frozen model for each kind of game."""
