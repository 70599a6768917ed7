"""Games played round by round, as a check on the exact methods and where there is none."""
