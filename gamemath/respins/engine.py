"""The figures of a hold & win game, from its parts. The RTP is their sum, and is never fitted."""

import math

import numpy as np

from gamemath.distribution import Z_95, Method, PayoutDistribution
from gamemath.figures import Analysis, Feature
from gamemath.games.hold_and_win import BONUS, COLLECTS, LINES, HoldAndWin
from gamemath.games.outcome_first import CAP
from gamemath.games.table import distribution_of
from gamemath.respins.passport import passport
from gamemath.respins.sums import NOTHING, added, compound


def collects(game: HoldAndWin) -> tuple[PayoutDistribution, float]:
    """What the collector pays a round, and its mean: all the coins shown, if it shows."""
    if not (collector := game.collector):
        return NOTHING, 0.0
    counts = np.bincount(list(collector.coins), list(collector.coins.values())).astype(float)
    counts *= collector.chance / counts.sum()
    counts[0] += 1 - collector.chance
    coin = game.collected_coins.coin
    return compound(coin, counts), float(counts @ np.arange(len(counts))) * coin.rtp


def analyze(game: HoldAndWin) -> Analysis:
    bonus, chance = passport(game), 1 / game.bonus_one_in
    lines = distribution_of(game.lines) if game.lines else NOTHING
    collected, mean_collected = collects(game)
    base = added(lines, collected)
    in_a_round = PayoutDistribution.mixture([(bonus.payout, chance), (NOTHING, 1 - chance)])
    uncapped = added(base, in_a_round)
    distribution = uncapped.capped(game.max_win)

    by_source = {LINES: lines.rtp} if game.lines else {}
    if game.collector:
        by_source[COLLECTS] = mean_collected
    by_source[BONUS] = chance * bonus.mean_payout
    parts = math.fsum(by_source.values())
    # Exact parts less a simulated cut are the better estimate, unless the cap cuts most of them.
    from_parts = bonus.exact and uncapped.rounds is not None and uncapped.rtp < 2 * distribution.rtp
    rtp = parts if from_parts else distribution.rtp
    if game.max_win:
        over = np.maximum(uncapped.payouts - game.max_win, 0) @ uncapped.probabilities
        rtp -= float(over) * from_parts
        by_source[CAP] = min(0.0, rtp - parts) if over else 0.0

    methods: dict[str, Method] = {"trigger_probability": "exact"}
    intervals = {}
    if uncapped.rounds:
        # Simulated bonuses alone stand for many more rounds, since few rounds have one.
        only_bonuses = not base.rounds and uncapped.rounds == bonus.payout.rounds
        rounds = uncapped.rounds / (chance if only_bonuses else 1)
        intervals = _intervals(game, uncapped, rtp, rounds, from_parts)
        if from_parts and not game.max_win:
            methods |= {"rtp": "exact", "rtp_by_source": "exact"}
            del intervals["rtp"]
        if only_bonuses and game.coin.payouts[0] > 0:  # every bonus pays
            methods["hit_frequency"] = "exact"
            del intervals["hit_frequency"]
    paid = bonus.payout.capped(game.max_win)
    return Analysis.of(
        distribution,
        rtp=rtp,
        trigger_probability=chance,
        rtp_by_source=by_source,
        features=(Feature(BONUS, chance, bonus.mean_length, bonus.mean_payout, paid),),
        method=methods,
        intervals=intervals,
    )


def _intervals(
    game: HoldAndWin, uncapped: PayoutDistribution, rtp: float, rounds: float, from_parts: bool
) -> dict[str, tuple[float, float]]:
    """Each mean is given its second moment for a variance, which errs on the wide side."""
    payouts, cap = uncapped.payouts, game.max_win or math.inf
    capped = uncapped.capped(game.max_win)

    def around(centre: float, values: np.ndarray, floor: float = 0.0) -> tuple[float, float]:
        half = Z_95 * math.sqrt(values**2 @ uncapped.probabilities / rounds) + floor
        return max(0.0, centre - half), centre + half

    paid = np.minimum(payouts, cap)
    if from_parts:
        # Only the cut is simulated. One that was never seen may still come 3 times in so many.
        rtp_interval = around(rtp, payouts - paid, 3 * (game.max_win or 0) / rounds)
    else:
        rtp_interval = around(rtp, paid)
    low, high = around(capped.std_dev**2, (paid - capped.rtp) ** 2)
    rarest, commonest = around(capped.hit_frequency, (payouts > 0).astype(float))
    return {
        "rtp": rtp_interval,
        "std_dev": (math.sqrt(low), math.sqrt(high)),
        "hit_frequency": (rarest, min(1.0, commonest)),
    }
