"""Finds the numbers in running text, in digits or in words, with their units."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from gamemath.reading.numbers import DecimalMark, readings
from gamemath.review.claims import Amount, Form

_SAME_AS = str.maketrans("×х✕’‘–−‑‐\u00a0\u202f\u2009％*_", "xxx''----   %  ")

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINAL = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_WORDS = {word: n for n, word in enumerate(_SMALL.split())}
_WORDS |= {word: 20 + 10 * n for n, word in enumerate(_TENS.split())}
ORDINALS = {word: n for n, word in enumerate(_ORDINAL.split(), start=1)}
_SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_SHORT_SCALES = {"k": 3, "m": 6, "mn": 6, "mln": 6, "bn": 9}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_MULTIPLES = {"doubl": 2, "twice": 2, "tripl": 3, "trebl": 3, "quadrupl": 4}
_CURRENCY_WORDS = {"euro": "€", "dollar": "$", "buck": "$", "pound": "£", "quid": "£"}

_SCALE = "|".join(_SCALES)
_WORD = "|".join(sorted(_WORDS, key=len, reverse=True))
_DIGITS = (
    r"[1-9]\d{0,2}(?P<group>[,.' ])\d{3}(?:(?P=group)\d{3}){0,6}(?:[.,]\d{1,12})?(?!\d)"
    r"|\d{1,24}(?:[.,]\d{1,12})?|(?<![\w.])\.\d{1,12}"
)
_NUMBER = re.compile(
    rf"(?<![a-wyz\d])(?<![a-z]x)(?P<digits>{_DIGITS})"
    rf"(?:[ -]?(?P<scale>{_SCALE})|(?P<short>{'|'.join(_SHORT_SCALES)})(?=x?\b))?"
    rf"|\b(?P<words>(?:(?:half )?an? (?:{_SCALE})|(?:{_WORD})|(?<=every )(?:{_SCALE}))\b"
    rf"(?:(?:[ -]|(?<=hundred) and |(?<=thousand) and )(?:{_WORD}|{_SCALE})\b){{0,14}}"
    rf"(?: point(?: (?:{_WORD}|oh)\b){{1,6}}(?: (?:{_SCALE}))?| and a half)?)"
)
_CODES = "usdt|usd|eur|gbp|cad|aud|brl|sek|dkk|nok|rub|inr|kgs|kr"
_SIGN_BEFORE = re.compile(rf"(r\$|[$€£₽₹¥]|\b(?:{_CODES})) ?$")
_SIGN_AFTER = re.compile(rf" ?([$€£₽₹](?! ?\d)|(?:{_CODES}|euro|dollar|buck|pound|quid)(?=s?\b))s?")
_CENTS = re.compile(r"(?: ?(?:euro ?)?cents?| ?pence| pennies|[pc])\b| ?¢")
_PERCENT = re.compile(r" ?(?:%|per ?cent\b|pct\b)")
_TIMES_AFTER = re.compile(
    r" ?x(?![a-z\d])| times\b(?! (?:in|out of|per) (?:every )?\d)|[ -]?fold\b"
)
# "In 100 rounds it happens 4 times" and "5 times in a row" count, and do not multiply.
_HOW_OFTEN = re.compile(r" times (?:in a row|running|(?:a|per) (?:day|hour|session))")
_SO_MANY_ROUNDS = re.compile(
    r"(?<!once )(?<!once in )\b(?:every|each|in|of|per|over) [\d,]+ (?:spins|rounds|games|flights)"
    r"\b(?:[^.!?\n]|\.\d)*$"
)
_TIMES_BEFORE = re.compile(r"(?<![a-z\d])x ?$")

ROUNDS = (
    r"(?:(?:base[ -]game|base|paid|game|regular|normal) )?(?:spins?|rounds?|games?|bets?|plays?)"
)
_HEDGE = r"(?:about|around|roughly|approximately|approx\.?|some|~)"
_OUT_OF = re.compile(
    rf"(?: (?:[a-z]+ ){{0,2}}?(?:in|out of|(?:of|per|for|on)(?= every| each)|per|every)"
    rf"(?: {_HEDGE})?(?: every| each)?(?: {_HEDGE})? ?|-in-| ?/ ?|: ?)"
)
_EVERY = re.compile(
    rf"\b(?:once (?:(?:in|per|for) )?(?:{_HEDGE} )?(?:every |each )?|every |each )(?:{_HEDGE} ?)?$"
)
_OF_EVERY = re.compile(rf" {ROUNDS}(?: played)?,? (?:on average,? )?(?:(?:{_HEDGE}|only|every) )?")
_NTH = re.compile(
    rf"\bevery (?:(?P<digits>\d{{1,9}})(?:st|nd|rd|th)|(?P<word>other"
    rf"|{'|'.join(list(ORDINALS)[1:])}))"
    rf"(?= {ROUNDS})"
)
_PART = re.compile(
    r"\b(?:(?P<count>a|one|two|three|four)[ -])?(?P<part>half|third|quarter|fifth|tenth)s?"
    r"(?= of (?!a\b)| (?:the|all) (?:time|rounds|spins|games|bets))|\b(?:50[/-]50|fifty[ -]fifty)\b"
)
_MOST = re.compile(r"(?<!at )(?<!in )(?<!the )\b(?:most|the majority of)(?= (?:spins|rounds)\b)")
_MULTIPLE = re.compile(
    r"\b(?:(doubl|tripl|trebl|quadrupl)(?:e|es|ing)|(twice))(?= (?:your|the|their|a) "
    r"(?:money|stake|bet|wager))|\b(doubl|tripl|trebl|quadrupl)ed\b"
)
# Ages, phone numbers, addresses, dates, versions and list numbers say nothing about the maths.
_NOT_FIGURES = re.compile(
    r"\b(?:18|19|21) ?\+(?! ?(?:x|ways|free))|\b(?:over|under|aged?|be)[ -](?:18|19|21)s?\b"
    r"(?![.,]\d| ?[%x])"
    r"|\b(?:18|19|21) (?:years|or (?:over|older)|and (?:over|older))"
    r"|\b1-8\d\d-[\w-]+|\b0\d{2,4}(?:[ -]\d{2,4}){2,3}\b|\b24/7\b|\bhttps?://\S+|\bwww\.\S+"
    r"|\b\d{4}-\d\d-\d\d\b|\b\d\d?[/.]\d\d?[/.]\d{4}\b|\b(?:version |v)\d+(?:\.\d+)*|© ?\d{4}"
    r"|(?m:^ {0,8}\d{1,2}[.)](?= +[a-z]))|\bsha-?\d+"
)


@dataclass(frozen=True)
class Token:
    """An amount and its place in the text. A range has an `upper`."""

    start: int
    end: int
    amount: Amount
    upper: Amount | None = None
    as_whole: Amount | None = None  # 117.649 where only whole numbers make sense
    hedged: bool = False  # an "about" stands inside it
    in_words: bool = False
    is_ratio: bool = False  # "3 spins in 10"
    is_most: bool = False  # "most rounds", which is over half
    is_turnover: bool = False  # "100 spins of €1"
    is_wait: bool = False  # odds put as "once every 200 spins"


def folded(text: str) -> str:
    """Lower case with one spelling of each sign, and every character still in its place."""
    lower = text.lower()
    if len(lower) != len(text):
        lower = "".join(letter.lower()[0] for letter in text)
    return lower.translate(_SAME_AS)


def without_noise(text: str) -> str:
    return _NOT_FIGURES.sub(lambda match: " " * len(match[0]), text)


def text_mark(text: str) -> DecimalMark:
    """A text that writes 96,5% writes its other decimals with a comma too."""
    comma, point = (re.search(rf"\d[{mark}]\d\d? ?[%x]", text) for mark in ",.")
    return "," if comma and not point else "."


def tokens(text: str, start: int, end: int, mark: DecimalMark = ".") -> list[Token]:
    """The amounts of one sentence of folded text, in order."""
    phrases = list(_phrases(text, start, end))
    numbers = [
        token
        for match in _NUMBER.finditer(text, start, end)
        if not any(p.start < match.end() and match.start() < p.end for p in phrases)
        and (token := _with_unit(text, match, mark))
    ]
    return _ranges(text, sorted(_odds(text, numbers) + phrases, key=lambda token: token.start))


def amount_of(number: Decimal, shift: int = 0) -> Amount:
    """`number` × 10^shift, with the precision that its digits show."""
    step = 10.0 ** (int(number.as_tuple().exponent) + shift)
    rough = 10.0 ** (int(number.normalize().as_tuple().exponent) + shift) if number else step
    rough = step if number.as_tuple().exponent else rough
    if shift > 0 and number < 10 and number == int(number):
        step /= 10  # "5 million" is good for two digits
    return Amount(float(number.scaleb(shift)), step, rough_step=rough)


def _spoken(words: str) -> tuple[Decimal, int]:
    whole, _, decimals = words.replace(" and a half", " point five").partition(" point ")
    total = part = 0
    for word in re.split("[ -]", whole):
        if word == "hundred":
            part = max(part, 1) * 100
        elif word in _SCALES:
            total, part = total + max(part, 1) * 10 ** _SCALES[word], 0
        else:
            part += _WORDS.get(word, 0)
    digits = "".join(str(_WORDS.get(word, 0)) for word in decimals.split() if word not in _SCALES)
    value = (total + part) // (2 if whole.startswith("half") else 1)
    shift = _SCALES.get(decimals.rpartition(" ")[2], 0)
    return Decimal(f"{value}.{digits}" if digits else value), shift


def _with_unit(text: str, match: re.Match[str], mark: DecimalMark) -> Token | None:
    start, end = match.span()
    percent = _PERCENT.match(text, end)
    as_whole = None
    if match["words"]:
        amount = amount_of(*_spoken(match["words"]))
    else:
        found = readings(match["digits"])
        if not found or re.search(r"\b(?:is|of) -$", text[max(0, start - 5) : start]):
            return Token(start, end, Amount(float("nan"), 1))
        shift = _SCALES.get(match["scale"]) or _SHORT_SCALES.get(match["short"], 0)
        small, big = min(found.values()), max(found.values())
        if percent or shift:
            number = small
        elif "," in match["digits"] or re.search(r"\.\d00$", match["digits"]):
            number = big
        else:
            number, as_whole = found.get(mark, small), amount_of(big, shift)
        amount = amount_of(number, shift)
    before = text[max(0, start - 6) : start]
    form: Form = "plain"
    currency = ""
    if percent:
        amount, form, end = amount.scaled(0.01, "percent"), "percent", percent.end()
    elif unit := _SIGN_BEFORE.search(before):
        form, currency, start = "money", unit[1], start - len(unit[0])
    elif unit := _CENTS.match(text, end):
        amount, form, end = amount.scaled(0.01, "money"), "money", unit.end()
    elif unit := _SIGN_AFTER.match(text, end):
        form, currency, end = "money", _CURRENCY_WORDS.get(unit[1], unit[1]), unit.end()
    elif _is_a_count(text, start, end):
        form = "plain"
    elif not re.match(r" ?x ?\d{1,2}(?![\d.,]\d|\d)", text[end : end + 8]) and (
        unit := _TIMES_AFTER.match(text, end)
    ):
        form, end = "times", unit.end()
    elif (unit := _TIMES_BEFORE.search(before)) and not re.search(r"\d x $", before):
        form, start = "times", start - len(unit[0])
    amount = replace(amount, form=form, currency=currency.upper())
    whole = as_whole and replace(as_whole, form=form, currency=amount.currency)
    return Token(start, end, amount, as_whole=whole, in_words=bool(match["words"]))


def _is_a_count(text: str, start: int, end: int) -> bool:
    if not re.match(r" times\b(?! (?:your|the|their|its|stake|bet)\b)", text[end : end + 14]):
        return False
    lead = text[max(0, start - 120) : start]
    return bool(_HOW_OFTEN.match(text, end) or _SO_MANY_ROUNDS.search(lead))


def _phrases(text: str, start: int, end: int) -> Iterator[Token]:
    """Amounts that have no number in them: every fourth spin, a third of, double your stake."""
    for match in _NTH.finditer(text, start, end):
        nth = int(match["digits"] or ORDINALS.get(match["word"], 2))
        if nth:
            yield Token(*match.span(), replace(amount_of(Decimal(nth)), form="odds"))
    for match in _PART.finditer(text, start, end):
        if match["part"] in (None, "half") or match["count"]:
            share = _WORDS.get(match["count"], 1) / _PARTS.get(match["part"], 2)
            yield Token(*match.span(), Amount(share, share / 25, "percent", rough_step=share / 4))
    for match in _MOST.finditer(text, start, end):
        yield Token(*match.span(), Amount(0.5, 0.01, "percent"), is_ratio=True, is_most=True)
    for match in _MULTIPLE.finditer(text, start, end):
        multiple = _MULTIPLES[match[1] or match[2] or match[3]]
        yield Token(*match.span(), Amount(multiple, 1, "times", rough_step=0.1))


def _odds(text: str, numbers: list[Token]) -> list[Token]:
    """Joins "1 in 70", "3 spins out of 10" and "69 to 1", and reads "every 70 spins"."""
    joined: list[Token] = []
    for token in numbers:
        last = joined[-1] if joined else None
        gap = text[last.end : token.start] if last else ""
        value, after = token.amount.value, text[token.end : token.end + 40]
        is_repeated = (
            last and last.amount.form == "plain" and re.fullmatch(rf" {ROUNDS} (?:of|at) ", gap)
        )
        if last and is_repeated and token.amount.form == "money":
            total = replace(token.amount, value=value * last.amount.value)
            joined[-1] = Token(last.start, token.end, total, is_turnover=True)
            continue
        if token.amount.form != "plain" or not value >= 1:
            joined.append(token)
            continue
        if last and last.amount.form == "plain" and len(gap) < 50:
            hits, hedged = last.amount, bool(re.search(_HEDGE, gap))
            counts_things = re.search(r"\b(?:mines?|bombs?|gems?|tiles?|scatters?|picks?)\b", gap)
            in_list = gap == "/" and (
                re.match(r"/\d", after) or text[last.start - 1 : last.start] == "/"
            )
            if (
                _OUT_OF.fullmatch(gap)
                and 0 < hits.value <= value
                and not (counts_things or in_list)
            ):
                if hits.value == 1:
                    amount = replace(token.amount, form="odds")
                else:
                    amount = hits.scaled(1 / value, "percent")
                if hits.value == 1 or ":" not in gap:
                    joined[-1] = Token(
                        last.start,
                        token.end,
                        amount,
                        hedged=hedged,
                        is_ratio=bool(re.search(ROUNDS, gap + after[:16])),
                    )
                    continue
            if value == 1 and hits.value > 1 and re.fullmatch(r"[ -]to[ -]| ?[:/] ?", gap):
                against = replace(hits, value=hits.value + 1, form="odds")
                joined[-1] = Token(last.start, token.end, against)
                continue
        if (
            last
            and last.is_wait
            and value < last.amount.value
            and _OF_EVERY.fullmatch(gap)
            and re.search(r"\b(?:of|for|in) $", text[max(0, last.start - 5) : last.start])
        ):
            # "Out of every 100 rounds, about 4 end at once."
            share = token.amount.scaled(1 / last.amount.value, "percent")
            hedged = bool(re.search(_HEDGE, gap))
            joined[-1] = Token(last.start, token.end, share, hedged=hedged, is_ratio=True)
            continue
        lead = _EVERY.search(text[max(0, token.start - 40) : token.start])
        if lead and re.match(rf"(?: ?(?:-|to) ?[\d,]+)?(?: or so)?\+? {ROUNDS}\b", after):
            is_base = re.search(
                r"\b(?:for|of|in|on) $", text[max(0, token.start - 60) : token.start - len(lead[0])]
            )
            if not (is_base and last and last.amount.form == "money"):
                hedged = bool(re.search(_HEDGE, lead[0])) or after.startswith(" or so")
                odds = replace(token.amount, form="odds")
                token = Token(
                    token.start - len(lead[0]), token.end, odds, hedged=hedged, is_wait=True
                )
        joined.append(token)
    return joined


def _ranges(text: str, found: list[Token]) -> list[Token]:
    """Joins "94–96.5%", "from 1.01x to 100x" and "between 1 in 60 and 1 in 80"."""
    joined: list[Token] = []
    for token in found:
        last = joined[-1] if joined else None
        if last and not last.upper:
            gap, lead = text[last.end : token.start], text[max(0, last.start - 12) : last.start]
            is_range = re.fullmatch(r" ?[-—] ?| (?:to|through) ", gap) or (
                (gap == " and " and lead.endswith("between "))
                or (re.fullmatch(" (?:all the way )?up to ", gap) and lead.endswith("from "))
            )
            low, high = last.amount, token.amount
            if low.form == "plain":
                scale = 0.01 if high.form == "percent" else 1
                low = replace(low.scaled(scale, high.form), currency=high.currency)
            elif high.form == "plain" and low.form != "percent":
                high = replace(high, form=low.form, currency=low.currency)
            if (
                is_range
                and low.form == high.form
                and (low.value < high.value or low.form == "odds")
            ):
                joined[-1] = Token(last.start, token.end, low, high)
                continue
        joined.append(token)
    return joined


def find_words(text: str, words: str) -> tuple[int, int] | None:
    """Where `words` first stand in `text`, whatever the spaces and brackets between them."""
    parts = re.findall(r"[^\s()]+", words)
    pattern = r"(?<![\d.,])" * words[:1].isdigit() + r"[\s()]*".join(map(re.escape, parts))
    match = re.search(pattern, text) if parts else None
    return match.span() if match else None
