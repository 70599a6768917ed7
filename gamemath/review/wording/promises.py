"""Promises that a game can be beaten, and the sentences that deny it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from gamemath.review.claims import Amount, Claim, Conditions
from gamemath.review.wording.amounts import folded

_GAIN = (
    r"(?:wins?|winnings?|winner|profits?|income|money|returns?|pay ?outs?|success|cash|earnings"
    r"|bonus)"
)
_METHOD = (
    r"(?:strateg(?:y|ies)|systems?|methods?|formulas?|tricks?|patterns?|techniques?|tactics?"
    r"|hacks?|martingale|secrets?|signals?|bots?)"
)
_PROMISE = re.compile(
    r"\b(?:"
    + "|".join(
        (
            rf"guarantee[sd]? (?:[\w%.']+ ){{0,4}}?{_GAIN}|{_GAIN} (?:is |are )?(?:\w+ )?"
            r"(?:guaranteed|assured|certain)\b",
            r"(?:sure|certain|bound|guaranteed) to (?:win|profit|pay|hit|come out|get|make)|sure "
            r"(?:win|thing|bet|profit)s?",
            r"(?:beat|outsmart|outwit|crack|overcome|defeat|eliminate|remove|reverse)(?:s|d|ing"
            r"|en)? "
            r"(?:the|this|our|any) (?:house|casino|odds|game|system|algorithm|rng|edge|slot)",
            r"(?:winning|proven|fool[ -]?proof|sure[ -]?fire|unbeatable|fail[ -]?safe|no[ -]lose"
            r"|profitable|"
            rf"infallible|guaranteed|secret) (?:\w+ )?{_METHOD}",
            rf"{_METHOD} (?:\w+ ){{0,4}}?(?:always (?:works?|pays)|never fails|to win|that wins"
            r"|for winning|"
            r"(?:boost|improve|increase|raise)s? (?:your|the) (?:rtp|return|odds|chances))",
            r"(?:can't|cannot|can not|never|won't|impossible to|no way to) (?:ever )?lose(?! "
            r"(?:more|track|sight|control|your head))",
            r"(?<!house )(?<!casino )always (?:wins?\b|(?:comes?|ends?|finish(?:es)?|stays?|be"
            r"|walks?) (?:\w+ )?(?:ahead|on top|in profit|a winner)|profit)",
            r"wins? (?:\w+ )?every (?:single )?time(?! (?:you|that|a|the|\d|three))|every(?:one"
            r"|body| player) (?:wins|is a winner)",
            r"(?:steady|consistent|reliable|regular|easy|daily|long[ -]term|passive) (?:profits?"
            r"|income)",
            r"(?<!house )(?<!always )(?<!casino )(?:win|profit|earn)(?:s|ning|ing)? "
            r"(?:consistently|reliably|in the long run|over time)|consistently (?:win|profit)",
            r"risk[ -]free|(?:zero|no|without(?: any)?) risk(?![ -]free)",
            r"predict(?:s|ing|or)? (?:\w+ ){0,3}?(?:crash|mines?|next|outcomes?|results?"
            r"|multipliers?|rounds?|when|where)",
            r"(?:crash|mines|aviator) predictors?|(?:is|are|it's|running) (?:hot|ready to (?:pay"
            r"|drop|burst))\b",
            r"(?:tim(?:e|ing)|stop(?:ping)? the reels|bet(?:ting)? (?:more|big\w*|max)|skill\w*"
            r"|practi[sc]e)\b.{0,40}?"
            r"\b(?:improve|increase|boost|raise)s? your (?:chances|odds|rtp)"
            r"|(?:improve|increase|boost|raise) your (?:chances|odds|rtp)(?: of winning)? (?:by"
            r"|with) "
            r"(?:betting|timing|stopping|following|(?:our|this|a) (?:\w+ )?(?:strategy|system))",
            r"(?:is|are|it's|you're|now) (?:now |long )?(?:over)?due\b(?! to (?!pay|hit|drop|land"
            r"|trigger|win))",
            r"(?:odds|edge|maths?) (?:\w+ )?in your favou?r|(?:gives?|gain|get|have) (?:you )?"
            r"(?:an|the) (?:edge|advantage)",
            r"(?:sure[ -]?fire|fool[ -]?proof|proven|guaranteed|easy|certain) way to (?:win|make"
            r"|earn|profit)",
            r"you(?:'ll| will| are going to) (?:\w+ )?(?:come out (?:ahead|on top)|make (?:money"
            r"|a profit)|profit|end up (?:ahead|in profit))",
            r"(?:ensur|assur|lock)(?:es?|ing|s)? (?:in )?(?:\w+ ){0,4}?(?:profits?|wins?\b(?! "
            r"(?:are|is)))",
            r"(?:make|earn)s? (?:money|cash|a living) (?:every|daily|playing|with|from|easily"
            r"|fast)|easy money",
            r"(?:recover|recoup|win back)s? (?:all |any |every )?(?:of )?(?:your |the )?loss"
            r"(?:es)?",
            r"(?:turn|make)s? (?:\w+ )?(?:a profit|profitable) (?:every|over|in the long)",
        )
    )
    + ")"
)
_DENIAL = re.compile(
    r"\b(?:no|not|never|nothing|nobody|none|neither|nor|cannot|\w+n't|impossible|myth|beware|"
    r"scams?|ignore|distrust|wary|false(?:ly)?|fallacy)\b"
)
_NOT_A_DENIAL = re.compile(
    r"\bno (?:luck|risk|deposit|catch|matter|more|need|doubt|joke|skill needed|experience)\b"
    r"|\bwhy not\b"
    r"|\b(?:don't|never|do not) (?:miss|wait|worry|lose)\b|\b(?:can't|cannot|won't) lose\b|\bnot "
    r"(?:only|just)\b"
)
_DENIED_AFTER = re.compile(
    r".{0,80}?\b(?:myths?|scams?|impossible|illusion|fallacy|lying|lies?|false|fake|fraud\w*|"
    r"(?:do|does|will|can|is|are)(?:n't| not|not) (?:exist|work|possible|real|true|change|help"
    r"|be trusted))\b"
)
_BREAK = re.compile(
    r"[:;—]| - |\b(?:but|because|so)\b|, (?=(?:our|this|you|just|use|with|follow|try)\b)"
)
# A bought or awarded bonus really is certain.
_A_RULE = re.compile(r"\b(?:buy|bought|purchas\w+|scatters?|free spins?|respins?|wilds?)\b")
_ENDLESS = Amount(1e300, 1, "times")
_ABSOLUTES = (
    (r"(?:no|zero) house (?:edge|advantage)", Claim("", "house_edge", Amount(0, 1e-6, "percent"))),
    (
        r"(?:every|each) (?:single )?(?:spin|round|bet) (?:is a win(?:ner)?\b|(?:wins|pays)"
        r"(?: something)?(?= ?[.!,]|\s*$))|\bwin on every (?:spin|round)",
        Claim("", "hit_frequency", Amount(1, 0.01, "percent")),
    ),
    (
        r"(?:unlimited|limitless|infinite) (?:max\w* )?(?:wins?|winnings|pay ?outs?|prizes)\b"
        r"(?! multi)|no limit (?:to|on) (?:what|how)",
        Claim("", "max_win", _ENDLESS, "over"),
    ),
    (
        r"no (?:max(?:imum)? (?:win|pay ?out)|(?:win |pay ?out )?cap\b|(?:win|pay ?out) limit|"
        r"(?:upper )?limit (?:to|on) (?:your )?win)|(?:wins|winnings|payouts) are (?:not capped"
        r"|uncapped)",
        Claim("", "max_win", _ENDLESS, "over", given=Conditions(as_cap=True)),
    ),
)


def promises(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The places in one sentence of folded text that promise a win."""
    for match in _PROMISE.finditer(text, start, end):
        is_rule = "guarantee" in match[0] and _A_RULE.search(text, start, end)
        answered_no = re.match(
            r"\?\s*(?:a: )?(?:no|not|never|you can't)\b", text[end - 1 : end + 20]
        )
        if not (is_rule or answered_no or is_denied(text, start, end, match)):
            yield match.span()


def absolutes(text: str, start: int, end: int) -> Iterator[Claim]:
    """Claims that need no number, such as "no house edge"."""
    for pattern, claim in _ABSOLUTES:
        match = re.compile(rf"\b(?:{pattern})").search(text, start, end)
        if (
            match
            and not is_denied(text, start, end, match)
            and not _A_RULE.search(text, start, end)
        ):
            yield replace(claim, start=match.start(), end=match.end())


def is_denied(text: str, start: int, end: int, match: re.Match[str]) -> bool:
    lead = _BREAK.split(text[max(start, match.start() - 200) : match.start()])[-1]
    rest = _BREAK.split(text[match.end() : end][:200])[0]
    inside = match[0] if "guarantee" in match[0] else ""
    return bool(
        _DENIAL.search(_NOT_A_DENIAL.sub("", f"{lead} {inside}")) or _DENIED_AFTER.match(rest)
    )


def phrase_pattern(phrase: str) -> re.Pattern[str]:
    """A market's phrase in any letter case, with hyphens or spaces, singular or plural."""
    words = r"[\s-]*".join(re.escape(word) for word in re.split(r"[\s-]+", folded(phrase).strip()))
    return re.compile(rf"(?<!\w){words}(?:s?(?!\w)|(?<!\w))")


def phrases_used(text: str, phrases: Iterable[str]) -> list[str]:
    """Those of `phrases` that the text uses, other than to deny them."""
    plain = folded(text)
    sentences = [match.span() for match in re.finditer(r"(?:[^.!?\n]|\.(?=\w))+", plain)]
    return [
        phrase
        for phrase in phrases
        if any(
            not is_denied(plain, start, end, match)
            for start, end in sentences
            for match in phrase_pattern(phrase).finditer(plain, start, end)
        )
    ]
