"""Splits a text into sentences, and carries the scene from one to the next."""

import re

from gamemath.review.claims import Claim
from gamemath.review.wording import amounts, cues
from gamemath.review.wording.asides import aside_in
from gamemath.review.wording.scene import Modes, Scene
from gamemath.review.wording.sentence import Sentence, Span

_LONGEST_SENTENCE = 600
_SENTENCE_END = re.compile(
    r"(?<!\bmax)(?<!\bmin)(?<!approx)(?<!\bi\.e)(?<!\be\.g)(?<!\bincl)(?<!\bca)(?<!\bavg)(?<!\bfreq)(?<!\br\.t\.p)[.!?]+[\"')]?(?=\s|$)|\n"
)
_WRAPPED = re.compile(
    r"(?:(?<=[^\n]{50}[a-z,])\n(?=[a-z])|(?:(?<= is)|(?<= of)|(?<= to)|(?<= in)|(?<= the)|"
    r"(?<= and)|(?<= every))\n(?=\S))"
)


def read_claims(text: str, modes: Modes | None = None, name: str = "") -> list[Claim]:
    """Every claim, promise and unexplained number in `text`, in order."""
    plain = amounts.without_noise(amounts.folded(_WRAPPED.sub(" ", text)))
    if re.search(r"[^\W\d]{3}.*\d|\d.*[^\W\d]{3}", name) and not any(
        c.amount for c in read_claims(name)
    ):
        # The number in "Crash 97" is no claim, unless it goes on as in "Crash 97%".
        own = rf"(?<!\w){re.escape(amounts.folded(name))}(?!\w| ?%|[.,]\d| ways)"
        plain = re.sub(own, lambda match: " " * len(match[0]), plain)
    mark = amounts.text_mark(plain)
    claims: list[Claim] = []
    heading = scene = Scene()
    last_end, under_heading = 0, False
    for start, end in _sentences(plain):
        breaks = plain.count("\n", last_end, start)
        # A heading sets the scene as far as the first blank line after its claims.
        if breaks > 1 and not under_heading:
            heading = Scene()
        sentence = Sentence(
            text, plain, (start, end), mark, modes or {}, heading if breaks else scene
        )
        found = sentence.claims()
        is_short_line = end - start < 40 and plain[end : end + 1] == "\n"
        under_heading = (
            is_short_line
            and plain[end - 1] not in ".!"
            and all(claim.topic == "number" for claim in found)
        )
        if under_heading:
            mines = sentence.mines_named
            heading = Scene(mines, mode=sentence.mode_named, aside=aside_in(plain[start:end]))
            found = [] if mines and len(found) == 1 else found
        claims += found
        scene, last_end = sentence.scene, end
    return claims


def _sentences(plain: str) -> list[Span]:
    """A label or a question stays with the bare answer that follows it."""
    spans: list[Span] = []
    start = 0
    for end, following in [
        (m.end() - (m[0] == "\n"), m.end()) for m in _SENTENCE_END.finditer(plain)
    ] + [(len(plain), 0)]:
        while end - start > _LONGEST_SENTENCE:
            cut = max(
                plain.rfind(gap, start + 1, start + _LONGEST_SENTENCE) for gap in (", ", "; ")
            )
            cut = cut if cut > 0 else start + _LONGEST_SENTENCE
            spans.append((start, cut))
            start = cut
        if plain[start:end].strip():
            words = re.sub(
                r"[\d.,]+ ?(?:x|%|times|million)?|\bx(?=\d)|\bevery\b|\bonce\b",
                "",
                plain[start:end],
            )
            is_bare = re.search(r"\d", plain[start:end]) and not re.search(
                "[a-z]", cues.GLUE.sub("", words)
            )
            if (
                is_bare
                and spans
                and start - spans[-1][0] < 100
                and not re.search(r"\d", plain[slice(*spans[-1])])
            ):
                start = spans.pop()[0]
            spans.append((start, end))
        start = following
    return spans
