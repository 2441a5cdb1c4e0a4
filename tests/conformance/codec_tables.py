"""The rows of core/model/tables/large/, for tables.py: the registry's names, the code pages and the CJK maps."""

import functools
import itertools
from collections.abc import Callable, Iterator
from typing import Any

import reference
from samples import PYTHON3, PYTHONS

REGISTRY = """
import encodings, importlib, pkgutil
modules, pages = {}, {}
for _, name, _ in pkgutil.iter_modules(encodings.__path__):
    try:
        module = importlib.import_module("encodings." + name)
        info = module.getregentry()
    except (ImportError, AttributeError):
        continue
    table, entries = getattr(module, "decoding_table", None), getattr(module, "decoding_map", None)
    is_page = info._is_text_encoding and (table or entries)
    modules[name] = info.name + (" page" if is_page else " text" if info._is_text_encoding else " binary")
    if is_page:
        codes = map(ord, table) if table else map(entries.get, range(256))
        pages[name] = "".join("%04X" % (0xFFFE if code is None else code) for code in codes)
answer = {"modules": modules, "aliases": encodings.aliases.aliases, "pages": pages}
"""
# Each CJK module exports its C arrays in capsules, for the other modules' use.
MAP = """
import ctypes as c, _codecs_{locale} as module
class Row(c.Structure):
    _fields_ = [("cells", c.POINTER(c.c_uint16)), ("bottom", c.c_ubyte), ("top", c.c_ubyte)]
class Map(c.Structure):
    _fields_ = [("name", c.c_char_p), ("encode", c.POINTER(Row)), ("decode", c.POINTER(Row))]
capsule = c.py_object(getattr(module, "__map_{name}"))
c.pythonapi.PyCapsule_GetName.restype, c.pythonapi.PyCapsule_GetPointer.restype = c.c_char_p, c.POINTER(Map)
rows = c.pythonapi.PyCapsule_GetPointer(capsule, c.pythonapi.PyCapsule_GetName(capsule))[0].{direction}[:256]
answer = ["%02X%02X" % (row.bottom, row.top) + "".join("%04X" % cell for cell in row.cells[:row.top - row.bottom + 1])
          if row.cells else "" for row in rows]
"""
FOUR_BYTES = """
import itertools
digits, leads = range(0x30, 0x3A), range(0x81, 0xFF)
sequences = itertools.product(range(0x81, 0x85), digits, leads, digits)
texts = (bytes(sequence).decode("gb18030", "replace") for sequence in sequences)
answer = [ord(text) for text in itertools.takewhile(lambda text: len(text) == 1, texts)]
"""
TWO_BYTES = """
def read(codec):
    return {code: code.to_bytes(2, "big").decode(codec, "replace") for code in range(0x8000, 0x10000)}
"""
ASTRAL = """
astral = {code for code, text in read("big5hkscs").items() if text[0] > "\\uffff"}
answer = ["%064X" % sum(1 << 255 - low for low in range(256) if high << 8 | low in astral) for high in range(256)]
"""
COMBINATIONS = """
answer = []
for name, codec, bits in ("jis", "euc_jis_2004", 0x7F7F), ("hkscs", "big5hkscs", 0xFFFF):
    pairs = {text: code for code, text in read(codec).items() if len(text) == 2 and "\\ufffd" not in text}
    pairs.update({text[0] + "\\0": int.from_bytes(text[0].encode(codec), "big") for text in pairs})
    answer += ["%s %04X%04X%04X" % (name, *map(ord, text), code & bits) for text, code in sorted(pairs.items())]
"""
LABEL_CLASSES = """
import itertools, stringprep as s
prohibited = [getattr(s, "in_table_c" + table) for table in "12 22 3 4 5 6 7 8 9".split()]
def class_of(code):
    c = chr(code)
    is_prohibited = (s.in_table_c4(c) or s.in_table_c6(c)) if s.in_table_a1(c) else any(has(c) for has in prohibited)
    return "X" if is_prohibited else "R" if s.in_table_d1(c) else "L" if s.in_table_d2(c) else "-"
answer = ["class %06X %s" % (next(run), name) for name, run in itertools.groupby(range(0x110000), class_of)]
"""
LABEL_MAP = """
import stringprep, sys, unicodedata as now
answer = {}
for code in list(range(0x30000)) + list(range(0xE0000, 0xE0200)):
    c = (unichr if sys.version_info[0] == 2 else chr)(code)
    if now.category(c) in ("Cn", "Co", "Cs") or (now.category(c) == "Lo" and not now.decomposition(c)):
        continue
    parts = u"" if stringprep.in_table_b1(c) else now.ucd_3_2_0.normalize("NFKD", stringprep.map_table_b2(c))
    if parts != now.normalize("NFKD", c):
        answer["map %06X" % code] = " ".join("%X" % ord(part) for part in parts)
"""
MAPS = {
    "cn": {"encode": "gbcommon gb18030ext", "decode": "gb2312 gbkext gb18030ext"},
    "tw": {"encode": "big5 cp950ext", "decode": "big5 cp950ext"},
    "jp": {
        "encode": "jisxcommon cp932ext jisx0213_bmp jisx0213_emp",
        "decode": "jisx0208 jisx0212 cp932ext jisx0213_1_bmp jisx0213_2_bmp jisx0213_1_emp jisx0213_2_emp",
    },
    "hk": {"encode": "big5hkscs_bmp big5hkscs_nonbmp", "decode": "big5hkscs"},
    "kr": {"encode": "cp949", "decode": "ksx1001 cp949ext"},
}


@functools.cache
def registry(version: str) -> Any:
    return reference.ask(version, REGISTRY)


def section(name: str) -> list[dict[str, str]]:
    return [registry(version)[name] for version in PYTHONS]


def by_release(releases: list[dict[str, str]], separator: str) -> Iterator[str]:
    """A row that not every release has ends with a 0 or 1 for each, from the oldest."""
    for name, value in sorted({entry for release in releases for entry in release.items()}):
        mask = "".join(str(int(release.get(name) == value)) for release in releases)
        yield f"{name}{separator}{value}" + (f" @{mask}" if "0" in mask else "")


def agreed(program: str) -> Any:
    first, *others = (reference.ask(version, program) for version in PYTHON3)
    if any(other != first for other in others):
        raise ValueError(f"the releases differ, which this table cannot say:\n{program}")
    return first


def names() -> Iterator[str]:
    yield "Modules as MODULE NAME KIND, and aliases as ALIAS=MODULE."
    yield from by_release(section("modules"), " ")
    yield from by_release(section("aliases"), "=")


def pages() -> Iterator[str]:
    yield "Each code page's 256 code points. FFFE is undefined."
    yield from by_release(section("pages"), " ")


def cjk_map(locale: str, name: str, direction: str) -> Iterator[str]:
    yield "One line for each high byte: bottom, top, and the cells from bottom to top."
    yield from agreed(MAP.format(locale=locale, name=name, direction=direction))


def four_byte_ranges() -> Iterator[str]:
    yield "Runs of GB18030's four-byte codes below U+10000: first code point, last code point, first code's number."
    for _, run in itertools.groupby(enumerate(agreed(FOUR_BYTES)), lambda entry: entry[1] - entry[0]):
        entries = list(run)
        yield f"{entries[0][1]:04X}{entries[-1][1]:04X}{entries[0][0]:04X}"


def astral_codes() -> Iterator[str]:
    yield "One line for each first byte, with a bit for each second byte that makes a character past U+FFFF."
    yield from agreed(TWO_BYTES + ASTRAL)


def combinations() -> Iterator[str]:
    yield "A standard, and then a letter, a mark or 0000, and their one code."
    yield from agreed(TWO_BYTES + COMBINATIONS)


def nameprep() -> Iterator[str]:
    yield "Where each run of a class starts, and each character that nameprep does not map to just its NFKD."
    yield from reference.ask(PYTHON3[-1], LABEL_CLASSES)
    yield from by_release([reference.ask(version, LABEL_MAP) for version in PYTHONS], ":")


def entities() -> Iterator[str]:
    yield "The name of each entity of HTML, and its code points."
    named = agreed("import html.entities\nanswer = html.entities.html5")
    for name in sorted(name for name in named if name.endswith(";")):
        yield " ".join([name[:-1], *(f"{ord(ch):X}" for ch in named[name])])


TABLES: dict[str, Callable[[], Iterator[str]]] = {
    "large/names": names,
    "large/pages": pages,
    "large/big5hkscs_astral": astral_codes,
    "large/combinations": combinations,
    "large/nameprep": nameprep,
    "large/entities": entities,
    "large/gb18030_ranges": four_byte_ranges,
    **{
        f"large/{name}_{direction[:3]}map": functools.partial(cjk_map, locale, name, direction)
        for locale, directions in MAPS.items()
        for direction, listed in directions.items()
        for name in listed.split()
    },
}
