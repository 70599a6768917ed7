"""The tabs of the Logs page."""
