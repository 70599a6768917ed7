"""Reads percentages and odds: an RTP, a house edge, or the chance of something."""

import re
from dataclasses import replace

from gamemath.review.claims import TOPICS, Claim
from gamemath.review.wording import cues
from gamemath.review.wording.clause import (
    RATES,
    Clause,
    about,
    source_of,
    without_relation,
)


def read_share(clause: Clause, claim: Claim, neighbour: Claim | None) -> Claim | None:
    given, token = claim.given, clause.token
    # With a target or a number of picks, "lose 51.5%" counts rounds unless it names money.
    is_chosen = (given.picks or given.target) and not (clause.has(cues.OF_MONEY) or clause.per_unit)
    names_rate = clause.has(cues.RTP) or clause.has(cues.EDGE) or clause.has(cues.AVERAGE)
    has_outcome = clause.has(cues.LOSE) or re.search(r"\b(?:win|safe|succe)", clause.words)
    counts_rounds = (
        is_chosen and not names_rate and (has_outcome or (clause.is_bare and not neighbour))
    )
    if (
        token.amount.form == "odds"
        or token.is_ratio
        or cues.OF_ROUNDS.match(clause.after)
        or counts_rounds
    ):
        return read_chance(clause, claim, neighbour)
    if given.mode and clause.has(cues.COST) and re.match(r" (?:more|extra)", clause.after):
        cost = replace(token.amount, value=1 + token.amount.value, form="times")
        return replace(claim, topic="cost", amount=cost)
    for choices in (
        (("rtp", cues.RTP), ("house_edge", cues.EDGE), ("chance", cues.CHANCE)),
        (("rtp", cues.RTP_VERB), ("house_edge", cues.EDGE_VERB), ("chance", cues.CHANCE_VERB)),
    ):
        distance, topic = min((clause.distance(cue), topic) for topic, cue in choices)
        if distance < float("inf"):
            return (
                read_chance(clause, claim, neighbour)
                if topic == "chance"
                else read_rate(clause, claim, topic)
            )
    if neighbour and neighbour.topic in RATES and (clause.is_bare or clause.has(cues.CONTRIBUTION)):
        return read_rate(clause, claim, neighbour.topic)
    if clause.has(cues.CONTRIBUTION) and source_of(clause.words):
        return read_rate(clause, claim, "rtp")
    return read_chance(clause, claim, neighbour) if clause.is_bare else None


def read_rate(clause: Clause, claim: Claim, topic: str) -> Claim:
    source = source_of(clause.words)
    if claim.given.mode:
        source = None
    # "With free spins and a 96% RTP" sells the bonus; it does not give the bonus' own RTP.
    elif source not in (None, "base") and not clause.has(cues.CONTRIBUTION):
        own = r"(?:spins|games|bonus|feature|round|win)'?s? (?:rtp|returns?|pays?|ha(?:s|ve) an?)\b"
        its = r"\b(?:of|from|for) (?:the )?(?:free|bonus|feature|hold)"
        if not (clause.has(cues.IN_BONUS) or re.search(f"{own}|{its}", clause.words)):
            source = None
    if topic == "rtp" and clause.has(cues.NOMINAL):
        topic = "nominal_rtp"
    if topic == "house_edge" and source == "base":
        source = None
    contribution = bool(source) and (clause.has(cues.CONTRIBUTION) or clause.has(cues.WITHOUT))
    claim = about(claim, topic, source=source, contribution=contribution, rounds=None)
    if re.search(
        r"\b(?:every|each|any|per) (?:single )?(?:time|session)|\b(?:every|each) single (?:spin"
        r"|round)",
        clause.words,
    ) or (
        clause.has(cues.CERTAIN)
        and re.search(
            r"\b(?:you|your|back|everyone|players? (?:gets?|is|will))\b|guarantee", clause.words
        )
    ):
        return replace(claim, doubt="An RTP is a long-run average, and no promise about any play.")
    return claim


def read_chance(clause: Clause, claim: Claim, neighbour: Claim | None) -> Claim | None:
    given, words = claim.given, cues.INCLUDING.sub("", clause.words)
    negated = len(cues.NOT.findall(without_relation(clause))) % 2 == 1
    misses = negated != bool(cues.LOSE.search(words))
    source = source_of(words)
    if clause.has(cues.AT_MOST_STAKE):
        return about(claim, "below_stake", beyond=True)
    if clause.has(cues.BELOW_STAKE):
        return about(claim, "below_stake", opposite=negated)
    if given.target:
        return _of_target(clause, claim, misses)
    if clause.has(cues.TOP_PRIZE):
        return about(claim, "top_odds", opposite=negated, one_spin=clause.has(cues.ONE_SPIN))
    if clause.has(cues.JACKPOT):
        return replace(claim, topic="top_odds", doubt="A jackpot may not be the game's top prize.")
    if source not in (None, "base"):
        claim = about(claim, "bonus_odds", source=source, opposite=negated)
        is_inside = clause.has(cues.IN_BONUS) and clause.has(cues.WIN)
        if is_inside or re.search(r"\bof (?:all |the )?free|^ free (?:spins|games)", clause.after):
            return replace(claim, doubt="This is about play inside the bonus.")
        return claim
    if clause.has(cues.INSTANT) and clause.has(cues.BUST):
        return about(claim, "instant_crash", opposite=negated)
    if given.mines or given.picks or given.clears:
        busts = clause.has(cues.BUST) or bool(re.search(r"\b(?:mine|bomb)\b", words))
        avoids = bool(re.search(r"\b(?:avoid|dodg|miss)\w*", words))
        opposite = negated != ((busts or clause.has(cues.LOSE)) and not avoids)
        claim = about(claim, "chance", opposite=opposite)
        if clause.one_pick:
            return replace(claim, doubt="This is about one pick, and not the whole round.")
        return claim
    if clause.has(cues.ABOVE_STAKE) or clause.has(cues.STAKE_BACK):
        return about(
            claim, "chance", target=1, beyond=clause.has(cues.ABOVE_STAKE), opposite=negated
        )
    if neighbour and not clause.has(cues.ANY_WIN) and not clause.has(cues.LOSE):
        if neighbour.topic in ("max_win", "max_payout", "max_multiplier"):
            return about(claim, "top_odds", one_spin=neighbour.given.one_spin)
        if neighbour.topic in ("free_spins", "bonus_average"):
            return about(claim, "bonus_odds", source="bonus")
        if TOPICS[neighbour.topic].measure == "chance" and not clause.has(cues.WIN):
            kept = replace(neighbour.given, mode=given.mode or neighbour.given.mode)
            return replace(claim, topic=neighbour.topic, given=kept, doubt=neighbour.doubt)
    if clause.has(cues.ANY_WIN) or clause.has(cues.WIN) or clause.has(cues.LOSE):
        return about(claim, "hit_frequency", source=source, opposite=misses)
    return None


def _of_target(clause: Clause, claim: Claim, misses: bool) -> Claim:
    relation, target = clause.target_relation, claim.given.target
    if relation == "is" and clause.has(cues.BUST) and re.search(r"\bby +@", clause.words):
        relation = "at_most"
    below = relation in ("under", "at_most", "up_to")
    if relation == "is" and re.search(rf"(?:{cues.BUST.pattern})(?: \w+)? +at +@", clause.words):
        if target == 1:
            return about(claim, "instant_crash", target=None, opposite=misses)
        return replace(claim, topic="chance", doubt="This is about stopping at one exact point.")
    if target == 1 and clause.has(cues.INSTANT):
        return about(claim, "instant_crash", target=None, opposite=misses)
    if below and clause.has(cues.WIN) and not clause.has(cues.BUST):
        if target == 1:
            return about(claim, "below_stake", target=None, beyond=relation != "under")
        return replace(claim, topic="chance", doubt="It is unclear whether losing rounds count.")
    # "Lose before 2x" says one thing twice; "do not crash before 2x" turns it round.
    negated = len(cues.NOT.findall(without_relation(clause))) % 2 == 1
    busts = relation == "is" and re.search(
        r"\bbust(?:s|ing)?\b|\bcrash\w* (?:first|early)", clause.words
    )
    opposite = not negated if below or busts else misses
    beyond = relation in ("over", "just_over", "at_most", "up_to")
    claim = about(claim, "chance", opposite=opposite, beyond=beyond)
    if source_of(clause.words) not in (None, "base"):
        return replace(claim, doubt="This is about play inside the bonus.")
    return claim
