"""Slot maths: the exact engine, the simulator and the tuner."""
