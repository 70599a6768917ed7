"""The wording check: finds the claims in English text and gives each a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass

from gamemath.errors import InputError, quoted
from gamemath.games.base import Game
from gamemath.review.claims import Claim, Finding, Verdict
from gamemath.review.declared import Declared
from gamemath.review.judge import Subject, judge
from gamemath.review.markets import Market
from gamemath.review.profile import Profile
from gamemath.review.wording.promises import phrases_used
from gamemath.review.wording.reader import read_claims

LONGEST_TEXT = 100_000


@dataclass(frozen=True)
class TextCheck:
    text: str
    findings: Sequence[Finding]

    def count(self, verdict: Verdict) -> int:
        return sum(finding.verdict == verdict for finding in self.findings)

    @property
    def flags(self) -> list[str]:
        return list(dict.fromkeys(flag for finding in self.findings for flag in finding.flags))

    @property
    def summary(self) -> str:
        if not self.findings:
            return "No claims were found."
        verdicts: tuple[Verdict, ...] = ("false", "true", "unchecked")
        false, true, unchecked = (self.count(verdict) for verdict in verdicts)
        lead = {0: "No claim is false", 1: "1 claim is false"}.get(
            false, f"{false} claims are false"
        )
        return f"{lead}; {true} true, {unchecked} unchecked."


def check_text(text: str, subject: Subject, entered: Sequence[Claim] = ()) -> TextCheck:
    """`entered` claims are added; one that quotes a figure of the text replaces how it was read."""
    if len(text) > LONGEST_TEXT:
        raise InputError(
            f"the text is over the limit of {LONGEST_TEXT:,} characters. Check it in parts."
        )
    modes = {}
    if isinstance(subject, Profile):
        modes = {mode: subject.is_bought(mode) for mode in subject.game.modes}
    claims = [
        claim
        for claim in read_claims(text, modes)
        if claim.topic == "promise"
        or not any(e.start < claim.end and claim.start < e.end for e in entered)
    ]
    claims = sorted([*claims, *entered], key=lambda claim: (claim.end == 0, claim.start))
    return TextCheck(text, [judge(claim, subject) for claim in claims])


def wording_warnings(
    text: str, game: Game | None = None, market: Market | None = None
) -> list[str]:
    """A sentence for each false claim, promise of winning, and phrase that `market` bans."""
    warnings = []
    for finding in check_text(text, Profile(game) if game else Declared()).findings:
        said = quoted(finding.claim.text, 120)
        if finding.claim.topic == "promise":
            warnings.append(f"{said} promises a win. {finding.expected}")
        elif finding.verdict == "false" and not finding.cut_short:
            warnings.append(f"{said} is false: the game gives {finding.expected}.")
    for rule in market.rules.values() if market else ():
        for phrase in phrases_used(text, rule.banned):
            assert market
            warnings.append(
                f'"{phrase}" may break a rule of {market.name} ({rule.citation}). {rule.requires}'
            )
    return warnings
