"""Bytes to text, in whatever encoding the file was saved."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 65_536


def decode(data: bytes | str) -> str:
    """Read UTF-8, UTF-16 or a Windows code page, and end every line with \\n."""
    text = data if isinstance(data, str) else _decoded(data)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").rstrip("\x1a")


def _decoded(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    head = data[:_SAMPLE]
    if head.count(0) > len(head) / 4:
        little = head[1::2].count(0) > head[0::2].count(0)
        return data.decode("utf-16-le" if little else "utf-16-be", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        # Cyrillic words are runs of high bytes; Western ones have an accent here and there.
        cyrillic = re.search(rb"[\xc0-\xff]{4}", head)
        return data.decode("cp1251" if cyrillic else "cp1252", errors="replace")
