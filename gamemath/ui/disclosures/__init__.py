"""The tabs of the Disclosure check."""
