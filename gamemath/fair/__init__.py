"""Provably fair schemes, recomputed."""
