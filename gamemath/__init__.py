"""Exact maths of casino games. The names in `__all__` are the whole public Python surface."""

from gamemath.analysis import analyze
from gamemath.distribution import PayoutDistribution
from gamemath.errors import InputError
from gamemath.figures import Analysis
from gamemath.games.file import load_game
from gamemath.version import VERSION

__version__ = VERSION
__all__ = ["Analysis", "InputError", "PayoutDistribution", "analyze", "load_game"]
