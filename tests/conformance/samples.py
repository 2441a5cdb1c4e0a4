"""The texts, bytes and names that generated cases are made of."""

import random
from typing import Any

Case = dict[str, Any]

PYTHON3 = ["3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
PYTHONS = ["2.7", *PYTHON3]
ALPHABETS = ["abcxyz_019 .", "éñü£\xa0ÿ", "ĀЖωא", "我是汉字中文あア한€—", "😀𠮷🐢"]
SPACES = " \t\n\r\x0b\x0c\x1c\x85\xa0\u1680\u180e\u2003\u2028\u200b\u3000\ufeff"
BROKEN = [
    b"\x80",
    b"\xff",
    b"\xc0\xaf",
    b"\xc3",
    b"\xe6\x88",
    b"\xe6A",
    b"\xe0\x80\x80",
    b"\xed\xa0\x80",
    b"\xf0\x9f\x98",
    b"\xf0\x9f(",
    b"\xf4\x90\x80\x80",
    b"\xd6\xd0\xce\xc4",
]
DECODE_HANDLERS = ["strict", "ignore", "replace", "surrogateescape", "surrogatepass", "backslashreplace"]
ENCODE_HANDLERS = DECODE_HANDLERS + ["xmlcharrefreplace"]
PYTHON2_HANDLERS = ["strict", "ignore", "replace"]
COMMON_CODECS = ["utf-8", "ascii", "latin-1", "gbk", "cp1252", "utf-16"]
CODECS = COMMON_CODECS + [
    "gb2312",
    "gb18030",
    "hz",
    "big5",
    "cp950",
    "shift_jis",
    "cp932",
    "euc_jp",
    "euc_kr",
    "cp949",
    "cp437",
    "cp1251",
    "koi8-r",
    "iso8859-15",
    "mac_roman",
    "utf-8-sig",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
]
SPELLINGS = CODECS + [
    "cp936",
    "936",
    "ms936",
    "u8",
    "utf8",
    "l1",
    "latin1",
    "iso-8859-1",
    "us-ascii",
    "646",
    "chinese",
    "sjis",
    "windows-1252",
    "windows-31j",
    "cp65001",
    "windows-874",
    "utf8mb4",
    "uft-8",
    "ansi",
]


def text(rng: random.Random) -> str:
    """An ASCII prefix around the word-sized fast path, then a mix of widths."""
    prefix = "".join(rng.choices(ALPHABETS[0], k=rng.choice([0, 0, 1, 3, 7, 8, 9, 17])))
    alphabet = "".join(rng.sample(ALPHABETS, rng.randint(1, 3)))
    return prefix + "".join(rng.choices(alphabet, k=rng.choice([0, 1, 1, 2, 3, 5, 9, 20])))


def damaged(rng: random.Random, data: bytes) -> bytes:
    for _ in range(rng.randint(1, 2)):
        at = rng.randint(0, len(data))
        data = data[:at] + rng.choice(BROKEN) + data[at:]
    return data


def both(program: str) -> list[Case]:
    version = {"pythons": PYTHON3, "program": program}
    return [{"suite": "memory", **version}, {"suite": "behaviour", **version}]
