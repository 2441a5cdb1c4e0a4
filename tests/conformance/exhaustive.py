#!/usr/bin/env python3
"""Compares every table codec with the real ones on all their short inputs, and every codec name on every release."""

import itertools
import json
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

import codec_tables
import product
import reference
from rare_codec_groups import ISO2022, LOOKING_AHEAD
from samples import PYTHONS

VERSIONS = ["3.9", "3.15"]
CJK = ["gb2312", "gbk", "gb18030", "hz", "big5", "cp950", "shift_jis", "cp932", "euc_jp", "euc_kr", "cp949"]
CJK += ["johab", *LOOKING_AHEAD, *ISO2022]
# Each set of ISO 2022, after the sequence that names it.
DESIGNATIONS = [b"\x1b$B", b"\x1b$@", b"\x1b$A", b"\x1b(I", b"\x1b(J", b"\x1b$)C\x0e", b"\x1b.A\x1bN", b"\x1b.F\x1bN"]
DESIGNATIONS += [b"\x1b$(" + bytes([mark]) for mark in b"CDOPQ"]
CONVERT = "target/release/examples/convert"
# The real interpreter's twin of core/examples/convert.rs.
TWIN = """
import sys
for line in sys.stdin:
    _, codec, direction, errors, *inputs = line.split()
    for data in map(bytes.fromhex, inputs):
        try:
            if direction == "encode":
                print(data.decode("utf-32-le", "surrogatepass").encode(codec, errors).hex())
            else:
                print(data.decode(codec, errors).encode("utf-32-le").hex())
        except UnicodeError as error:
            print(f"{type(error).__name__}: {error}")
"""
BYTES = range(0x100)
DIGITS, LEADS = range(0x30, 0x3A), range(0x81, 0xFF)
PLANE = 0x10000

Batch = tuple[str, str, list[bytes]]


def sequences(*places: range | list[int]) -> list[bytes]:
    return [bytes(sequence) for sequence in itertools.product(*places)]


def batches(codec: str, characters: list[bytes]) -> Iterator[Batch]:
    """A direction, a handler and inputs. `replace` leaves a mark for each failure, so a run hides none."""
    yield "encode", "replace", characters
    yield "decode", "strict", sequences(BYTES)
    if codec not in CJK:
        yield "decode", "replace", [b"".join(sequences([first], BYTES)) for first in BYTES]
        return
    if codec in LOOKING_AHEAD or codec in ISO2022:
        letters = "".join(map(chr, [*range(0xC0, 0x300), *range(0x3040, 0x3200)]))
        marks = "\u0300\u0301\u0304\u030c\u02e5\u02e9\u309a"
        yield "encode", "replace", [(mark.join(letters) + mark).encode("utf-32-le") for mark in marks]
    if codec in ISO2022:
        rows = [b"".join(sequences([first], range(0x21, 0x7F))) for first in range(0x21, 0x7F)]
        yield "decode", "replace", [start + row for start in DESIGNATIONS for row in rows]
        yield "decode", "strict", [start + byte for start in DESIGNATIONS for byte in sequences(BYTES)]
        return
    yield "decode", "strict", sequences(BYTES, BYTES)
    if codec == "hz":
        yield "decode", "strict", sequences([0x7E], [0x7B], BYTES, BYTES)
    elif codec.startswith("euc_j"):
        yield "decode", "strict", sequences([0x8F], BYTES, BYTES)
    elif codec == "euc_kr":
        letters = range(0xA0, 0xD6)
        yield "decode", "strict", sequences([0xA4], [0xD4], [0xA4], letters, [0xA4], letters, [0xA4], letters)
    elif codec == "gb18030":
        runs = (sequences([first], [second], LEADS, DIGITS) for first in LEADS for second in DIGITS)
        yield "decode", "replace", [b"  ".join(run) for run in runs]
        yield "decode", "strict", sequences([0x80, 0x81, 0x84, 0x90, 0xE3, 0xFF], [0x31], BYTES, range(0x2F, 0x3B))


def compare(version: str, codec: str, characters: list[bytes]) -> str | None:
    asked = list(batches(codec, characters))
    lines = "".join(
        f"{version} {codec} {way} {errors} {' '.join(map(bytes.hex, inputs))}\n" for way, errors, inputs in asked
    )
    theirs, ours = (
        subprocess.run(command, input=lines, text=True, capture_output=True, check=True).stdout.splitlines()
        for command in ([str(reference.interpreter(version)), "-I", "-B", "-c", TWIN], [CONVERT])
    )
    inputs = ((direction, data) for direction, _, inputs in asked for data in inputs)
    for (direction, data), their, our in zip(inputs, theirs, ours, strict=True):
        if their != our:
            return f"{version} {codec} {direction} {data[:8].hex()}: CPython {their[:90]}, product {our[:90]}"
    return None


def compare_codecs(version: str) -> list[str | None]:
    units = b"".join(code.to_bytes(4, "little") for code in range(0x110000))
    characters = [units[start : start + 4 * PLANE] for start in range(0, len(units), 4 * PLANE)]
    return [compare(version, codec, characters) for codec in [*CJK, *codec_tables.registry(version)["pages"]]]


def name_cases() -> Iterator[dict]:
    """Each name that any release knows, asked of all of them."""
    registries = map(codec_tables.registry, PYTHONS)
    names = {name for known in registries for name in [*known["aliases"], *known["modules"]]}
    for letter, group in itertools.groupby(sorted({*names, "aliases", "mbcs", "oem"}), lambda name: name[0]):
        program = "\n".join(["import codecs", *(f"codecs.lookup({name!r}).name" for name in group)])
        yield {"id": f"names-{letter}", "suite": "behaviour", "pythons": PYTHONS, "program": program}


def main() -> int:
    cases = "".join(json.dumps(case) + "\n" for case in name_cases())
    names = subprocess.run([reference.HERE / "check.py", "-"], input=cases, text=True, check=False)
    with ProcessPoolExecutor() as pool:
        results = list(itertools.chain(*pool.map(compare_codecs, VERSIONS)))
    return product.report([problem for problem in results if problem], len(results)) or names.returncode


if __name__ == "__main__":
    sys.exit(main())
