"""Reads a file of labelled wordings, and sums up what the check says of one."""

from functools import cache
from pathlib import Path

from gamemath.review.profile import Profile
from gamemath.review.wording import check_text
from tests.review.games import game


def labelled(path=Path(__file__).with_name("wordings.txt")):  # noqa: B008
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            name = line.strip("[]")
        elif line and not line.startswith("#"):
            yield name, line[0], line[2:].replace("\\n", "\n")


@cache
def profile(name):
    return Profile(game(name))


def overall(name, text):
    verdicts = {finding.verdict for finding in check_text(text, profile(name)).findings}
    if "false" in verdicts:
        return "F"
    return "N" if not verdicts else "T" if verdicts == {"true"} else "U"
