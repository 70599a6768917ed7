"""How well a chance is known from a count."""

import math

from scipy import special

from gamemath.errors import InputError


def _z(level: float) -> float:
    return float(special.ndtri((1 + level) / 2))


def _check(hits: float, trials: float) -> None:
    if trials <= 0 or not 0 <= hits <= trials:
        raise InputError(f"{hits:,.0f} in {trials:,.0f} is not possible. Check both counts.")


def wilson(hits: float, trials: float, level: float = 0.95) -> tuple[float, float]:
    """Wilson's score interval: the chances that a score test would not reject."""
    _check(hits, trials)
    z = _z(level)
    centre = (hits + z * z / 2) / (trials + z * z)
    half = z * math.sqrt(hits * (trials - hits) / trials + z * z / 4) / (trials + z * z)
    return (centre - half if hits else 0.0), (centre + half if hits < trials else 1.0)


def jeffreys(hits: float, trials: float, level: float = 0.95) -> tuple[float, float]:
    """The equal tails of Beta(hits + ½, misses + ½), closed at 0 or 1 for a count at either end."""
    _check(hits, trials)
    tail = (1 - level) / 2
    low, high = special.betaincinv(hits + 0.5, trials - hits + 0.5, [tail, 1 - tail])
    return (float(low) if hits else 0.0), (float(high) if hits < trials else 1.0)


def trials_for_precision(chance: float, relative: float, level: float = 0.95) -> int:
    """Trials that give `chance` to within ± `relative` of itself: z²(1 − q) / (q·r²)."""
    return math.ceil(_z(level) ** 2 * (1 - chance) / (chance * relative**2))
