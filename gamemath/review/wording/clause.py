"""The words around one number."""

import re
from dataclasses import dataclass, replace

from gamemath.review.claims import Claim, Conditions
from gamemath.review.wording import cues
from gamemath.review.wording.amounts import Token

RATES = ("rtp", "nominal_rtp", "house_edge")


@dataclass(frozen=True)
class Clause:
    """The folded words on each side of a number, with conditions and modes blanked."""

    before: str
    token: Token
    after: str
    given: Conditions
    target_relation: str = "is"
    per_unit: bool = False  # the stake is a yardstick, as in "for every €100"
    one_pick: bool = False  # "the fifth pick", or the one "after 4 picks"
    lead: str = ""  # the whole sentence before the number
    rest: str = ""  # and after it
    aside: str = ""  # why its heading or paragraph may hold no claims

    @property
    def words(self) -> str:
        return f"{self.before} # {self.after}"

    def has(self, cue: re.Pattern[str]) -> bool:
        return bool(cue.search(self.words))

    def distance(self, cue: re.Pattern[str]) -> float:
        """How far the nearest such word is from the number, in letters."""
        gaps: list[float] = [len(self.before[m.end() :].strip()) for m in cue.finditer(self.before)]
        gaps += [len(self.after[: m.start()].strip()) * 2 - 0.5 for m in cue.finditer(self.after)]
        return min(gaps, default=float("inf"))

    @property
    def is_bare(self) -> bool:
        return not re.search("[a-z]", cues.GLUE.sub("", cues.BASE_GAME.sub("", self.words)))


def relation_of(before: str, after: str) -> str:
    for relation, cue in cues.RELATION_BEFORE:
        if cue.search(before[-90:]):
            return relation
    return next((relation for relation, cue in cues.RELATION_AFTER if cue.match(after)), "is")


def about(claim: Claim, topic: str, **conditions: object) -> Claim:
    return replace(claim, topic=topic, given=replace(claim.given, **conditions))  # type: ignore[arg-type]


def source_of(words: str) -> str | None:
    words = cues.INCLUDING.sub("", words)
    if cues.WITHOUT.search(words):
        return "base"
    named = (("free_spins", cues.FREE_SPINS), ("hold_and_win", cues.HOLD_AND_WIN))
    others = (("bonus", cues.BONUS), ("base", cues.BASE_GAME))
    return next((source for source, cue in (*named, *others) if cue.search(words)), None)


def without_relation(clause: Clause) -> str:
    before = clause.before
    for _, cue in cues.RELATION_BEFORE:
        if match := cue.search(before):
            before = before[: match.start()]
            break
    idioms = r"\bno matter\b|\bnot (?:only|just)\b|\bwhether or not\b"
    return re.sub(idioms, "", cues.WITHOUT.sub("", f"{before} # {clause.after}"))
