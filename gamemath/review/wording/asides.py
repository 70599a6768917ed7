"""Numbers that say nothing about the game's maths: controls, offers, side games and examples."""

import re

from gamemath.review.claims import Claim
from gamemath.review.wording import cues
from gamemath.review.wording.clause import RATES, Clause

_CONTROL = "This seems to be about a control or a display, and not the game's maths."
_PAYMENT = "This seems to be about a refund, a fee or an offer, and not the game's maths."
_SIDE_GAME = "This seems to be about a side game, which the game file does not describe."
_EXAMPLE = "This seems to be about one round, and not the game as a whole."
_ASIDES = (
    (cues.SIDE_GAME, _SIDE_GAME),
    (cues.CONTROL, _CONTROL),
    (cues.OTHER_PAYMENT, _PAYMENT),
    (cues.EXAMPLE, _EXAMPLE),
)
_LAYOUT = ("ways", "paylines", "reels", "rows")


def aside_in(words: str) -> str:
    """Why the numbers among or under these words may be no claims; empty if nothing says so."""
    return next((reason for cue, reason in _ASIDES if cue.search(words)), "")


def why_no_claim(clause: Clause, claim: Claim) -> str:
    """Why a number that reads like this claim is probably something else."""
    sentence = f"{clause.lead} # {clause.rest}"
    if clause.has(cues.SIDE_GAME) and not clause.has(cues.INCLUDING):
        return _SIDE_GAME
    if claim.topic not in RATES and clause.has(cues.OWN_LIMIT):
        return _CONTROL
    if claim.topic in _LAYOUT:
        is_example = cues.EXAMPLE.search(clause.lead) or clause.aside == _EXAMPLE
        is_part = cues.COVERS.search(clause.before) or cues.SOME_OF.match(clause.after)
        in_passing = (
            is_example or cues.SUPPOSING.search(clause.before) or cues.ONE_WIN.search(clause.lead)
        )
        return _EXAMPLE if is_part or (in_passing and not clause.has(cues.THE_GAME)) else ""
    if claim.topic in RATES and cues.OF_ANOTHER_SUM.match(clause.after):
        return "This is a share of something other than the stakes."
    is_change = clause.token.amount.form == "percent" and cues.A_CHANGE.search(clause.before)
    if (is_change and claim.topic != "cost") or cues.A_STEP.search(clause.before):
        return "This is a change in a figure, and not the figure."
    if (
        claim.topic == "stake"
        and cues.SEVERAL_BETS.search(clause.lead)
        and re.search(r"round|total|combined", clause.words)
    ):
        return "This may be the total of several bets."
    if _is_named(clause, claim):
        return ""
    if claim.topic in RATES and _is_of_one_bet(clause, claim):
        return _EXAMPLE
    return aside_in(sentence) or clause.aside


def _is_named(clause: Clause, claim: Claim) -> bool:
    """Whether the words say outright which figure this is, so that no setting can explain it."""
    given = claim.given
    if claim.topic in RATES:
        is_refund = clause.has(cues.OTHER_PAYMENT) or clause.token.amount.value == 1
        of_all = (clause.per_unit or cues.OF_ALL_STAKES.match(clause.after)) and not is_refund
        return bool(of_all) or any(map(clause.has, (cues.RTP, cues.EDGE, cues.LONG_RUN)))
    if claim.topic.startswith("max_"):
        return clause.has(cues.NAMES_THE_TOP)
    if claim.topic == "stake":
        is_end = claim.upper or clause.has(cues.LOWEST) or clause.has(cues.HIGHEST)
        return bool(is_end) and not clause.has(cues.OTHER_PAYMENT)
    if claim.topic == "multiplier":
        is_range = claim.upper and re.search(r"cash|target", clause.words)
        return bool(given.picks or given.clears or given.target or is_range)
    if claim.topic in ("free_spins", "retrigger"):
        return bool(given.scatters)
    if claim.topic == "hit_frequency":
        return bool(re.search(r"\b(?:spins?|rounds?|hit|frequency)\b", clause.words))
    if claim.topic in ("chance", "instant_crash"):
        of_rounds = cues.OF_ROUNDS.match(clause.after) or clause.token.is_ratio
        return bool(
            of_rounds or clause.token.is_wait or cues.CHANCE.search(clause.lead + clause.after)
        )
    return True


def _is_of_one_bet(clause: Clause, claim: Claim) -> bool:
    """ "If you hit a mine you lose 100% of your bet" is no house edge."""
    is_loss = claim.topic == "house_edge" and clause.has(cues.LOSE)
    is_all = clause.token.amount.value == 1
    is_supposed = cues.SUPPOSING.search(f"{clause.lead} {clause.after}") and not claim.given.mode
    of_one = re.match(rf"{cues.OF_STAKE.pattern}\b", clause.after)
    is_part = claim.topic == "rtp" and clause.token.amount.value <= 0.5 and not claim.given.source
    return bool(is_supposed or (is_loss and is_all) or ((is_loss or is_part) and of_one))
