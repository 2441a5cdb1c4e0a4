#!/usr/bin/env python3
"""Checks whole object headers, which the memory suite leaves out, against the real bytes read through ctypes."""

import ast
import itertools
import struct
import sys

import product
import reference
from check import Memory
from samples import PYTHON3

TEXTS = ["'name_like1'", "'two words'", "'café'", "'你好'", "'a😀'", r"'a\tb'"]
SINGLETONS = ["s = ''", "s = b'\\xe9'.decode('latin-1')", "s = b''"]
PROGRAMS = [
    *(
        template.format(text)
        for text in TEXTS
        for template in [
            "s = {}",
            "s = {}.encode().decode('utf-8', 'strict')",
            "s = {}.encode()",
            "t = {0}\ns = {0}\nu = s, [s, s]",
            "s = {0}; t = {0}",
            "s = {}\nb = PyUnicode_AsUTF8(s)\ns",
        ]
    ),
    "s = b'two words'",
    "s = 'ab ' * 3",
    *SINGLETONS,
]
READ = "import ctypes as c; print((id(s), type(s).__name__, c.string_at(id(s), min(72, s.__sizeof__()))))"


def describe(version: str, address: int, kind: str, block: bytes, is_singleton: bool) -> dict[str, object]:
    """Every field, with each address and hash reduced to what is the same in every run."""
    count, length, hashed = struct.unpack_from("<Q8xqq", block)
    has_wstr = version in reference.HEADERS
    fields: dict[str, object] = {"length": length}
    # Until they became immortal, the singletons' counts and hashes depended on what the interpreter had done before.
    if not (is_singleton and has_wstr):
        fields |= {"count": count, "hashed": hashed != -1}
    if kind == "bytes":
        return fields
    header, fields["state"] = 48 if has_wstr else 40, block[32]
    if has_wstr:
        wstr = struct.unpack_from("<Q", block, 40)[0]
        fields["wstr"] = wstr and wstr - address
    if not block[32] & 0x40:
        utf8_length, utf8 = struct.unpack_from("<qQ", block, header)
        fields |= {"utf8_length": utf8_length, "utf8": utf8 != 0}
        if has_wstr:
            fields["wstr_length"] = struct.unpack_from("<q", block, 64)[0]
    return fields


def difference(version: str, program: str) -> str | None:
    printed = bytes.fromhex(reference.behaviour({"python": version, "program": f"{program}\n{READ}"})["stdout"])
    real_address, kind, block = ast.literal_eval(printed.decode().splitlines()[-1])
    memory, address = Memory(), 0
    for effect in (effect for step in product.steps(version, program) for effect in step["effects"]):
        memory.apply(effect)
        if effect["op"] == "bind" and effect["name"] == "s":
            address = effect["addr"]
    theirs = describe(version, real_address, kind, block, program in SINGLETONS)
    ours = describe(version, address, kind, bytes(memory.blocks[address]), program in SINGLETONS)
    return None if theirs == ours else f"{version} {program!r}\n    CPython: {theirs}\n    product: {ours}"


if __name__ == "__main__":
    results = list(itertools.starmap(difference, itertools.product(PYTHON3, PROGRAMS)))
    sys.exit(product.report([result for result in results if result], len(results)))
