"""The Unicode tables, for tables.py. core/model/src/target/unicode/database.rs describes their rows."""

import bisect
import functools
import itertools
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import reference
from samples import PYTHONS

# It runs on 2.7 too. For each property it gives the code points at which the value changes. `None` is no value.
SURVEY = r"""
import ctypes, itertools, operator, sys, unicodedata as data
is_old = sys.version_info[0] == 2
text = type(u"")
characters = list(map(unichr if is_old else chr, range(0x110000)))

def changes(values):
    values = list(values)
    starts = itertools.compress(itertools.count(), map(operator.ne, values, [object()] + values[:-1]))
    return [(start, values[start]) for start in starts]

def flag(values):
    return [(start, "" if is_set else None) for start, is_set in changes(values)]

def valued(values, usual=None):
    return [(start, None if value == usual else str(value)) for start, value in changes(values)]

def each(function, before=u"", after=u""):
    return map(function, (before + c + after for c in characters) if before or after else characters)

def optional(function):
    return map(function, characters, [None] * len(characters))

def spelled(chars):
    return " ".join("%04X" % ord(c) for c in chars)

def mapping(method):
    pairs = zip(characters, each(method))
    return valued(None if to == c else "%+d" % (ord(to) - ord(c)) if len(to) == 1 else spelled(to) for c, to in pairs)

def is_syllable(c):
    return u"\uac00" <= c <= u"\ud7a3"

def pattern(c, name):
    return name and not is_syllable(c) and name.replace("-%04X" % ord(c), "-#") or None

def finds(name):
    try:
        return data.lookup(name)
    except KeyError:
        return None

def private_names():
    "Aliases and named sequences are kept under private code points, which only the C interface shows."
    takes_self = hasattr(data, "ucnhash_CAPI")
    pointer = ctypes.pythonapi.PyCapsule_GetPointer
    pointer.restype, pointer.argtypes = ctypes.POINTER(ctypes.c_void_p), [ctypes.py_object, ctypes.c_char_p]
    attribute = "ucnhash_CAPI" if takes_self else "_ucnhash_CAPI"
    functions = pointer(getattr(data, attribute), ("unicodedata." + attribute).encode())
    own = [ctypes.c_void_p] * takes_self
    signature = ctypes.PYFUNCTYPE(ctypes.c_int, *own + [ctypes.c_uint32, ctypes.c_char_p, ctypes.c_int, ctypes.c_int])
    get_name, buffer = signature(functions[takes_self]), ctypes.create_string_buffer(256)
    found = (code for code in range(0xF0000, 0x100000) if get_name(*[None] * takes_self + [code, buffer, 256, 1]))
    return {code: buffer.value.decode() for code in found}

def sparse(values):
    return valued(map(values.get, range(len(characters))))

names, categories, decompositions = list(optional(data.name)), list(each(data.category)), list(each(data.decomposition))
nameless = [c for c, name, category in zip(characters, names, categories) if category == "Lo" and not name]
listed = {ord(c): value for c, value in zip(characters, decompositions) if value and not is_syllable(c)}
pairs = [characters[code] for code, value in listed.items() if value.count(" ") == 1 and value[0] != "<"]
answer = {
    "alpha": flag(each(text.isalpha)),
    "numeric": flag(each(text.isnumeric)),
    "decimal": valued(optional(data.decimal)),
    "digit": valued(optional(data.digit)),
    "lower": flag(each(text.islower)),
    "upper": flag(each(text.isupper)),
    "title": flag(map(operator.gt, each(text.istitle), each(text.isupper))),
    "to-lower": mapping(text.lower),
    "to-upper": mapping(text.upper),
    "to-title": mapping(text.title),
    "category": valued(categories, "Cn"),
    "bidirectional": valued(each(data.bidirectional), ""),
    "mirrored": flag(each(data.mirrored)),
    "width": valued(each(data.east_asian_width), "N"),
    "number": [(start, None if value is None else repr(value)) for start, value in changes(optional(data.numeric))],
    "combining": valued(each(data.combining), 0),
    "decomposition": sparse(listed),
    "excluded": sparse({ord(c): "" for c in pairs if data.normalize("NFC", c) != c}),
    "name": valued(name and pattern(c, name) for c, name in zip(characters, names)),
    "unlisted": sparse({ord(c): "TANGUT IDEOGRAPH-#" for c in nameless if finds("TANGUT IDEOGRAPH-%X" % ord(c))}),
}
if not is_old:
    # A sigma is final after a letter, whatever is between them, but not after the same thing alone.
    alone, after_letter = (map(operator.itemgetter(-1), each(text.lower, before, u"\u03a3")) for before in ["", "a"])
    private = private_names()
    answer.update({
        "case-ignorable": flag(map(operator.ne, alone, after_letter)),
        "to-folded": mapping(text.casefold),
        "identifier-start": flag(each(text.isidentifier)),
        "identifier-continue": flag(each(text.isidentifier, "a")),
        "private-name": sparse(private),
        "meaning": sparse({code: spelled(data.lookup(name)) for code, name in private.items()}),
    })
answer = [data.unidata_version, answer]
"""
PROPERTIES = {
    "classes": ["alpha", "numeric", "decimal", "digit", "identifier-start", "identifier-continue"],
    "case": ["lower", "upper", "title", "case-ignorable", "to-lower", "to-upper", "to-title", "to-folded"],
    "properties": ["category", "bidirectional", "mirrored", "width", "number"],
    "forms": ["combining", "decomposition", "excluded"],
    "names": ["name", "unlisted", "private-name", "meaning"],
}
ASCII, BEYOND_ASCII = range(0x80), range(0x80, 0x110000)
STRETCHES_PER_ROW = 100

Changes = list[tuple[int, str | None]]
Stretch = tuple[int, int, str]


@functools.cache
def surveys() -> list[tuple[str, dict[str, Changes]]]:
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(reference.ask, PYTHONS, itertools.repeat(SURVEY)))


def mask(values: list[str | None], value: str) -> str:
    return "".join(str(int(other == value)) for other in values)


def stretches(name: str, codes: range) -> dict[str, list[Stretch]]:
    """The starts, ends and values of a property, grouped by the releases that agree on them."""
    releases = [survey.get(name, [(0, None)]) for _, survey in surveys()]
    cuts = {start for changes in releases for start, _ in changes if start in codes}
    by_mask: dict[str, list[Stretch]] = {}
    for start, end in itertools.pairwise(sorted({codes.start, *cuts, codes.stop})):
        values = [changes[bisect.bisect(changes, start, key=lambda change: change[0]) - 1][1] for changes in releases]
        for value in {value for value in values if value is not None}:
            group = by_mask.setdefault(mask(values, value), [])
            goes_on = group and group[-1][1:] == (start, value)
            group.append((group.pop()[0] if goes_on else start, end, value))
    return by_mask


def property_rows(name: str, codes: range) -> Iterator[str]:
    for releases, group in sorted(stretches(name, codes).items(), reverse=True):
        for first in range(0, len(group), STRETCHES_PER_ROW):
            entries, reached = [name], 0
            for start, end, value in group[first : first + STRETCHES_PER_ROW]:
                gap, length = start - reached, end - start
                entries.append(f"{gap or ''}{f'*{length}' if length > 1 else ''}={value}".removesuffix("="))
                reached = end
            yield ";".join(entries) + ("" if "0" not in releases else f" @{releases}")


def large_table(names: list[str]) -> Iterator[str]:
    yield f"Beyond ASCII: {', '.join(names)}."
    for name in names:
        yield from property_rows(name, BEYOND_ASCII)


def ascii_table() -> Iterator[str]:
    yield "Each release's version of Unicode, and every property of ASCII."
    versions: list[str | None] = [version for version, _ in surveys()]
    for version in dict.fromkeys(version for version, _ in surveys()):
        yield f"version {version} @{mask(versions, version)}"
    for name in itertools.chain(*PROPERTIES.values()):
        yield from property_rows(name, ASCII)


TABLES: dict[str, Callable[[], Iterator[str]]] = {
    "unicode_ascii": ascii_table,
    **{f"large/unicode_{table}": functools.partial(large_table, names) for table, names in PROPERTIES.items()},
}
