"""The groups of generate.py that find and run codecs."""

import itertools
import random

from samples import (
    CODECS,
    COMMON_CODECS,
    DECODE_HANDLERS,
    ENCODE_HANDLERS,
    PYTHON2_HANDLERS,
    PYTHON3,
    SPELLINGS,
    Case,
    both,
    damaged,
    text,
)

ESCAPE_CODECS = ["unicode_escape", "raw_unicode_escape"]
ALL_CODECS = [*CODECS, *ESCAPE_CODECS, "utf-32-be", "utf-32-le", "cp037", "cp864", "cp874", "u16", "l1", "u8", "646"]
ESCAPES = [
    "\\",
    "\\\\",
    "\\n",
    "\\x4",
    "\\xe9",
    "\\u621",
    "\\U0001f60",
    "\\U0011000",
    "\\47",
    "\\d",
    "\\N",
    "\\\n",
    "7",
    "a",
    "é",
]
TERMINALS = [
    "cp936",
    "GBK",
    "cp1252",
    "ascii",
    "latin-1",
    "cp437",
    "shift_jis",
    "euc_kr",
    "big5",
    "gb18030",
    "UTF8",
    None,
]


def sample_bytes(rng: random.Random, codec: str) -> bytes:
    data = text(rng).encode(rng.choice([codec, codec, "utf-8"]), "ignore")
    return damaged(rng, data) if rng.random() < 0.4 else data


def codec(rng: random.Random) -> list[Case]:
    name, old = rng.choice(CODECS), rng.random() < 0.25
    if rng.random() < 0.5:
        call = f"u{text(rng)!a}.encode({name!r}, {rng.choice(PYTHON2_HANDLERS if old else ENCODE_HANDLERS)!r})"
    else:
        data = sample_bytes(rng, name)
        call = f"{data!r}.decode({name!r}, {rng.choice(PYTHON2_HANDLERS if old else DECODE_HANDLERS)!r})"
    return [{"suite": "behaviour", "pythons": ["2.7"] if old else PYTHON3, "program": call}]


def codec_memory(rng: random.Random) -> list[Case]:
    """The call stands twice, so that the watched one finds the registry warm."""
    name, handler = rng.choice(COMMON_CODECS), rng.choice(PYTHON2_HANDLERS)
    value, method = (text(rng), "encode") if rng.random() < 0.5 else (sample_bytes(rng, name), "decode")
    call = f"v.{method}({name!r}, {handler!r})"
    return [{"suite": "memory", "pythons": PYTHON3, "program": f"v = {value!r}\nw = {call}\n{call}"}]


def lookup(rng: random.Random) -> list[Case]:
    name = rng.choice(SPELLINGS)
    name = rng.choice([name, name.upper(), name.title()]).replace("-", rng.choice(["-", "-", "_", " ", "--", ""]))
    call = rng.choice([f"u'a'.encode({name!r})", f"b'abcd'.decode({name!r})", f"codecs.lookup({name!r}).name"])
    case = {"pythons": ["2.7", *PYTHON3], "program": "import codecs\n" + f"w = {call}\n" * rng.randint(0, 1) + call}
    return [{"suite": "lookup", **case}, {"suite": "behaviour", **case}]


def awkward_text(rng: random.Random) -> str:
    """With surrogates, and long enough to outgrow an encoder's first guess."""
    parts = [
        text(rng),
        *rng.choices(["", "", "", "\ud800", "\udc80", "\udcff\udc81", "~", "\\", "¥ｱ똠"], k=2),
        text(rng),
    ]
    rng.shuffle(parts)
    return "".join(parts) * rng.choice([1, 1, 1, 3, 12])


def awkward_bytes(rng: random.Random, name: str) -> bytes:
    if name in ESCAPE_CODECS:
        return "".join(rng.choices(ESCAPES, k=rng.randint(0, 6))).encode("latin-1")
    data = awkward_text(rng).encode(name, "ignore")[:200]
    cut = rng.randint(0, len(data))
    return rng.choice([data, data[:cut], data[cut:], damaged(rng, data), data[:cut] + rng.randbytes(3) + data[cut:]])


def handlers(rng: random.Random) -> list[Case]:
    """Every codec with every handler, in memory too."""
    name, handler = rng.choice(ALL_CODECS), rng.choice([*ENCODE_HANDLERS, *ENCODE_HANDLERS, None, None, "nope"])
    value, method = (awkward_text(rng), "encode") if rng.random() < 0.5 else (awkward_bytes(rng, name), "decode")
    arguments = f"{name!r}, {handler!r}" if handler else repr(name)
    call = rng.choice([f"v.{method}({arguments})", f"v.{method}({arguments})", f"codecs.{method}(v, {arguments})"])
    memory, behaviour = both(f"import codecs\nv = {value!a}\nw = codecs.lookup({name!r})\n{call}")
    # The temporaries of these are left out, as the trace says.
    is_floor = name == "utf-8-sig" or (
        method == "decode" and (handler == "xmlcharrefreplace" or name == "unicode_escape")
    )
    return [behaviour] if is_floor or handler == "nope" else [memory, behaviour]


def incremental(rng: random.Random) -> list[Case]:
    name = rng.choice(ALL_CODECS)
    data = awkward_bytes(rng, name)[:24]
    cuts = [0, *sorted(rng.choices(range(len(data) + 1), k=3)), len(data)]
    chunks = [f"d.decode({data[start:end]!r})" for start, end in itertools.pairwise(cuts)]
    made = f"d = codecs.getincrementaldecoder({name!r})({rng.choice(['', *map(repr, DECODE_HANDLERS)])})"
    program = "\n".join(["import codecs", made, *chunks, "d.decode(b'', final=True)"])
    return [{"suite": "behaviour", "pythons": PYTHON3, "program": program}]


def terminal(rng: random.Random) -> list[Case]:
    name = rng.choice(SPELLINGS)
    lines = [
        "s",
        "print(s)",
        "print(t, s)",
        "print(s, 1, sep=t, end=t)",
        "[s, t]",
        "sys.stdout.encoding",
        "''.encode(t)",
    ]
    program = "\n".join(
        ["import sys", f"s = {awkward_text(rng)[:30]!a}", f"t = {text(rng)[-2:] + '!'!a}", *rng.sample(lines, 4)]
    )
    case = {"pythons": PYTHON3, "terminal": rng.choice(TERMINALS), "mode": rng.choice(["prompt", "prompt", "script"])}
    return [
        {"suite": "behaviour", **case, "program": program},
        {"suite": "lookup", **case, "program": f"'a'.encode({rng.choice([name, case['terminal'] or name])!r})"},
    ]


GROUPS = (codec, codec_memory, lookup, handlers, incremental, terminal)
