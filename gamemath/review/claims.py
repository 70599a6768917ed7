"""A claim about a game: which figure, what is said of it, and under which conditions."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Form = Literal["percent", "odds", "times", "money", "plain"]
Verdict = Literal["true", "false", "unchecked"]
Measure = Literal["share", "chance", "times", "money", "count", "number"]

EVERY_MODE = "*"


class Topic(NamedTuple):
    name: str
    measure: Measure


TOPICS = {
    "rtp": Topic("RTP", "share"),
    "nominal_rtp": Topic("Nominal RTP", "share"),
    "house_edge": Topic("House edge", "share"),
    "max_win": Topic("Maximum win", "times"),
    "max_payout": Topic("Maximum win in money", "money"),
    "max_profit": Topic("Maximum profit in money", "money"),
    "ways": Topic("Ways", "count"),
    "hit_frequency": Topic("Hit frequency", "chance"),
    "bonus_odds": Topic("Bonus odds", "chance"),
    "top_odds": Topic("Top-prize odds", "chance"),
    "below_stake": Topic("Wins below the stake", "chance"),
    "multiplier": Topic("Multiplier", "times"),
    "chance": Topic("Chance of a multiplier", "chance"),
    "instant_crash": Topic("Instant crashes", "chance"),
    "median": Topic("Median crash point", "times"),
    "max_multiplier": Topic("Highest multiplier", "times"),
    "bonus_average": Topic("Average bonus", "times"),
    "free_spins": Topic("Free spins awarded", "count"),
    "retrigger": Topic("Free spins added", "count"),
    "feature_multiplier": Topic("Free-spin multiplier", "times"),
    "wild_multiplier": Topic("Wild multiplier", "times"),
    "cost": Topic("Cost of a mode", "times"),
    "std_dev": Topic("Standard deviation", "number"),
    "stake": Topic("Stake", "money"),
    "paylines": Topic("Paylines", "count"),
    "reels": Topic("Reels", "count"),
    "rows": Topic("Rows", "count"),
    "tiles": Topic("Tiles", "count"),
    "mines": Topic("Mines on offer", "count"),
    "decimals": Topic("Decimal places", "count"),
}
# What the text says that is not a figure.
OTHER_TOPICS = {"promise": "Promise of winning", "number": "Number not understood"}

RELATIONS = {
    "is": "is",
    "about": "is about",
    "nearly": "is nearly",
    "just_over": "is just over",
    "up_to": "is up to",
    "lowest": "is as low as",
    "at_least": "is at least",
    "at_most": "is at most",
    "over": "is over",
    "under": "is under",
    "between": "is between",
    "ranges": "ranges over",
    "reaches": "can be",
    "is_not": "is not",
}


@dataclass(frozen=True)
class Amount:
    """A number as it was stated. `step` is one unit of its last place.

    A percentage is held as a fraction, and odds as the N of "1 in N". `rough_step` is the unit of
    its last digit that is not a trailing zero.
    """

    value: float
    step: float
    form: Form = "plain"
    currency: str = ""
    rough_step: float = 0.0

    def scaled(self, factor: float, form: Form) -> "Amount":
        return Amount(self.value * factor, self.step * factor, form, "", self.rough_step * factor)


@dataclass(frozen=True)
class Conditions:
    """What narrows a claim. Whatever is left out means every choice that the game offers."""

    mines: int | None = None
    picks: int | None = None
    clears: bool = False  # every safe tile is picked
    target: float | None = None
    beyond: bool = False  # strictly past the target
    stake: float | None = None
    rounds: int | None = None  # at least once within so many
    scatters: int | None = None
    mode: str | None = None
    source: str | None = None  # "base", "bonus", "free_spins" or "hold_and_win"
    contribution: bool = False  # the part of the RTP that comes from `source`
    below_cap: bool = False
    as_cap: bool = False  # said of the cap, and not of what can be won
    one_spin: bool = False
    always: bool = False
    opposite: bool = False  # the chance that it does not happen


@dataclass(frozen=True)
class Claim:
    """`text` is the clause; `start` and `end` place the figure itself in the whole text.

    `doubt` says why the claim can't be judged although its topic is known.
    """

    text: str
    topic: str
    amount: Amount | None = None
    relation: str = "is"
    upper: Amount | None = None
    given: Conditions = Conditions()
    start: int = 0
    end: int = 0
    doubt: str = ""
    entered: bool = False  # typed into the form, not read from the text

    @property
    def topic_name(self) -> str:
        name = TOPICS[self.topic].name if self.topic in TOPICS else OTHER_TOPICS[self.topic]
        return f"{name} (the opposite)" if self.given.opposite else name


@dataclass(frozen=True)
class Finding:
    """A claim with its verdict. `expected` is the right value in words, where it is known."""

    claim: Claim
    verdict: Verdict
    expected: str | None = None
    value: float | None = None  # the same as a number, where it is one number
    method: str = ""
    note: str = ""
    flags: tuple[str, ...] = ()
    cut_short: bool = False  # false only because it was rounded against the game
