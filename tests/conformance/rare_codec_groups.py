"""Generator groups for the codecs that have a state or look ahead, the transforms, and a program's own codecs."""

import random

from samples import DECODE_HANDLERS, ENCODE_HANDLERS, PYTHON2_HANDLERS, PYTHON3, PYTHONS, Case, text

ISO2022 = [f"iso2022_{name}" for name in ["jp", "jp_1", "jp_2", "jp_2004", "jp_3", "jp_ext", "kr"]]
LOOKING_AHEAD = ["big5hkscs", "euc_jis_2004", "euc_jisx0213", "shift_jis_2004", "shift_jisx0213"]
STATEFUL = [*ISO2022, *LOOKING_AHEAD, "utf-7", "utf-7", "hz", "johab"]
PIECES = [*"a1 \n+-~\\é¥ω語会한똠汉ｱ€—丂俱𠀋𠮟𧉧😀\ud800", "か", "か゚", "Ê", "Ê̄", "˥˩", "æ̀", "゚", "Re: "]
DAMAGE = [
    b"\x1b",
    b"\x1b$",
    b"\x1b$B",
    b"\x1b(B",
    b"\x1b(J",
    b"\x1b$(Q",
    b"\x1b$)C",
    b"\x1b.A\x1bNi",
    b"\x1b[0m",
    b"\x1b(Z",
]
DAMAGE += [b"\x0e", b"\x0f", b"\n", b"+", b"+A", b"-", b"~{", b"\x80", b"\x8f", b"\xa4", b"\x88", b"\xff", b"!"]
LABELS = [
    "example",
    "Bücher",
    "straße",
    "例え",
    "中国",
    "пример",
    "ＡＢ",
    "مثال",
    "אa",
    "a\xadb",
    "a b\u2028",
    "",
    "xn--é",
    "é" * 60,
    "x" * 64,
    "😀",
    "cafe\u0301",
]


def mixed(rng: random.Random) -> str:
    return "".join(rng.choices(PIECES, k=rng.randint(0, 7)))


def broken(rng: random.Random, data: bytes) -> bytes:
    for _ in range(rng.choice([0, 1, 1, 2])):
        at = rng.randint(0, len(data))
        data = data[:at] + rng.choice([*DAMAGE, rng.randbytes(1), b""]) + data[at + rng.choice([0, 1, 9]) :]
    return data


def case(lines: list[str], pythons: list[str]) -> Case:
    return {"suite": "behaviour", "pythons": pythons, "program": "\n".join(["import codecs, io", *lines])}


def stateful(rng: random.Random) -> list[Case]:
    """Every handler, on text that the codec may lack and on bytes that are damaged."""
    name, value = rng.choice(STATEFUL), mixed(rng)
    data = broken(rng, mixed(rng).encode(name, "ignore"))

    def calls(encoding: list[str], decoding: list[str]) -> list[str]:
        return [f"u{value!a}.encode({name!r}, {handler!r})" for handler in encoding] + [
            f"{data!r}.decode({name!r}, {handler!r})" for handler in decoding
        ]

    return [
        case(calls([*ENCODE_HANDLERS, "namereplace"], DECODE_HANDLERS), PYTHON3),
        case(calls(PYTHON2_HANDLERS, PYTHON2_HANDLERS), ["2.7"]),
    ]


def stateful_memory(rng: random.Random) -> list[Case]:
    name, handler = rng.choice(STATEFUL), rng.choice(PYTHON2_HANDLERS)
    value = mixed(rng) * rng.choice([1, 1, 9])
    value, method = (value, "encode") if rng.random() < 0.5 else (broken(rng, value.encode(name, "ignore")), "decode")
    call = f"v.{method}({name!r}, {handler!r})"
    return [{"suite": "memory", "pythons": PYTHON3, "program": f"v = {value!a}\nw = {call}\n{call}"}]


def stateful_streams(rng: random.Random) -> list[Case]:
    name, handler = rng.choice(STATEFUL), rng.choice(PYTHON2_HANDLERS)
    whole = mixed(rng) + mixed(rng)
    data = broken(rng, whole.encode(name, "ignore"))
    (one, two), cut = sorted(rng.choices(range(len(whole) + 1), k=2)), rng.randint(0, len(data))
    parts = [f"u{part!a}" for part in (whole[:one], whole[one:two], whole[two:])]
    lines = [
        f"e = codecs.getincrementalencoder({name!r})({handler!r})",
        *(f"e.encode({part})" for part in parts),
        rng.choice(["e.encode(u'', True)", "e.encode(u'a', final=True)", "e.reset()"]),
        f"e.encode({parts[0]}, True)",
        f"d = codecs.getincrementaldecoder({name!r})({handler!r})",
        f"d.decode({data[:cut]!r})",
        f"d.decode({data[cut:]!r}, True)",
        f"list(codecs.iterencode([{', '.join(parts)}], {name!r}, 'replace'))",
        f"with io.open('a', 'w', encoding={name!r}, errors='replace') as f: "
        f"n = f.write({parts[0]}); n = f.write({parts[1]})",
        f"with io.open('a', 'a', encoding={name!r}, errors='replace') as f: n = f.write({parts[2]})",
        "io.open('a', 'rb').read()",
        f"io.open('a', encoding={name!r}, errors='replace').read()",
    ]
    return [case(lines, PYTHONS)]


def domains(rng: random.Random) -> list[Case]:
    name = rng.choice([".", ".", "。"]).join(rng.choices([*LABELS, text(rng)], k=rng.randint(1, 3)))
    label = rng.choice([*LABELS, text(rng)])
    spelled = label.encode("punycode")
    at = rng.randint(0, len(spelled))
    spelled = rng.choice(
        [spelled, spelled, spelled.upper(), spelled[:at], spelled[:at] + rng.choice([b"9", b"!", b"-"]) + spelled[at:]]
    )
    lines = [
        f"u{name!a}.encode('idna')",
        f"u{label!a}.encode('punycode')",
        f"{spelled!r}.decode('punycode', {rng.choice(PYTHON2_HANDLERS)!r})",
        f"{b'www.xn--' + spelled + rng.choice([b'', b'.', b'.com'])!r}.decode('idna')",
        rng.choice([f"u{name!a}.encode('idna', 'ignore')", f"{name.encode()!r}.decode('idna')"]),
    ]
    return [case(lines, PYTHONS)]


def transforms(rng: random.Random) -> list[Case]:
    name = rng.choice(["hex", "base64", "quopri", "uu"])
    data = (text(rng) + rng.choice(["", " ", "=\n", "\t\n.", "\r\n"])).encode() * rng.choice([1, 1, 5])
    lines = [
        f"b = codecs.encode({data!r}, {name!r})",
        "b",
        f"codecs.decode(b, {name!r})",
        f"codecs.lookup({name!r}).encode({data!r})",
        f"codecs.getincrementaldecoder({name!r})().decode(b)",
        f"b.decode({name!r})",
        f"codecs.encode({''.join(rng.choices('azAZmn 1!', k=5))!r}, 'rot13')",
        f"codecs.decode({text(rng).encode('ascii', 'ignore').decode()!r}, 'rot_13')",
    ]
    escaping = [f"s = {data!r}.encode('string_escape')", "s", "s.decode('string_escape')"]
    return [case(lines, PYTHONS), case(escaping, ["2.7"])]


def own_codecs(rng: random.Random) -> list[Case]:
    encoded = rng.choice(["s[::-1].encode(), len(s)"] * 4 + ["s, 1", "b'a'", "s.encode('ascii'), 1"])
    decoded = rng.choice(
        [
            "bytes(b).decode()[::-1], len(b)",
            "str(b, 'latin-1'), 1",
            "b.tobytes(), 1",
            "codecs.utf_8_decode(b[1:], errors)",
            "''.join(map(chr, b)), 0",
            "None",
        ]
    )
    found = rng.choice(
        ["codecs.CodecInfo(enc, dec, name='mine')"] * 3 + ["codecs.lookup('gbk')", "enc, dec, None, None", "1", "None"]
    )
    name, value = rng.choice(["mine", "My-Codec", "my codec", "latin-1", "other"]), text(rng) + "!"
    uses = [
        f"{value!a}.encode({name!r})",
        f"{value.encode()!r}.decode({name!r}, 'replace')",
        f"codecs.encode({value!a}, {name!r}, 'ignore')",
        f"codecs.decode({value.encode()!r}[:1], 'MINE')" if "tobytes" not in decoded else "pass",
        "codecs.lookup('mine') is codecs.lookup('Mine')",
        "len(codecs.lookup('mine'))",
    ]
    lines = [
        f"def enc(s, errors='strict'): print(errors); return {encoded}",
        f"def dec(b, errors='strict'): print(type(b).__name__); return {decoded}",
        f"def find(name):\n    print(name)\n    if name.startswith('m'): return {found}",
        "codecs.register(find)",
        *rng.choices(uses, k=5),
    ]
    if rng.random() < 0.3:
        return [case([*lines, "codecs.unregister(find)", *uses[:2]], PYTHON3[1:])]
    return [case(lines, PYTHON3)]


GROUPS = [stateful, stateful_memory, stateful_streams, domains, transforms, own_codecs]
