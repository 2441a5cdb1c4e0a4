#!/usr/bin/env python3
"""Scores `strscope diagnose` beside ftfy on texts, and beside three detectors on files."""

import argparse
import importlib
import itertools
import json
import random
import re
import subprocess
import sys
import tempfile
import unicodedata
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import files
import garblings
import originals

TEXTS_OF_A_KIND, HEALTHY_TEXTS, FILES_OF_A_KIND = 200, 1600, 160
DETECTORS: dict[str, Callable[[bytes], str | None]] = {
    "chardet": lambda content: importlib.import_module("chardet").detect(content)["encoding"],
    "charset-normalizer": lambda content: importlib.import_module("charset_normalizer").detect(content)["encoding"],
    "chardetng": lambda content: importlib.import_module("chardetng_py").detect(content, allow_utf8=True),
}
# Python's names for those of chardetng that it lacks, or gives to a smaller codec.
WEB_NAMES = {"windows-874": "cp874", "euc-kr": "cp949", "shift_jis": "cp932"}


class Result(NamedTuple):
    kind: str
    confidence: str
    # Whether strscope is right, and then each peer.
    rights: list[bool]
    told: str


def diagnosed(*arguments: str, paste: str = "") -> dict[str, Any]:
    command = ["target/release/strscope", "diagnose", "--json", *arguments]
    return json.loads(subprocess.run(command, input=paste.encode(), capture_output=True, check=True).stdout)


def on_text(sample: garblings.Sample) -> Result:
    answer = diagnosed(paste=sample.shown)
    texts = [finding["text"] for finding in answer["findings"] if finding["text"]]
    own = texts[0] if texts and answer["kind"] != "healthy" else sample.shown

    def is_right(text: str) -> bool:
        plain = [unicodedata.normalize("NFC", one).strip() for one in (text, sample.original)]
        return len({one.casefold() if sample.kind == "Case changed" else one for one in plain}) == 1

    rights = [is_right(own), is_right(importlib.import_module("ftfy").fix_encoding(sample.shown))]
    # A repair that says which characters are lost claims nothing about them.
    is_marked = "\ufffd" in own and not rights[0]
    return Result(sample.kind, "marked" if is_marked else answer["confidence"], rights, f"{sample[1:]} {own!r}")


def on_file(file: files.File) -> Result:
    with tempfile.NamedTemporaryFile() as saved:
        saved.write(file.content)
        saved.flush()
        answer = diagnosed(saved.name)
    named = re.search(r"encoding='([^']+)'", answer["fix"] or "")

    def is_right(name: str | None) -> bool:
        try:
            name = WEB_NAMES.get((name or "").lower(), name or "")
            return file.content.decode(name) == file.content.decode(file.encoding)
        except (UnicodeError, LookupError):
            return False

    own = named[1] if named and answer["kind"] == "bytes" else answer["kind"]
    rights = [is_right(own), *(is_right(detect(file.content)) for detect in DETECTORS.values())]
    words = [word for word in re.split(r"[\s,<>]", file.content.decode(file.encoding)) if not word.isascii()]
    return Result(file.kind, answer["confidence"], rights, f"{file.encoding} as {own}: {' '.join(words)[:80]}")


def share(holds: Iterable[bool]) -> float:
    listed = list(holds)
    return 100 * sum(listed) / max(1, len(listed))


def table(title: str, peers: Iterable[str], results: list[Result]) -> list[float]:
    """Prints it, and gives its last row."""
    columns = ["strscope", *peers]
    print(f"\n| {title} | Cases | {' | '.join(columns)} |\n|---{'|--:' * (len(columns) + 1)}|")
    shares: list[float] = []
    for kind in [*dict.fromkeys(result.kind for result in results), "All"]:
        part = [result for result in results if kind in (result.kind, "All")]
        shares = [share(result.rights[column] for result in part) for column in range(len(columns))]
        print(f"| {kind} | {len(part)} | {' | '.join(f'{one:.1f}%' for one in shares)} |")
    return shares


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", choices=["tune", "test"], default="test")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    rng, purpose = random.Random(options.seed), options.set
    texts = [
        one
        for kind in garblings.WAYS
        for one in itertools.islice(garblings.garbled(rng, purpose, kind), TEXTS_OF_A_KIND)
    ]
    healthy = [
        garblings.Sample(genre.title(), text, text)
        for _, genre, text in itertools.islice(garblings.healthy(rng, purpose), HEALTHY_TEXTS)
    ]
    healthy.sort(key=lambda one: [*originals.GENRES, "awkward"].index(one.kind.lower()))
    saved = [one for kind in files.KINDS for one in itertools.islice(files.files(rng, purpose, kind), FILES_OF_A_KIND)]
    with ThreadPoolExecutor(3) as pool:
        parts = [list(pool.map(on_text, texts)), list(pool.map(on_text, healthy)), list(pool.map(on_file, saved))]

    mended = table("Garbled text, repaired", ["ftfy"], parts[0])
    spared = table("Healthy text, left alone", ["ftfy"], parts[1])
    detected = table("Files, read rightly", DETECTORS, parts[2])
    results = [result for part in parts for result in part]
    print("\n| Confidence | Answers | Right |\n|---|--:|--:|")
    for confidence in ("sure", "likely", "choice", "unknown"):
        rights = [result.rights[0] for result in results if result.confidence == confidence]
        print(f"| {confidence} | {len(rights)} | {share(rights):.2f}% |")
    print(f"\n{sum(result.confidence == 'marked' for result in results)} more marked a character as lost.")
    for result in results if options.misses else []:
        if not result.rights[0]:
            print(result.kind, result.confidence, result.told, sep=" | ")
    sure = share(result.rights[0] for result in results if result.confidence == "sure")
    return int(mended[0] <= mended[1] or detected[0] <= max(detected[1:]) or sure < 99.5 or spared[0] < 99)


if __name__ == "__main__":
    sys.exit(main())
