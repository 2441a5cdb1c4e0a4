#!/usr/bin/env python3
"""Scores `strscope diagnose` and ftfy on texts that are garbled at random, and on healthy ones."""

import argparse
import importlib
import json
import random
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import corpus

COUNT = 500
LENGTHS = [(2, 5), (6, 15), (16, 30), (31, 60)]
WESTERN = "cp1252 latin-1 cp850 mac_roman".split()
CYRILLIC = "cp1251 koi8_r cp866 iso8859_5".split()
# Each family's languages, with the older encodings that they are written in.
FAMILIES = {
    "Western": dict.fromkeys("de fr es pt it sv da nb fi nl ca".split(), WESTERN),
    "Cyrillic": dict.fromkeys("ru uk bg sr".split(), CYRILLIC),
    "Chinese": {"zh_CN": ["gbk"], "zh_TW": ["big5"]},
    "Japanese": {"ja": ["shift_jis", "euc_jp"]},
    "Korean": {"ko": ["euc_kr"]},
}
ASSUMED = [*WESTERN, *CYRILLIC, *"cp437 cp1250 gbk big5 shift_jis euc_jp euc_kr utf-8".split()]


class Sample(NamedTuple):
    family: str
    original: str
    shown: str
    route: str


def garbled(rng: random.Random, text: str, encodings: list[str]) -> tuple[str, str] | None:
    """Half start as UTF-8. A fifth are garbled twice: saved as UTF-8 and misread, or by the same mistake again."""
    rounds = [(rng.choice(["utf-8", rng.choice(encodings)]), rng.choice(ASSUMED))]
    if rng.random() < 0.2:
        rounds.append(rng.choice([rounds[0], ("utf-8", rng.choice(ASSUMED))]))
    shown = text
    try:
        for source, assumed in rounds:
            before, shown = shown, shown.encode(source).decode(assumed)
            if shown == before or shown.encode(assumed).decode(source) != before:
                return None
    except UnicodeError:
        return None
    return None if shown == text else (shown, str(rounds))


def samples(purpose: str, seed: int) -> tuple[list[Sample], list[Sample]]:
    """Garbled ones and healthy ones. None is plain ASCII, and none is a line that the table was counted from."""
    rng, texts, trained = random.Random(seed), corpus.texts(purpose), corpus.texts("train")
    pools = {
        language: [text for text in texts[language] if 2 <= len(text) <= 60 and not text.isascii() and text not in seen]
        for languages in FAMILIES.values()
        for language in languages
        for seen in [set(trained.get(language, []))]
    }
    damaged, healthy = list[Sample](), list[Sample]()
    while len(damaged) < COUNT or len(healthy) < COUNT:
        wanted = damaged if len(damaged) < COUNT else healthy
        family = list(FAMILIES)[len(wanted) % len(FAMILIES)]
        language = rng.choice(list(FAMILIES[family]))
        text = rng.choice(pools[language])
        if change := (garbled(rng, text, FAMILIES[family][language]) if wanted is damaged else (text, "")):
            wanted.append(Sample(family, text, *change))
    return damaged, healthy


def ranking(text: str) -> list[str]:
    """What the product takes the text for, best first. Text that it calls healthy is its own first reading."""
    command = ["target/release/strscope", "diagnose", "--json"]
    answer = json.loads(subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout)
    readings = [finding["text"] for finding in answer["findings"]]
    return [text, *readings] if answer["kind"] == "healthy" else readings


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", choices=["tune", "test"], default="test")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    fix_encoding: Callable[[str], str] = importlib.import_module("ftfy").fix_encoding
    damaged, healthy = samples(options.set, options.seed)
    with ThreadPoolExecutor(2) as pool:
        ranked = dict(zip(damaged + healthy, pool.map(ranking, (one.shown for one in damaged + healthy)), strict=True))

    def is_among(count: int) -> Callable[[Sample], bool]:
        return lambda one: one.original in ranked[one][:count]

    def is_mended(one: Sample) -> bool:
        return fix_encoding(one.shown) == one.original

    def share(part: list[Sample], holds: Callable[[Sample], bool]) -> float:
        return 100 * sum(map(holds, part)) / max(1, len(part))

    print(
        "| Characters | Garbled | First | Top three | ftfy | Healthy | Called garbled | ftfy |\n|---" + "|--:" * 7 + "|"
    )
    for least, most in [*LENGTHS, (2, 60)]:
        bad, good = ([one for one in part if least <= len(one.original) <= most] for part in (damaged, healthy))
        mended = [f"{share(bad, holds):.1f}%" for holds in (is_among(1), is_among(3), is_mended)]
        accused = [f"{100 - share(good, holds):.1f}%" for holds in (is_among(1), is_mended)]
        print("|", " | ".join([f"{least}–{most}", str(len(bad)), *mended, str(len(good)), *accused]), "|")
    from_utf8 = [one for one in damaged if one.route.startswith("[('utf-8'")]
    print(
        f"Of the {len(from_utf8)} that began as UTF-8:",
        *(f"{share(from_utf8, f):.1f}%" for f in (is_among(1), is_mended)),
    )
    for one in ranked if options.misses else []:
        if not is_among(1)(one):
            print(one, ranked[one])
    return int(share(damaged, is_among(1)) < 90 or share(damaged, is_among(3)) < 98 or share(healthy, is_among(1)) < 99)


if __name__ == "__main__":
    sys.exit(main())
