"""The tabs of the Ways page."""
