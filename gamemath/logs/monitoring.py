"""Live RTP monitoring as regulators set it out, by the normal approximation."""

import math

from gamemath.logs.round_log import RoundLog

Z = 1.96  # as the guidance rounds it, so that its worked figures come out


def tolerance(std_dev: float, rounds: float) -> float:
    """How far the RTP of `rounds` rounds at one stake strays, 95% of the time: z·σ / √n."""
    return Z * std_dev / math.sqrt(rounds)


def tolerance_of(log: RoundLog, std_dev: float) -> float:
    """Mixed stakes b measure the RTP only as well as (Σb)² / Σb² rounds at one stake."""
    return tolerance(std_dev, float(log.bets.sum() ** 2 / (log.bets**2).sum()))


def rounds_for(std_dev: float, precision: float) -> int:
    """The rounds that bring the tolerance down to `precision`, a fraction."""
    return max(1, math.ceil((Z * std_dev / precision) ** 2 - 1e-6))
