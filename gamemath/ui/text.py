"""Users' text, kept as text."""

import re

_JOINER = "\u2060"
# Streamlit turns :name: into an icon, -> into an arrow and www.x into a link, escaped or not.
_REWRITTEN = re.compile(r":(?=[\w+/-]+:|//)|(?<!\S)[-<>~](?=[->=]{1,2}(?!\S))|www(?=\.)|@(?=\w)")


def plain(text: str) -> str:
    """`text` as Markdown that shows exactly those characters."""
    unjoined = _REWRITTEN.sub(lambda match: match[0] + _JOINER, text)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", unjoined).replace("\n", "  \n")
