"""Decides what one number is a claim about, from the clause around it."""

import re
from dataclasses import replace

from gamemath.review.claims import TOPICS, Claim
from gamemath.review.wording import cues
from gamemath.review.wording.clause import (
    RATES,
    Clause,
    relation_of,
    without_relation,
)
from gamemath.review.wording.shares import read_share
from gamemath.review.wording.sizes import read_money, read_multiple, read_plain


def read(clause: Clause, neighbour: Claim | None) -> Claim | None:
    """The claim that the clause makes, or None. `neighbour` lends a topic to a clause with none."""
    token = clause.token
    relation = relation_of(clause.before, clause.after)
    if token.upper:
        relation = (
            "ranges" if clause.has(cues.VARIES) or "between" not in clause.before else "between"
        )
    elif token.hedged and relation == "is":
        relation = "about"
    claim = Claim("", "number", token.amount, relation, token.upper, clause.given)
    reader = {"times": read_multiple, "money": read_money, "plain": read_plain}.get(
        token.amount.form, read_share
    )
    found = reader(clause, claim, neighbour)
    return found and _doubted(clause, _bounded(clause, found))


def _bounded(clause: Clause, claim: Claim) -> Claim:
    """ "The lowest RTP is 94%" gives an end of the range, as "up to" does."""
    if claim.relation not in ("is", "about") or claim.topic not in (
        *RATES,
        "stake",
        "ways",
        "mines",
        "rows",
    ):
        return claim
    if clause.has(cues.BEST_PLAY):
        return replace(claim, relation="lowest" if claim.topic == "house_edge" else "up_to")
    words = replace(
        clause,
        after=clause.after[:14],
        before=re.sub(r"\b(?:at|with|on) (?:the )?(?:max|min)\w* (?:bet|stake)", "", clause.before),
    )
    low, high = words.distance(cues.LOWEST), words.distance(cues.HIGHEST)
    if min(low, high) > 45:
        return (
            replace(claim, doubt="This may be any stake on offer.")
            if claim.topic == "stake"
            else claim
        )
    return replace(claim, relation="lowest" if low < high else "up_to")


def _doubted(clause: Clause, claim: Claim) -> Claim:
    """Keeps a claim from a verdict when its clause holds words that change what it is about."""
    is_chance = TOPICS[claim.topic].measure == "chance"
    words = cues.INCLUDING.sub("", clause.words)
    found = cues.BEYOND_THE_RULES.search(words)
    if is_chance:
        found = found or cues.BEYOND_A_CHANCE.search(
            re.sub(r"(?:scatter|bonus) symbols?", "", words)
        )
        found = found or (None if claim.given.picks else cues.IN_A_ROW.search(words))
    else:
        lead = without_relation(replace(clause, after=""))
        found = found or cues.NOT.search(re.split(r"[,:;]|\bbut\b", lead)[-1])
        found = found or (cues.JACKPOT.search(words) if claim.topic in RATES else None)
    if claim.relation == "is":
        found = found or re.search(r"\w+ than $", clause.before)
    if is_chance and claim.amount and claim.amount.form == "odds":
        # No run of rounds is sure to hold a win.
        is_promised = clause.token.is_wait and not clause.has(cues.MEAN)
        found = found or cues.CERTAIN.search(words)
        found = found or (re.search(r"\bat least ?$", clause.before) if is_promised else None)
    if found and not claim.doubt:
        return replace(
            claim, doubt=f'"{" ".join(found[0].split())}" may change what this is about.'
        )
    return claim
