"""The classic hold & win bonus, as a game file writes it. Values are multiples of the bet."""

from typing import Annotated

from pydantic import Field

from gamemath.games.base import Name
from gamemath.games.reels import Symbol
from gamemath.reading.models import (
    NUMBER_KEYS,
    SOME_WEIGHT,
    Count,
    Frozen,
    NonNegative,
    Positive,
    Probability,
)


class Jackpot(Frozen):
    """A coin with a name. Its weight is on the scale of the other coins'."""

    value: Positive
    weight: NonNegative


class ClassicBonus(Frozen):
    """Coins stick; a new coin resets the respins; the bonus ends with them or on a full grid."""

    values: Annotated[dict[NonNegative, NonNegative], NUMBER_KEYS, SOME_WEIGHT]
    jackpots: dict[Name, Jackpot] = {}
    coin_chance: Probability  # for each empty cell on each respin
    respins: Annotated[Count, Field(le=20)] = 3
    full_grid: NonNegative = 0.0  # paid on top of the coins


class SlotBonus(ClassicBonus):
    """Started by `trigger` or more cells of `symbol` on a base spin, which are its first coins."""

    symbol: Symbol
    trigger: Count
