"""Hold & win: respin bonuses and the base-game collector."""
