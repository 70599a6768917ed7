"""The tabs of the provably fair page."""
