"""The classes of characters: the scripts that words are made of, and the kinds of marks that stand between words."""

import functools
import unicodedata

# Each with the bits that a letter costs in a language that has never had it.
SCRIPTS = {
    "latin": 19,
    "cyrillic": 19,
    "greek": 19,
    "hebrew": 17,
    "arabic": 17,
    "thai": 17,
    "cjk": 20,
    "other": 6,
    # These go on with whatever word they are in.
    "joining": 10,
}
LISTED = {
    "space": " \t\n\r",
    "digit": "0123456789",
    "opening": "([{<",
    "closing": ")]}>",
    "quote": "\"'`",
    "stop": ".,:;!?",
    "joint": "-/_",
    "ascii": "#$%&*+=@\\^|~",
    "fixed-space": "\xa0\u2002\u2003\u2007\u2009\u202f",
    "inverted": "¿¡„‚",
    "curly-opening": "«“‘‹",
    "curly-closing": "»”›",
    "apostrophe": "’´ʼ׳״",
    "ellipsis": "…،؛؟",
    "dash": "–—―‐‑−־",
    "bullet": "•·",
    "currency": "£€¥¢₽₹₩₪₫฿₺₴",
    "trademark": "®™",
    "unit": "°²³¹½¼¾‰ºª′″℃",
    "operator": "×±÷≤≥≠≈",
    "sign": "©§¶№†‡µ",
    "accent": "¤¦¨¬¯¸ˆ˜ˇ˘˙˛˝˚ƒ",
    "format": "\xad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060\ufeff",
}
BLOCKS = [
    (0x0300, 0x030C, "joining"),
    (0x031B, 0x031B, "joining"),
    (0x0323, 0x0328, "joining"),
    (0xFFFD, 0xFFFD, "joining"),
    (0x3005, 0x3007, "cjk"),
    (0x30FB, 0x30FB, "wide"),
    (0x3000, 0x303F, "wide"),
    (0xFF01, 0xFF65, "wide"),
    (0xFFE0, 0xFFE6, "wide"),
    (0x2500, 0x2593, "box"),
    (0x2600, 0x27BF, "emoji"),
    (0x1F1E6, 0x1FAFF, "emoji"),
    (0xFE0F, 0xFE0F, "emoji"),
]
LETTERS = [
    (0x41, 0x2FF, "latin"),
    (0x1D00, 0x1EFF, "latin"),
    (0xFB00, 0xFB06, "latin"),
    (0x370, 0x3FF, "greek"),
    (0x1F00, 0x1FFF, "greek"),
    (0x400, 0x52F, "cyrillic"),
    (0x590, 0x5FF, "hebrew"),
    (0x600, 0x6FF, "arabic"),
    (0xE00, 0xE7F, "thai"),
    (0x3040, 0x9FFF, "cjk"),
    (0xAC00, 0xFAFF, "cjk"),
    (0xFF66, 0xFFDF, "cjk"),
    (0x20000, 0x323AF, "cjk"),
]
# The same for a mark that has not been seen, once its class is known.
UNLISTED = {"wide": 9, "box": 7, "emoji": 10, "symbol": 11, "control": 16}
MARKS = {"edge": 0, **dict.fromkeys(LISTED, 8), **UNLISTED}
BY_CHARACTER = {ch: name for name, chars in LISTED.items() for ch in chars}


def within(ranges: list[tuple[int, int, str]], ch: str) -> str | None:
    return next((name for first, last, name in ranges if first <= ord(ch) <= last), None)


@functools.cache
def class_of(ch: str) -> str:
    """The empty string is the edge of a text."""
    if not ch:
        return "edge"
    if name := BY_CHARACTER.get(ch) or within(BLOCKS, ch):
        return name
    category = unicodedata.category(ch)[0]
    return "control" if category == "C" else within(LETTERS, ch) or "other" if category in "LM" else "symbol"
