"""Reads multiples, sums of money and bare numbers."""

import re
from dataclasses import replace

from gamemath.review.claims import Amount, Claim
from gamemath.review.wording import cues
from gamemath.review.wording.amounts import ROUNDS
from gamemath.review.wording.clause import (
    RATES,
    Clause,
    about,
    relation_of,
    source_of,
)
from gamemath.review.wording.shares import read_chance, read_rate, read_share

_FLIPPED = {"over": "under", "under": "over", "at_least": "at_most", "at_most": "at_least"}


def names_top_prize(before: str, after: str) -> bool:
    """Whether a multiple is given as the most that can be won, by the words right beside it."""
    is_top = cues.MAX_WIN.search(before) or relation_of(before, "") == "up_to"
    return bool(
        is_top
        or re.match(rf"{cues.OF_STAKE.pattern}? ?{cues.MAX_WIN.pattern}", after)
        or cues.MAX_WIN.match(after.lstrip())
    )


def read_multiple(clause: Clause, claim: Claim, neighbour: Claim | None) -> Claim | None:
    given, relation, source = claim.given, claim.relation, source_of(clause.words)
    is_top = relation in ("up_to", "at_most") or clause.has(cues.MAX_WIN)
    of_stake = bool(cues.OF_STAKE.match(clause.after))
    if cues.LOST.search(clause.before) and relation != "lowest":
        return None
    if _starts_a_rule(clause, claim):
        return _cap(clause, claim, "max_win")
    if clause.has(cues.STD_DEV):
        return replace(claim, topic="std_dev")
    if clause.has(cues.MEDIAN):
        return replace(claim, topic="median")
    if clause.has(cues.COST) or (given.mode and not is_top and not clause.has(cues.PRIZE)):
        return replace(claim, topic="cost")
    if clause.has(cues.MEAN):
        return (
            about(claim, "bonus_average", source=source) if source not in (None, "base") else None
        )
    if clause.distance(cues.WILD) < clause.distance(cues.PRIZE) + 30 * clause.has(
        cues.MULTIPLIER
    ) and not (of_stake or clause.has(cues.TOP_PRIZE)):
        return replace(claim, topic="wild_multiplier")
    multiplies = clause.has(cues.MULTIPLIER) or clause.token.in_words or "led" in clause.words
    in_free_spins = source == "free_spins" and not of_stake and not clause.has(cues.TOP_PRIZE)
    if in_free_spins and (multiplies or not is_top):
        return replace(claim, topic="feature_multiplier")
    if neighbour and neighbour.topic == "free_spins" and not (is_top or of_stake):
        return replace(claim, topic="feature_multiplier")
    if given.target and not (
        given.picks or (clause.has(cues.PRIZE) and not clause.before.endswith((" or ", " and ")))
    ):
        return None
    if given.picks or given.clears or given.target or claim.upper:
        return replace(claim, topic="multiplier")
    if relation in ("at_least", "under") and re.search(
        r"\b(?:every|all) rounds?\b|\b(?:always|never)\b", clause.before
    ):
        # "Every round reaches at least 1.1x" and "it never crashes before 1.1x" both say 100%.
        if (relation == "under") == bool(cues.NOT.search(clause.before)) and not clause.has(
            cues.PRIZE
        ):
            sure = replace(claim, amount=Amount(1, 0.01, "percent"), relation="is")
            return about(sure, "chance", target=clause.token.amount.value)
        return None
    if relation == "lowest" or (clause.has(cues.LOWEST) and not clause.has(cues.TOP_PRIZE)):
        return replace(claim, topic="multiplier", relation="lowest")
    of_wins = is_top and re.search(r"\bwin(?:s|nings)? (?:of )?up to $", clause.before)
    if (given.scatters or clause.has(cues.ONE_PAY)) and not (of_wins or clause.has(cues.TOP_PRIZE)):
        return None
    if is_top:
        only_multiplier = not (of_stake or clause.has(cues.PRIZE)) and (
            clause.has(cues.MULTIPLIER) or clause.has(cues.BUST)
        )
        return _top(clause, claim, "max_multiplier" if only_multiplier else "max_win")
    if given.mines:
        return replace(claim, topic="multiplier")
    if neighbour and neighbour.topic in ("max_win", "max_payout") and clause.is_bare:
        return (_prize if neighbour.relation == "reaches" else _top)(clause, claim, "max_win")
    if (
        clause.has(cues.PRIZE)
        or clause.has(cues.JACKPOT)
        or clause.has(cues.CHANCE_VERB)
        or of_stake
    ):
        return _prize(clause, claim, "max_win")
    return None


def _starts_a_rule(clause: Clause, claim: Claim) -> bool:
    """Whether the number is a threshold, as in "wins above 100x are shown in gold"."""
    if claim.relation not in ("over", "at_least") or not cues.WINS_PAST.search(clause.lead):
        return False
    return bool(cues.THEN_A_RULE.match(clause.rest) or cues.SUPPOSING.search(clause.lead))


def _cap(clause: Clause, claim: Claim, topic: str) -> Claim | None:
    """A threshold is a claim only where it is the cap."""
    if not cues.THEN_CAPPED.match(clause.rest):
        return None
    return about(_top(clause, replace(claim, relation="is"), topic), topic, as_cap=True)


def _prize(clause: Clause, claim: Claim, topic: str) -> Claim | None:
    """ "Win 5,000x" says that it can be won, and no more than that."""
    if claim.relation == "at_least" and not cues.RELATION_AFTER[0][1].match(clause.after):
        return None
    if re.search(
        r"\b(?:every|each|always|all|will|guarantee\w*|typical\w*|usual\w*)\b", clause.words
    ):
        return None
    relation = "reaches" if claim.relation == "is" else claim.relation
    return _top(clause, replace(claim, relation=relation), topic)


def _top(clause: Clause, claim: Claim, topic: str) -> Claim:
    as_cap = clause.has(cues.CAP) and claim.relation in ("is", "at_most")
    claim = about(claim, topic, one_spin=clause.has(cues.ONE_SPIN), as_cap=as_cap)
    if clause.token.as_whole and not (claim.given.mines and topic != "max_payout"):
        claim = replace(claim, amount=clause.token.as_whole)
    if clause.has(cues.BASE_GAME) and not claim.given.mode:
        if claim.given.one_spin:
            return about(claim, topic, source="base")
        return replace(claim, doubt="This is about one part of the game.")
    if re.search(r"\b(?:mini|minor|major|progressive)\b", clause.words):
        return replace(claim, doubt="A jackpot may not be the game's top prize.")
    return claim


def read_money(clause: Clause, claim: Claim, neighbour: Claim | None) -> Claim | None:
    amount, stake, given = clause.token.amount, claim.given.stake, claim.given
    is_top = claim.relation in ("up_to", "at_most") or clause.has(cues.MAX_WIN)
    chosen = given.picks or given.clears or given.target
    if stake and not claim.upper:
        # The last zero of €96.50 is there because money has two places.
        padded = stake > 1 and amount.step == 0.01 and round(amount.value * 100) % 10 == 0
        share = replace(amount, step=0.1 if padded else amount.step).scaled(1 / stake, "percent")
        if clause.per_unit or (clause.has(cues.AVERAGE) and not is_top):
            as_share = replace(clause, token=replace(clause.token, amount=share))
            rate = replace(claim, amount=share, given=replace(given, stake=None))
            found = read_share(as_share, rate, neighbour) if share.value <= 1.5 else None
            if found is None and share.value <= 1.5 and clause.has(cues.PRIZE):
                found = read_rate(as_share, rate, "rtp")
            if found and found.topic in RATES:
                return found
        if amount.value == stake and clause.before.endswith("your "):
            return None  # "you get your €10 back"
        if chosen and not cues.LOST.search(clause.before):
            paid = replace(amount, value=amount.value + stake * clause.has(cues.PROFIT))
            multiple = replace(paid.scaled(1 / stake, "times"), currency=amount.currency or "money")
            return replace(claim, topic="multiplier", amount=multiple)
    if cues.LOST.search(clause.before) and claim.relation != "lowest":
        return None
    if cues.BETS_PAST.search(clause.before):
        return None
    topic = "max_profit" if clause.has(cues.PROFIT) else "max_payout"
    if _starts_a_rule(clause, claim):
        return _cap(clause, claim, topic)
    if (
        clause.distance(cues.STAKE) < clause.distance(cues.PRIZE)
        and not re.search(
            r"\b(?:per|a|each|any|single|one|your|the|max\w*) (?:bet|stake)", clause.after
        )
        and not re.search(r"\b(?:per|on a|on any|single|each|of the) (?:bet|stake)", clause.before)
    ):
        return replace(claim, topic="stake")
    if neighbour and neighbour.topic == "stake" and clause.is_bare:
        return replace(claim, topic="stake")
    if (
        is_top
        and (clause.has(cues.PRIZE) or clause.has(cues.MAX_WIN))
        and not re.search(r"\bbonus\b", clause.words)
    ):
        return _top(clause, claim, topic)
    if neighbour and neighbour.topic == "max_win" and (clause.is_bare or stake):
        return (_prize if neighbour.relation == "reaches" else _top)(clause, claim, topic)
    return _prize(clause, claim, topic) if clause.has(cues.PRIZE) else None


def read_plain(clause: Clause, claim: Claim, neighbour: Claim | None) -> Claim | None:
    amount, before, after = clause.token.amount, clause.before, clause.after
    topic = next((topic for topic, noun in cues.COUNTED.items() if noun.match(after)), None)
    label = re.sub(
        r"(?:\b(?:is|are|of|up|to|from|ranges?|var(?:y|ies)|between|max\w*)\b|[\s:=|-])+$",
        "",
        before,
    )
    is_labelled = bool(re.search(r"[:=|\t]|\b(?:is|are|number of)\b", before))
    for name, cue in cues.LABELLED.items():
        if (
            not topic
            and any(m.end() == len(label) for m in cue.finditer(label))
            and (is_labelled or name == "ways")
        ):
            topic = name
    if (
        topic in ("reels", "rows")
        and cues.PART_OF_REELS.search(before)
        and not after.startswith("-")
    ):
        return None
    if topic == "free_spins" and clause.has(cues.RETRIGGER):
        topic = "retrigger"
    if not topic and neighbour and neighbour.topic in ("free_spins", "retrigger"):
        topic = (
            neighbour.topic if claim.given.scatters and not re.match(" ?[a-z]{4}", after) else None
        )
    if not topic and cues.MINES.match(after) and (claim.upper or claim.relation == "up_to"):
        topic = "mines"
    if not topic and re.match(r"[ -](?:tiles?|squares?|cells?)\b", after):
        topic = "tiles"
    if topic:
        claim = replace(claim, amount=clause.token.as_whole or amount)
        return about(claim, topic, always=clause.has(cues.ALWAYS), mines=None, picks=None)
    if clause.has(cues.STD_DEV):
        return replace(claim, topic="std_dev")

    def taken_as(converted: Amount) -> tuple[Clause, Claim]:
        token = replace(clause.token, amount=converted, as_whole=None)
        return replace(clause, token=token), replace(claim, amount=converted, upper=None)

    # "It takes 70 spins on average to start the bonus" gives odds as a wait.
    is_wait = clause.has(cues.MEAN) or re.search(
        r"\bbetween\b|\bexpect|\bfrequency|\bcycle", clause.words
    )
    counts_rounds = re.match(rf" {ROUNDS}\b", after) or re.search(
        rf"\b{ROUNDS} (?:between|to|per|until)\b", before
    )
    if counts_rounds and is_wait and amount.value >= 1 and not claim.upper:
        if clause.has(cues.RTP) or re.search(
            r"\b(?:lasts?|median|awards?|gives?|simulat\w+)\b", clause.words
        ):
            return None
        wait, odds = taken_as(replace(amount, form="odds"))
        return read_chance(
            wait, replace(odds, relation=_FLIPPED.get(claim.relation, claim.relation)), None
        )
    in_bets = re.match(r" (?:bets|stakes)\b", after) or re.search(r"\(x ?(?:bet|stake)?\)", before)
    if (
        clause.distance(cues.TOP_PRIZE) <= 12
        and not claim.upper
        and (in_bets or not re.match(r" ?[a-z]", after))
    ):
        _, top = taken_as(replace(clause.token.as_whole or amount, form="times"))
        return replace(top, topic="max_win" if in_bets else "max_multiplier")
    if re.match(r" ?[a-z]", after) and not re.match(
        r" (?:and|or|with|for|in|on|at|when|is|are|rtp|credits|coins|units|back)\b", after
    ):
        return None
    if claim.given.stake:
        return read_money(*taken_as(replace(amount, form="money")), neighbour)
    if claim.upper or re.match(r" (?:credits|coins|units)", after):
        return None
    nearest = min(
        cues.RTP, cues.EDGE, cues.TOP_PRIZE, cues.MULTIPLIER, cues.CHANCE, key=clause.distance
    )
    if clause.distance(nearest) <= 20 and nearest in (cues.RTP, cues.EDGE, cues.CHANCE):
        is_fraction = (
            amount.value < (0.2 if nearest is cues.EDGE else 1) and "%" not in clause.words
        )
        if amount.value <= 100 and (
            is_fraction or nearest is not cues.CHANCE or "%" in clause.words
        ):
            return read_share(*taken_as(amount.scaled(1 if is_fraction else 0.01, "percent")), None)
    elif (
        (claim.given.picks and amount.step < 1)
        or (clause.distance(nearest) <= 12 and nearest is cues.MULTIPLIER)
        or re.search(r"\bmultipl(?:ied|y|ies)(?: \w+){0,2} by (?:up to )?$", before)
        or re.match(r" (?:the |your )?(?:bet|stake)s?\b", after)
    ):
        return read_multiple(*taken_as(replace(amount, form="times")), neighbour)
    return None
