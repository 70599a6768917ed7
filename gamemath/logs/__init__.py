"""Recorded rounds: audits, and a game rebuilt from its log."""
