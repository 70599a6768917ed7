"""Decides what one number is a claim about, from the clause around it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from gamemath.review.claims import TOPICS, Claim
from gamemath.review.wording import cues
from gamemath.review.wording.asides import why_no_claim
from gamemath.review.wording.clause import RATES, Clause, relation_of, without_relation
from gamemath.review.wording.shares import read_share
from gamemath.review.wording.sizes import read_money, read_multiple, read_plain

_READERS = {"times": read_multiple, "money": read_money, "plain": read_plain}
_WITH_ENDS = (*RATES, "stake", "ways", "mines", "rows")
_NEAR = 45  # letters


def read(clause: Clause, neighbour: Claim | None) -> Claim | None:
    """The claim that the clause makes, or None. `neighbour` lends a topic to a clause with none."""
    token = clause.token
    claim = Claim("", "number", token.amount, _relation(clause), token.upper, clause.given)
    found = _READERS.get(token.amount.form, read_share)(clause, claim, neighbour)
    if found is None:
        return None
    found = _bounded(clause, found)
    if reason := why_no_claim(clause, found):
        return replace(found, doubt=reason)
    if neighbour and neighbour.topic == found.topic == "multiplier" and clause.is_bare:
        found = replace(found, doubt=found.doubt or neighbour.doubt)
    doubt = next(filter(None, _doubts(clause, found)), None)
    if doubt and not found.doubt:
        words = " ".join(doubt[0].replace("@", "").split())
        return replace(found, doubt=f'"{words}" may change what this is about.')
    return found


def _relation(clause: Clause) -> str:
    token, relation = clause.token, relation_of(clause.before, clause.after)
    if token.upper:
        return "ranges" if clause.has(cues.VARIES) or "between" not in clause.before else "between"
    if token.is_most:
        return "over"
    return "about" if token.hedged and relation == "is" else relation


def _bounded(clause: Clause, claim: Claim) -> Claim:
    """Reads "the lowest RTP is 94%" as an end of the range, like "up to"."""
    if claim.relation not in ("is", "about") or claim.topic not in _WITH_ENDS:
        return claim
    if clause.has(cues.BEST_PLAY):
        return replace(claim, relation="lowest" if claim.topic == "house_edge" else "up_to")
    before = cues.AT_END_STAKE.sub("", clause.before)
    close = replace(clause, before=before, after=clause.after[:14])
    low, high = close.distance(cues.LOWEST), close.distance(cues.HIGHEST)
    if min(low, high) <= _NEAR:
        return replace(claim, relation="lowest" if low < high else "up_to")
    if claim.topic == "stake":
        return replace(claim, doubt="This may be any stake on offer.")
    return claim


def _doubts(clause: Clause, claim: Claim) -> Iterator[re.Match[str] | None]:
    """Words that may change what a claim is about, and so keep it from a verdict."""
    words, before = cues.INCLUDING.sub("", clause.words), clause.before
    yield cues.BEYOND_THE_RULES.search(words)
    yield cues.OTHER_GAMES.search(f"{before} {clause.after.split(',')[0]}")
    yield cues.DISBELIEF.search(before)
    if claim.relation == "is" and not (claim.given.as_cap and cues.WINS_PAST.search(clause.lead)):
        yield cues.LOOSE_COMPARISON.search(before)
    if claim.given.picks and claim.topic not in RATES:
        yield cues.ANOTHER_PICK.search(words)
    if TOPICS[claim.topic].measure == "chance":
        yield cues.BEYOND_A_CHANCE.search(re.sub(r"(?:scatter|bonus) symbols?", "", words))
        if not claim.given.picks:
            yield cues.IN_A_ROW.search(words)
        # No run of rounds is sure to hold a win.
        if clause.token.amount.form == "odds":
            yield cues.CERTAIN.search(words)
        if clause.token.is_wait and not clause.has(cues.MEAN):
            yield re.search(r"\bat least ?$", before)
        return
    lead = without_relation(replace(clause, after=""))
    yield cues.NOT.search(re.split(r"[,:;]|\bbut\b", lead)[-1])
    if claim.topic in RATES:
        yield cues.JACKPOT.search(words)
        yield cues.BY_A_MARGIN.search(before)
    elif claim.topic.startswith("max_"):
        yield cues.EACH_PAY.search(words)
        if claim.topic != "max_profit":
            yield cues.ON_TOP.search(words)
        is_named = claim.given.as_cap or clause.has(cues.TOP_PRIZE)
        if claim.relation in ("is", "reaches") and not is_named:
            yield cues.OFTEN.search(words)
    elif claim.topic == "multiplier":
        yield cues.NOT_AS_PAID.search(words)
        yield cues.HITS_A_MINE.search(clause.lead)
        if clause.token.amount.form != "money":
            yield cues.PROFIT.search(words)
        elif not clause.has(cues.PROFIT):
            yield re.search(r"\b(?:plus|extra|another|more)\b", words)
