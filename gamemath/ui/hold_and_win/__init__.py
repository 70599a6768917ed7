"""The tabs of the Hold & win page."""
