"""Checks of what is published about a game."""
