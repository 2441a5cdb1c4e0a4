#!/usr/bin/env python3
"""Checks the product's call stacks, and its writer's fields, against gdb at every allocation and in the codecs."""

import itertools
import json
import os
import re
import struct
import subprocess
import sys
from dataclasses import dataclass
from typing import Any

import product
import reference
from check import Memory

VERSIONS = ["3.9", "3.15"]
TEXTS = ["我是一个自由开发者", "aé我😀"]
CALLS = [
    "b.decode()",
    "b.decode('utf-8', 'strict')",
    "str(b, 'utf-8')",
    "PyUnicode_FromString(b)",
    "s.encode()",
    "bad.decode('utf-8', 'replace')",
    "b.decode('ascii', 'backslashreplace')",
    "b.decode('latin-1')",
    "s.encode('cp936', 'replace')",
    "b.decode('gbk', 'replace')",
    "b.decode('cp1252', 'replace')",
    "s.encode('utf-16')",
    "s.strip(s[:1])",
    "b.lstrip(b[:1])",
    "s[1:]",
    "s + s",
    "s * 2",
    "s.join([s, s])",
    "'%s and %5s, %d' % (a, s, 1234)",
    "'{} and {:>12}, {}'.format(a, s, 1234)",
    "format(s, '*^20')",
    "b'%s and %5d' % (b, 1234)",
    "s.upper()",
    "s.replace(s[:1], a)",
    "s.center(40)",
    "b.replace(b[:1], b)",
    "b.replace(b[:2], b'')",
    "b.replace(b[:2], b'--')",
    "(f := io.StringIO(), f.write(a), f.write(s), f.getvalue())",
]
# These need not allocate, so gdb also stops on entering them, during the call beside each.
ENTRIES = {
    "_PyCodec_Lookup": "'汉'.encode('cp936')",
    "gbk_encode": "'汉'.encode('cp936')",
    "PyUnicode_FindChar": "'abc_00005.md5'.strip('.md5')",
}
STRING_CODE = re.compile(r"unicode|stringlib/|bytesobject|codecs|stringio|string_parser|parse_string")
PARSES_LITERAL = re.compile(r"_PyPegen_parse_?str")
PREPARE = "_PyUnicodeWriter_PrepareInternal"
WRITER_FIELDS: list[str] = ["kind", "maxchar", "size", "pos"]
# Runs each call under the recorder, whose hooks gdb stops in, then says which of its blocks were str or bytes.
DRIVER = """
import ctypes, sys
library, scope = ctypes.PyDLL(sys.argv[1]), {}
library.record.restype, library.record.argtypes = ctypes.py_object, [ctypes.py_object] * 2
exec(sys.argv[2], scope)
for call in sys.argv[3:]:
    code = compile(call, "<stdin>", "eval")
    eval(code, scope)
    library.record([code], scope)
    count = lambda name: ctypes.c_long.in_dll(library, name + "_count").value
    blocks = (ctypes.c_long * 3 * count("block")).in_dll(library, "blocks")
    events = (ctypes.c_long * 5 * count("event")).in_dll(library, "events")
    print("@kept", [[size, blocks[block][2]] for op, block, size, _, _ in events if op != 2], flush=True)
"""


@dataclass
class Allocation:
    size: int
    stack: list[str]
    writer: dict[str, int] | None
    """The writer's fields, if this is inside PREPARE and they can be read."""


def under_gdb(version: str, setup: str, calls: list[str]) -> str:
    python = [str(reference.interpreter(version)), "-c", DRIVER, str(reference.recorder()), setup, *calls]
    command = ["gdb", "-q", "-nx", "-batch", "-x", str(reference.HERE / "inside_gdb.py"), "--args", *python]
    environment = {
        "PATH": os.environ["PATH"],
        "LC_ALL": "C.UTF-8",
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONPATH": str(reference.HERE / "startup"),
        "REFERENCE_C_API": "1",
        "REFERENCE_ENTRIES": " ".join(ENTRIES),
    }
    return subprocess.run(command, env=environment, check=True, capture_output=True, text=True, timeout=300).stdout


def real(version: str, setup: str, calls: list[str]) -> list[list[Allocation]]:
    parts = re.split(r"^@kept (.*)", under_gdb(version, setup, calls), flags=re.M)
    return [allocations(output, json.loads(kept)) for output, kept in zip(parts[:-1:2], parts[1::2], strict=True)]


def allocations(output: str, kept: list[list[int]]) -> list[Allocation]:
    stops = [json.loads(line) for line in re.findall(r"^@stop (.*)", output, re.M)]
    return [
        Allocation(size, string_frames(stop["frames"]), stop["writer"])
        for stop, (size, kind) in zip(stops, kept, strict=True)
        if kind
    ]


def string_frames(frames: list[list[str]]) -> list[str]:
    """A function that the compiler split in two shows up twice."""
    return [name for name, _ in itertools.groupby(name for name, file in frames if STRING_CODE.search(file))]


def modelled(version: str, program: str, phase: str) -> list[Allocation]:
    """Like gdb's, these are only the `str` and `bytes` blocks."""
    memory, found, writers, writer, types = Memory(), [], [], None, {}
    for step in product.steps(version, program):
        for effect in step["effects"]:
            memory.apply(effect)
            if effect["op"] not in ("malloc", "place", "realloc"):
                continue
            kind = types[effect.get("to", effect["addr"])] = effect.get("type") or types[effect["addr"]]
            if kind == "unicode-writer":
                writers.append(effect["addr"])
            elif kind in ("str", "bytes") and effect["op"] != "place" and (step["line"], step["phase"]) == (3, phase):
                found.append(Allocation(effect["size"], step["stack"], writer if PREPARE in step["stack"] else None))
        if step["event"] == "call" and step["stack"][-1] == PREPARE:
            writer = dict(zip(WRITER_FIELDS, struct.unpack("<16xiIqq", memory.span(writers[-1], 40)), strict=True))
    return found


def is_subsequence(short: list[str], long: list[str]) -> bool:
    rest = iter(long)
    return all(name in rest for name in short)


def compare(theirs: list[Allocation], ours: list[Allocation]) -> str | None:
    if not theirs or [each.size for each in theirs] != [each.size for each in ours]:
        return f"sizes: gdb {[each.size for each in theirs]}, product {[each.size for each in ours]}"
    for their, our in zip(theirs, ours, strict=True):
        if not their.stack or not is_subsequence(their.stack, our.stack):
            return f"stack at {their.size} bytes:\n    gdb:     {their.stack}\n    product: {our.stack}"
        if their.writer is not None and their.writer != our.writer:
            return f"writer at {their.size} bytes: gdb {their.writer}, product {our.writer}"
    return None


def compare_entries(version: str, name: str) -> str | None:
    """The function must be entered equally often, and by the same way."""
    lines = re.findall(r"^@entry (.*)", under_gdb(version, "", [ENTRIES[name]]), re.M)
    stops = [(line, string_frames(frames)) for line, frames in map(json.loads, lines) if frames[-1][0] == name]
    # 3.9 hoists a later line of an inlined copy out of its loop, and gdb stops there even when no call is made.
    theirs = [stack for line, stack in stops if line == min(stops)[0]]
    calls = [step["stack"] for step in product.steps(version, ENTRIES[name]) if step["event"] == "call"]
    ours = [stack for stack in calls if stack[-1] == name]
    print(f"{version}: gdb entered {name} {len(theirs)} times, and the product {len(ours)}")
    agrees = len(theirs) == len(ours) > 0 and all(map(is_subsequence, theirs, ours))
    return None if agrees else f"\n    gdb:     {theirs}\n    product: {ours}"


def main() -> int:
    results: list[tuple[Any, str | None]] = [
        (pair, compare_entries(*pair)) for pair in itertools.product(VERSIONS, ENTRIES)
    ]
    seen: list[Allocation] = []
    for version, text in itertools.product(VERSIONS, TEXTS):
        setup = f"import io; a = 'hello'; s = {text!r}; b = s.encode()\nbad = b + b'\\xff'"
        *running, compiling = real(version, setup, [*CALLS, f"compile({repr(text)!r}, '', 'eval')"])
        for call, theirs in zip(CALLS, running, strict=True):
            results.append(((version, text, call), compare(theirs, modelled(version, f"{setup}\n{call}", "run"))))
            seen += theirs
        theirs = [each for each in compiling if any(map(PARSES_LITERAL.match, each.stack))]
        results.append(
            ((version, text, "literal"), compare(theirs, modelled(version, f"{setup}\n{text!r}", "compile")))
        )
        seen += theirs
    preparing = [each for each in seen if PREPARE in each.stack]
    readable = sum(each.writer is not None for each in preparing)
    print(f"{len(seen)} allocations; gdb read the writer at {readable} of {len(preparing)} calls of {PREPARE}")
    results.append(("writer", None if readable else "gdb could not read it anywhere"))
    return product.report([f"{case}: {problem}" for case, problem in results if problem], len(results))


if __name__ == "__main__":
    sys.exit(main())
