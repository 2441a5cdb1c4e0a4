"""Healthy texts for the benchmark: software's words, a game's prose, and made-up names and addresses."""

import functools
import importlib
import random
from typing import NamedTuple

import corpus

WESTERN = "cp1252 cp1252 latin-1 iso8859_15 cp850 mac_roman"
CENTRAL = "cp1250 cp1250 iso8859_2 cp852"
BALTIC = "cp1257 iso8859_13"
# Each family's languages, as `catalogue:Faker's locale`, and the older encodings that they are written in.
FAMILIES = [
    ("de:de_DE fr:fr_FR es:es_ES pt_BR:pt_BR it:it_IT sv:sv_SE da:da_DK fi:fi_FI", WESTERN),
    ("en:en_GB de:de_AT fr:fr_CA es:es_MX pt:pt_PT nl:nl_BE ca:es_CA", WESTERN),
    ("pl:pl_PL cs:cs_CZ sk:sk_SK hu:hu_HU hr:hr_HR sl:sl_SI", CENTRAL),
    ("ru:ru_RU ru:ru_RU bg:bg_BG uk:uk_UA", "cp1251 cp1251 koi8_r koi8_u cp866 iso8859_5 mac_cyrillic"),
    ("zh_CN:zh_CN", "gbk"),
    ("zh_TW:zh_TW", "big5"),
    ("ja:ja_JP", "cp932 euc_jp"),
    ("ko:ko_KR", "cp949"),
    ("el:el_GR", "cp1253 iso8859_7"),
    ("tr:tr_TR", "cp1254 iso8859_9"),
    ("lt:lt_LT lv:lv_LV et:et_EE", BALTIC),
    ("he:he_IL", "cp1255 iso8859_8"),
    ("ar:ar_AA", "cp1256 cp1256 iso8859_6"),
    ("th:th_TH", "cp874"),
    ("vi:vi_VN", "cp1258"),
]
GENRES = ("software", "prose", "names")
# Marks that stand close to a word, and can then look like the rest of a misread character.
AWKWARD = "{}… {}® {}™ {}’s «{}» “{}” „{}“ {}—{} {}–{} {}\xa0! {}° {}² ¿{}? ‘{}’ {}•{} {}\xa0{} ©{} {}×2 {}😀".split(
    " "
)
FIGURES = "£{} {}€ €{} {}°C {}\xa0€ {}½ {}µm ±{} §{} {}m² ¥{} ©{} {}×{} {}º {}–{} №{}".split(" ")


class Language(NamedTuple):
    name: str
    locale: str
    encodings: list[str]


def language(rng: random.Random) -> Language:
    languages, encodings = rng.choice(FAMILIES)
    name, locale = rng.choice(languages.split()).split(":")
    return Language(name, locale, encodings.split())


def names(locale: str, purpose: str) -> list[str]:
    faker = importlib.import_module("faker").Faker(locale)
    faker.seed_instance(purpose)
    made = [make() for make in (faker.name, faker.last_name, faker.city, faker.street_address) for _ in range(400)]
    # The two sets share no name.
    return sorted({name for name in made if sum(name.encode()) % 2 == (purpose == "test")})


@functools.cache
def pool(name: str, locale: str, genre: str, purpose: str) -> list[str]:
    """None is a line that the table was counted from. Software stands in for prose that has not been translated."""
    if genre == "names":
        return names(locale, purpose)
    trained = set(corpus.texts("train").get(name, []))
    lines = corpus.texts(purpose + "-prose" * (genre == "prose")).get(name, [])
    lines = [line for line in lines if line not in trained and len(line) > 1 and "\ufffd" not in line]
    return (
        lines
        if sum(not line.isascii() for line in lines) > 20 or genre == "software"
        else pool(name, locale, "software", purpose)
    )


def line(rng: random.Random, language: Language, genre: str, purpose: str) -> str:
    return rng.choice(pool(language.name, language.locale, genre, purpose))


def awkward(rng: random.Random, text: str) -> str:
    """One word with a mark on it, as often as not in capitals, or a figure with its unit."""
    if rng.random() < 0.2:
        return rng.choice(FIGURES).format(rng.randint(1, 99), rng.randint(1, 999))
    words = [word.strip(".,:!?")[:12] for word in text.split()]
    telling = [word for word in words if not word[-1:].isascii()] or [word for word in words if not word.isascii()]
    marked = rng.choice(AWKWARD).format(rng.choice(telling or words), rng.choice(words))
    return marked.upper().replace("’S", "’s") if rng.random() < 0.5 else marked
