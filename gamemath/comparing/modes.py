"""Bet modes against the base game: is what a mode gives worth what it costs?"""

from collections.abc import Mapping
from dataclasses import dataclass

from gamemath import formatting
from gamemath.figures import Analysis, Feature
from gamemath.formatting import Unit
from gamemath.games.base import BASE_MODE, Game
from gamemath.tables import Column, Quantity, Table

_SURE = 1 - 1e-9


@dataclass(frozen=True)
class ModeFigures:
    """Fair, and breaking even, both mean returning the base game's RTP per unit of cost."""

    analysis: Analysis
    gap: float  # this mode's RTP less the base game's
    fair_price: float | None  # in base bets
    break_even_trigger: float | None  # None unless the mode is an ante that can get there

    @property
    def bought(self) -> bool:
        return (self.analysis.trigger_probability or 0) > _SURE


def mode_figures(game: Game, analyses: Mapping[str, Analysis]) -> list[ModeFigures]:
    """`analyses` has each of the game's modes, the base game included."""
    base = analyses[BASE_MODE]
    return [
        ModeFigures(
            analysis,
            analysis.rtp - base.rtp,
            analysis.rtp * analysis.cost / base.rtp if base.rtp else None,
            None if name == BASE_MODE else _break_even_trigger(game, analysis, base.rtp),
        )
        for name, analysis in analyses.items()
    ]


def feature_price(feature: Feature, base: Analysis) -> float | None:
    """The price, in bets, at which buying `feature` would return the base game's RTP."""
    return _mean_paid(feature) / base.rtp if base.rtp else None


def _mean_paid(feature: Feature) -> float:
    """After the cap. The mean before it is exact even when the distribution is simulated."""
    paid = feature.distribution
    return paid.rtp if paid.method == "exact" else feature.mean_payout


def _break_even_trigger(game: Game, mode: Analysis, base_rtp: float) -> float | None:
    """The trigger rate that closes the gap, if the feature's size and all other wins stay."""
    trigger = mode.trigger_probability
    if not trigger or trigger > _SURE:
        return None
    mean = mode.rtp * mode.cost
    from_features = sum(feature.probability * _mean_paid(feature) for feature in mode.features)
    worth = from_features / trigger
    if game.kind == "outcome_first":
        # There a trigger takes the place of another result; in a slot it comes on top of one.
        worth -= (mean - from_features) / (1 - trigger)
    if worth <= 0:
        return None
    needed = trigger + (base_rtp * mode.cost - mean) / worth
    return needed if 0 < needed <= 1 else None


def mode_sentence(mode: ModeFigures) -> str:
    found = mode.analysis
    text = f"“{found.mode}” costs {formatting.times(found.cost)} and returns "
    text += f"{found.percent_text('rtp')} ({formatting.points(mode.gap)})."
    if mode.break_even_trigger and found.trigger_probability:
        return (
            f"{text} Its feature comes {formatting.one_in(found.trigger_probability)}; it would "
            f"match the base game at {formatting.one_in(mode.break_even_trigger)}."
        )
    if mode.fair_price:
        return f"{text} It would match the base game at {formatting.times(mode.fair_price)}."
    return text


def modes_table(game: Game, modes: list[ModeFigures]) -> Table:
    notes = dict.fromkeys(mode.analysis.method_note("rtp") for mode in modes)
    return Table(
        f"Bet modes of {game.title}",
        [
            Column("Mode"),
            Column("Cost", Unit.TIMES),
            Column("RTP", Unit.PERCENT),
            Column("Gap to base", Unit.POINTS),
            Column("Fair price", Unit.TIMES),
            Column("Trigger rate", Unit.ONE_IN),
            Column("Break-even trigger rate", Unit.ONE_IN),
            Column("Volatility (σ)", Unit.NUMBER, 2),
            Column("Cap", Unit.TIMES),
        ],
        [
            [
                found.mode,
                found.cost,
                Quantity(found.rtp, Unit.PERCENT, digits := rtp_digits(found)),
                None if found.mode == BASE_MODE else Quantity(mode.gap, Unit.POINTS, digits),
                None if found.mode == BASE_MODE else mode.fair_price,
                1.0 if mode.bought else found.trigger_probability,
                mode.break_even_trigger,
                found.std_dev,
                getattr(game.in_mode(found.mode), "max_win", None) or "none",
            ]
            for mode in modes
            for found in [mode.analysis]
        ],
        "RTP and σ are per unit of the mode's cost; costs, prices and caps are in base bets. "
        f"A fair price returns the base game's RTP. {'. '.join(notes)}.",
    )


def rtp_digits(analysis: Analysis) -> int:
    interval = analysis.intervals.get("rtp")
    return formatting.known_digits(interval) if interval else 2
