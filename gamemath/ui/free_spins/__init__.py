"""The parts of the Free spins page."""
