"""The words of each language, and how often each is met: in everyday writing, and in software."""

import importlib
import itertools
import random
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

import corpus
from classes import SCRIPTS, class_of

Words = dict[str, float]

# Each with how rarely a text is in it, in bits.
LANGUAGES = {
    "en": 1,
    **dict.fromkeys("de fr es pt ru zh_CN ja".split(), 3),
    **dict.fromkeys("it ko zh_TW pl tr".split(), 4),
    **dict.fromkeys("nl sv da nb fi cs hu ro uk el he ar th vi".split(), 5),
    **dict.fromkeys("ca sk hr sl bg fa".split(), 6),
    **dict.fromkeys("is lt lv et sr be mk".split(), 7),
    **dict.fromkeys("ga sq eo kk ur he-visual ja-halfwidth".split(), 9),
}
IN_WORDFREQ = {"zh_CN": "zh", "zh_TW": "zh", "hr": "sh"}
MOST_WORDS = 60_000
# Rare words and names count for more than their share, since a short text may be nothing else.
FLATTENING = 0.75
# wordfreq parts these languages into pieces that are written together. So many make a run, on average.
RUNS = {"zh_CN": 4, "zh_TW": 4, "ja": 5, "ko": 1.8}
# A corpus leaves out many characters of names, so each that a national standard ranks as common is counted in.
EVERYDAY = {
    "zh_CN": ("gb2312", 0xB0, 0xD7),
    "zh_TW": ("big5", 0xA4, 0xC5),
    "ja": ("euc_jp", 0xB0, 0xCF),
    "ko": ("euc_kr", 0xB0, 0xC8),
}
TONES = "\u0300\u0301\u0303\u0309\u0323"


def folded(word: str) -> str:
    """In lower case, as `plausibility` has it."""
    lower = "".join(ch.lower()[0] for ch in word)
    return lower[:-1] + "ς" if len(lower) > 1 and lower.endswith("σ") else lower


def split(weighted: Iterable[tuple[str, float]]) -> Words:
    found: Words = defaultdict(float)
    for text, weight in weighted:
        for script, letters in itertools.groupby(text, class_of):
            if script in SCRIPTS and script != "other":
                found[folded("".join(letters))] += weight
    return found


def mixed(*parts: tuple[Words, float]) -> Words:
    found: Words = defaultdict(float)
    for words, share in parts:
        total = sum(words.values())
        for word, weight in words.items():
            found[word] += share * weight / total
    return found


def in_software(language: str) -> Words:
    counts = split((line, 1) for line in corpus.texts("train").get(language, []))
    return {word: count**FLATTENING for word, count in counts.items()}


def in_writing(language: str) -> Words:
    wordfreq, code = importlib.import_module("wordfreq"), IN_WORDFREQ.get(language, language)
    if code not in wordfreq.available_languages():
        return {}
    listed = itertools.islice(wordfreq.get_frequency_dict(code).items(), MOST_WORDS)
    # Its lists are case-folded, which takes the ß out of German. Software's words put it back.
    spelled = {word.casefold(): word for word in in_software(language) if "ß" in word and language == "de"}
    words = split((spelled.get(word) or word, frequency**FLATTENING) for word, frequency in listed)
    if language == "zh_TW":
        convert = importlib.import_module("opencc").OpenCC("s2tw").convert
        words = split((convert(word), weight) for word, weight in words.items())
    if language not in RUNS:
        return words
    rng = random.Random(0)
    pieces = rng.choices(list(words), list(words.values()), k=1_000_000)
    text = "".join(piece + " " * (piece.isascii() or rng.random() < 1 / RUNS[language]) for piece in pieces)
    return split([(text, 1)])


def everyday(language: str) -> Words:
    codec, first, last = EVERYDAY.get(language, ("ascii", 1, 0))
    codes = itertools.product(range(first, last + 1), range(0x40, 0xFF))
    chars = [ch for code in codes if len(ch := bytes(code).decode(codec, "replace")) == 1 and ch != "\ufffd"]
    random.Random(0).shuffle(chars)
    return {"".join(chars[start : start + 5]): 1 for start in range(0, len(chars), 5)}


def respelled(words: Words, table: dict[str, str]) -> Words:
    found: Words = defaultdict(float)
    for word, weight in words.items():
        found["".join(table.get(ch, ch) for ch in word)] += weight
    return found


def with_loose_tone(ch: str) -> str:
    """A Vietnamese letter as cp1258 has it."""
    if ch.encode("cp1258", "ignore"):
        return ch
    parts = unicodedata.normalize("NFD", ch)
    letter, tones = ("".join(part for part in parts if (part in TONES) == is_tone) for is_tone in (False, True))
    return unicodedata.normalize("NFC", letter) + tones


def halfwidth(words: Words) -> Words:
    narrow = {unicodedata.normalize("NFKC", chr(code)): chr(code) for code in range(0xFF66, 0xFFA0)}
    runs = (("".join(narrow.get(ch, " ") for ch in unicodedata.normalize("NFD", word)), n) for word, n in words.items())
    return split(runs)


def words_of(language: str) -> Words:
    if language == "he-visual":
        return {word[::-1]: weight for word, weight in words_of("he").items()}
    if language == "ja-halfwidth":
        return halfwidth(words_of("ja"))
    words = mixed((in_writing(language), 0.75), (in_software(language), 0.25), (everyday(language), 0.03))
    # The other ways in which the same words are spelled: capitals that lose something, and older code pages.
    others = {
        "el": (dict(zip("άέήίόύώ", "αεηιουω", strict=True)), 0.1),
        "tr": ({"ı": "i"}, 0.1),
        "ro": ({"ș": "ş", "ț": "ţ"}, 0.7),
        "fa": ({"ی": "ي"}, 0.4),
        "vi": ({ch: with_loose_tone(ch) for ch in set("".join(words))}, 0.5),
    }
    table, share = others.get(language, ({}, 0))
    return mixed((words, 1), (respelled(words, table), share))
