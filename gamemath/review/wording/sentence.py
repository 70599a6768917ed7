"""Parts one sentence into a clause for each figure, and gives each clause its conditions."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from gamemath.reading.numbers import DecimalMark
from gamemath.review.claims import TOPICS, Claim, Conditions
from gamemath.review.wording import amounts, cues, topics
from gamemath.review.wording.amounts import Token
from gamemath.review.wording.asides import aside_in
from gamemath.review.wording.clause import Clause, relation_of
from gamemath.review.wording.promises import absolutes, promises
from gamemath.review.wording.scene import Modes, Scene, Setting, is_one_pick, mode_in, settings
from gamemath.review.wording.sizes import names_top_prize

Span = tuple[int, int]

# Between two numbers, the clauses part at the first of these that is there.
_SEPARATORS = tuple(
    re.compile(pattern)
    for pattern in (
        r"[;•·]|(?<=\s)[|/](?=\s)",
        r",\s*(?:and|but|while|whereas|with)\b",
        r"—|\s-\s|[()]",
        r",",
        r"\b(?:and|but|while|whereas|plus|or|so|which|giving|meaning|means|versus|vs|leaving)\b"
        r"|[&+]",
        r"\b(?:with|on an?|at an?|for an?)\b",
    )
)
_GRID = re.compile(r"(?<![\d.,])(\d{1,2})(?: ?x ?| by |-by-)(\d{1,2})(?![\d%x]|[.,]\d)")
_LABELS = (cues.RTP, cues.EDGE, cues.CHANCE, cues.MAX_WIN, cues.PRIZE, cues.RTP_VERB, cues.BONUS)


class Sentence:
    def __init__(
        self, text: str, plain: str, span: Span, mark: DecimalMark, modes: Modes, carried: Scene
    ) -> None:
        self._text, self._plain, self._modes, self._carried = text, plain, modes, carried
        self._start, self._end = span
        self._grids = list(_GRID.finditer(plain, *span))
        found = [
            token
            for token in amounts.tokens(plain, *span, mark)
            if not any(grid.start() <= token.start < grid.end() for grid in self._grids)
        ]
        self._settings = settings(plain, *span, found)
        rest = [token for token in found if all(s.token is not token for s in self._settings)]
        self._crash_points = [token for token in rest if self._is_crash_point(token, found)]
        rest = [token for token in rest if token not in self._crash_points]
        self._settings += [self._target(token) for token in rest if self._is_target(token, rest)]
        self._settings.sort(key=lambda setting: setting.start)
        self._figures = [
            t
            for t in rest
            if all(s.token is not t for s in self._settings) and not self._is_idle(t)
        ]
        self._used: set[Setting] = set()
        mines = [int(s.value) for s in self._settings if s.name == "mines"]
        self.mines_named = mines[-1] if mines else None
        self.mode_named = mode_in(plain[slice(*span)], modes)[0]
        example = cues.EXAMPLE.search(plain, *span)
        aside = carried.aside or (aside_in(example[0]) if example else "")
        self.scene = Scene(self.mines_named or carried.mines, carried.mode, self.mode_named, aside)

    def _is_idle(self, token: Token) -> bool:
        """ "One" is more often a pronoun than a figure."""
        is_one = token.in_words and token.amount.form == "plain" and token.amount.value == 1
        return is_one and not token.upper

    def _around(self, token: Token, among: list[Token]) -> tuple[str, str]:
        start = max([other.end for other in among if other.end <= token.start], default=self._start)
        end = min([other.start for other in among if other.start >= token.end], default=self._end)
        before = re.split(r"[,;|]|\band\b", self._plain[start : token.start])[-1]
        return before, self._plain[token.end : end]

    def _is_crash_point(self, token: Token, among: list[Token]) -> bool:
        """Whether a multiple is where the round of a worked example ends, and not what is paid."""
        sentence, lead = (
            self._plain[self._start : self._end],
            self._plain[self._start : token.start],
        )
        return bool(
            token.amount.form == "times"
            and len(among) > 1
            and cues.ROUND_ENDS.search(lead[-60:])
            and re.search(r"\b(?:if|cash\w*|you bet|example|suppose)\b", sentence)
            and not any(other.amount.form in ("percent", "odds") for other in among)
            and not any(s.name in ("mines", "picks") for s in self._settings)
            and not (cues.MEDIAN.search(lead) or cues.NOT.search(lead[-24:]))
        )

    def _is_target(self, token: Token, among: list[Token]) -> bool:
        """Whether a multiple only says which bet is meant, as in "2x: 48.5%"."""
        if token.amount.form != "times" or token.upper or len(among) < 2:
            return False
        before, after = self._around(token, among)
        if any(s.name in ("mines", "picks") for s in self._settings) or cues.MEDIAN.search(before):
            return False
        climbs = any(
            o.is_ratio or cues.OF_ROUNDS.match(self._plain, o.end)
            for o in among
            if o.end <= token.start
        )
        if climbs and before.endswith(" to ") and not cues.PRIZE.search(before):
            return True  # "1% of rounds climb to 100x"
        if names_top_prize(before, after) and not re.search(r"\b(?:crash|end|stop|bust)", before):
            return False
        if cues.COST.search(before) or (
            cues.MEAN.search(before[-25:]) and cues.BONUS.search(before)
        ):
            return False
        sentence = self._plain[self._start : self._end]
        others = [other for other in among if other is not token]
        has_chance = any(
            other.amount.form == "odds"
            or (other.amount.form == "percent" and not self._is_rate(other, among))
            for other in others
        )
        if has_chance or re.search(rf"\b\d[\d,]* {amounts.ROUNDS}|probability", sentence):
            return not (
                cues.FREE_SPINS.search(before + after[:20]) or cues.WILD.search(before + after[:20])
            ) or bool(cues.WIN.search(before))
        is_aimed = cues.CASH_OUT.search(before) or re.match(
            r" (?:auto )?(?:cash[ -]?out|target)", after
        )
        return bool(is_aimed) and bool(
            re.search(r"cash|target|\bat +$", before + after) or "rtp" in sentence
        )

    def _is_rate(self, token: Token, among: list[Token]) -> bool:
        before, after = self._around(token, among)
        near = before + re.split(r"[,;|]|\band\b", after)[0]
        is_chance = cues.OF_ROUNDS.match(after) or cues.CHANCE.search(near)
        return not is_chance and any(
            cue.search(near) for cue in (cues.RTP, cues.EDGE, cues.RTP_VERB)
        )

    def _target(self, token: Token) -> Setting:
        return Setting("target", token.amount.value, token.start, token.end, token)

    def claims(self) -> list[Claim]:
        spans = self._clauses()
        clauses = [
            self._clause(token, span) for token, span in zip(self._figures, spans, strict=True)
        ]
        read: list[Claim | None] = []
        for clause, _ in clauses:
            known = not math.isnan(clause.token.amount.value)
            read.append(topics.read(clause, read[-1] if read else None) if known else None)
        for index in reversed(range(len(read) - 1)):
            if read[index + 1] and self._leans_forward(read[index], index, clauses[index][0]):
                read[index] = topics.read(clauses[index][0], read[index + 1]) or read[index]
        found = []
        for index, (claim, (clause, used)) in enumerate(zip(read, clauses, strict=True)):
            token = clause.token
            if (
                claim
                and TOPICS[claim.topic].measure in ("chance", "times")
                and self._has_stray(index, read)
            ):
                claim = replace(
                    claim, doubt=claim.doubt or "Another number here was not understood."
                )
            if claim and self._has_spare(spans[index], clauses):
                claim = replace(
                    claim, doubt=claim.doubt or "This is said of several choices at once."
                )
            if claim and not claim.doubt:
                claim = replace(claim, doubt=self._clash(claim, token, read[:index]))
            if claim:
                self._used.update(used)
            if claim is None and token.is_most:
                continue
            found.append(
                self._placed(claim or Claim("", "number"), (token.start, token.end), spans[index])
            )
        return sorted([*found, *self._others()], key=lambda claim: claim.start)

    def _clash(self, claim: Claim, token: Token, earlier: list[Claim | None]) -> str:
        """What else in the sentence keeps a claim from a verdict."""
        target = claim.given.target or math.inf
        if claim.topic in ("multiplier", "max_win", "max_payout") and any(
            point.amount.value < target for point in self._crash_points
        ):
            return "The round of this example may be lost."
        # One choice has one figure, so a second is of a choice that was not understood.
        for other, figure in zip(earlier, self._figures, strict=False):
            if (
                other
                and claim.given.picks
                and not other.doubt
                and (other.topic, other.given) == (claim.topic, claim.given)
                and figure.amount.form == token.amount.form != "money"
                and claim.relation != "is_not"
            ):
                return "It is unclear which pick this is about."
        return ""

    def _leans_forward(self, claim: Claim | None, index: int, clause: Clause) -> bool:
        """ "A 1 in 900 chance of winning the 500x top prize" ends on its subject."""
        if math.isnan(clause.token.amount.value):
            return False
        gap = self._plain[self._figures[index].end : self._figures[index + 1].start]
        runs_on = not any(separator.search(gap) for separator in _SEPARATORS[:5])
        return claim is None or (claim.topic == "hit_frequency" and runs_on)

    def _has_stray(self, index: int, read: list[Claim | None]) -> bool:
        """Whether a number that was not understood stands in the same breath as this one."""
        for other in (index - 1, index + 1):
            if 0 <= other < len(read) and read[other] is None:
                first, second = sorted((index, other))
                gap = self._plain[self._figures[first].end : self._figures[second].start]
                if not re.search(r"[;|•]|\band\b|\bsimulat|\bbased on", gap):
                    return True
        return False

    def _has_spare(self, span: Span, clauses: list[tuple[Clause, list[Setting]]]) -> bool:
        """Whether the clause names a choice that no figure was paired with."""
        paired = {(setting.name, setting.value) for _, used in clauses for setting in used}
        inside = [s for s in self._settings if span[0] <= s.start < span[1]]
        return any((setting.name, setting.value) not in paired for setting in inside)

    def _others(self) -> Iterator[Claim]:
        whole = (self._start, self._end)
        for grid in self._grids:
            # Several are a choice of boards, or a product as in "3 x 3 x 3".
            if len(self._grids) > 1 or re.match(
                r" ?x ?\d", self._plain[grid.end() : grid.end() + 4]
            ):
                yield self._placed(Claim("", "number"), grid.span(), whole)
                continue
            for topic, group in (("reels", 1), ("rows", 2)):
                amount = amounts.Amount(int(grid[group]), 1)
                yield self._placed(Claim("", topic, amount), grid.span(group), whole)
        for setting in self._settings:
            if setting.token and setting not in self._used:
                yield self._placed(Claim("", "number"), (setting.start, setting.end), whole)
        for point in self._crash_points:
            yield self._placed(Claim("", "number"), (point.start, point.end), whole)
        for claim in absolutes(self._plain, *whole):
            yield self._placed(claim, (claim.start, claim.end), whole)
        for span in promises(self._plain, *whole):
            yield self._placed(Claim("", "promise"), span, whole)
            break

    def _placed(self, claim: Claim, span: Span, clause: Span) -> Claim:
        words = " ".join(self._text[slice(*clause)].split())
        words = re.sub(r"^(?:[\s,;|•·)—–/*-]|and\b|but\b)+|[\s,;(|]+$", "", words)
        if words.count("(") != words.count(")"):
            words = words.replace("(", "").replace(")", "")
        return replace(claim, text=words, start=span[0], end=span[1])

    def _clauses(self) -> list[Span]:
        """A stretch of the sentence for each figure."""
        if not self._figures:
            return []
        lead = self._plain[self._start : self._figures[0].start]
        tail = self._plain[self._figures[-1].end : self._end]
        set_first = any(s.end <= self._figures[0].start for s in self._settings)
        set_last = any(s.start >= self._figures[-1].end for s in self._settings)
        labels_first = any(cue.search(lead) for cue in _LABELS) or set_first
        cuts = [self._start]
        for first, second in pairwise(self._figures):
            places = next(
                (
                    found
                    for separator in _SEPARATORS
                    if (
                        found := [
                            m.start()
                            for m in separator.finditer(self._plain, first.end, second.start)
                        ]
                    )
                ),
                None,
            )
            if places:
                cuts.append(places[-1] if set_last or (not labels_first and tail) else places[0])
            else:
                cuts.append(self._cut(first, second, labels_first))
        return list(zip(cuts, [*cuts[1:], self._end], strict=True))

    def _cut(self, first: Token, second: Token, labels_first: bool) -> int:
        """Where to part two figures that no punctuation parts."""
        own = [cues.OF_STAKE, cues.OF_ROUNDS, *cues.COUNTED.values()]
        if first.amount.form == "times":
            own.append(re.compile(rf" {cues.TOP_PRIZE.pattern}(?!:)"))
        for cue in own:
            if match := cue.match(self._plain, first.end, second.start):
                return match.end()
        if labels_first:
            return first.end
        gap = self._plain[first.end : second.start]
        bound = next((m for _, cue in cues.RELATION_BEFORE if (m := cue.search(gap))), None)
        return first.end + bound.start() if bound else second.start

    def _clause(self, token: Token, span: Span) -> tuple[Clause, list[Setting]]:
        used = self._settings_for(token, span)
        letters = list(self._plain[slice(*span)])
        for setting in self._settings:
            if span[0] <= setting.start and setting.end <= span[1]:
                blank = ("@" if setting.name == "target" else "_").ljust(
                    setting.end - setting.start
                )
                letters[setting.start - span[0] : setting.end - span[0]] = blank
        words = "".join(letters)
        mode, words = mode_in(words, self._modes)
        given: dict[str, Any] = {
            s.name: s.value if s.name in ("stake", "target") else int(s.value) for s in used
        }
        given["mode"] = mode or self._mode_for(words)
        given["below_cap"] = bool(cues.BELOW_CAP.search(self._plain, self._start, span[1]))
        given["clears"] = "picks" not in given and bool(cues.CLEARS.search(words))
        if "mines" not in given and ("picks" in given or given["clears"]):
            given["mines"] = self._carried.mines
        words = cues.BELOW_CAP.sub(lambda match: " " * len(match[0]), words)
        relation, per_unit = "is", False
        for setting in used:
            lead = self._plain[self._start : setting.start]
            if setting.name == "target":
                relation = relation_of(lead[-24:], self._plain[setting.end : self._end])
                # The "not" of "do not go above 2x" is counted with the clause's other negations.
                if cues.NOT.search(lead[-24:]):
                    plain_lead = cues.NOT.sub("", lead[-24:])
                    relation = relation_of(plain_lead, self._plain[setting.end : self._end])
            elif setting.name == "stake":
                per_unit = (
                    not setting.token
                    or setting.token.is_turnover
                    or bool(re.search(r"\b(?:every|each|per) $", lead))
                )
        before, after = words[: token.start - span[0]], words[token.end - span[0] :]
        return Clause(
            before,
            token,
            after,
            Conditions(**given),
            relation,
            per_unit,
            one_pick=any(
                s.name == "picks" and is_one_pick(self._plain, self._start, s) for s in used
            ),
            lead=self._plain[self._start : token.start],
            rest=self._plain[token.end : self._end],
            aside=self._carried.aside,
        ), used

    def _mode_for(self, words: str) -> str | None:
        """A mode named first holds for the whole sentence, and a heading's for its lines."""
        if cues.BASE_GAME.search(words):
            return None
        lead = self._plain[self._start : self._figures[0].start]
        if mode := mode_in(lead, self._modes)[0]:
            return mode
        sentence = self._plain[self._start : self._end]
        refers_back = re.search(
            r"\b(?:this|that) (?:mode|option|feature|case)|\b(?:its|then)\b", sentence
        )
        if self.mode_named and len(self._figures) > 1 and cues.COST.search(sentence):
            return self.mode_named
        return (self._carried.mentioned_mode if refers_back else None) or self._carried.mode

    def _settings_for(self, token: Token, span: Span) -> list[Setting]:
        """Of each kind of condition: the clause's own, else the last before, else the only one."""
        used = []
        for name in dict.fromkeys(setting.name for setting in self._settings):
            alike = [setting for setting in self._settings if setting.name == name]
            inside = [s for s in alike if span[0] <= s.start < span[1]]
            earlier = [s for s in alike if s.end <= span[0]]
            if len(alike) == len(self._figures) > 1 and alike[-1].end <= self._figures[0].start:
                used.append(alike[self._figures.index(token)])  # "3 or 4 scatters give 10 or 15"
            elif inside:
                used.append(min(inside, key=lambda s: abs(s.start - token.start)))
            elif self._stands_alone(span, name):
                continue
            elif earlier or len(alike) == 1:
                used.append((earlier or alike)[-1])
        return used

    def _stands_alone(self, span: Span, name: str) -> bool:
        """Whether a clause has a subject of its own, so that another's condition is not its."""
        words = self._plain[slice(*span)]
        if name == "rounds":
            return True
        subjects = (
            [cues.TOP_PRIZE, cues.FREE_SPINS, cues.BONUS, cues.INSTANT] if name == "target" else []
        )
        if not any(s.name == name and s.end <= self._figures[0].start for s in self._settings):
            subjects += [cues.RTP, cues.EDGE]
        if name == "picks":
            subjects += [cues.TOP_PRIZE, cues.CLEARS]
        return any(cue.search(words) for cue in subjects)
