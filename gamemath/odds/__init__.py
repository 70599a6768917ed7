"""Odds that hold for any game: waits, streaks, intervals and sessions."""
