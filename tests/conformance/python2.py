#!/usr/bin/env python3
"""Checks 2.7's objects against their real bytes, read through ctypes, and its printing against gdb's call stacks."""

import ast
import itertools
import json
import os
import re
import struct
import subprocess
import sys
import tempfile

import product
import reference
from check import Memory
from stacks import is_subsequence

TEXTS = ["name_like1", "two words", "café", "你好", "a😀", r"a\tb"]
TEMPLATES = [
    "s = '{}'",
    "s = u'{}'",
    "s = '{}'.decode('utf-8')",
    "s = u'{}'.encode('utf-8')",
    "s = u'{}'.encode('gb18030')",
    "s = u'{}'.encode('utf-16').decode('utf-16')",
    "s = '{}'.decode('ascii', 'replace')",
    "s = repr(u'{}')",
    "t = u'{}'\ns = t + 'x'\nu = s, [s, s]",
    "t = ' {} '\ns = t.strip()",
    "t = u' {} '\ns = t.strip()",
    "t = u'{}'\ns = (t * 3)[1:]",
    "s = '{0}'; t = '{0}'",
    "t = '{}'\ns = intern(t + t)",
]
# Passing a unicode where C wants bytes leaves its default encoding cached in `defenc`.
PROGRAMS = [*(template.format(text) for text in TEXTS for template in TEMPLATES), "s = u'utf-8'\nt = 'ab'.decode(s)"]
READ = (
    "import ctypes as c; wide = type(s) is unicode; head = c.string_at(id(s), 48 if wide else 37 + len(s)); "
    "print repr((wide, head.encode('hex'), "
    "c.string_at(c.c_long.from_address(id(s) + 24).value, 4 * len(s) + 4).encode('hex') if wide else ''))"
)

SETUP = ["a = '汉'", "b = u'汉'"]
PRINTING = ["a", "b", "print a", "print b"]
ENTRIES = "sys_displayhook PyFile_WriteObject internal_print string_print unicode_repr _PyCodec_Lookup gbk_encode"
EVALUATOR = "PyEval_EvalFrameEx"
# How any Python callable is called, which the model leaves out.
CALLING = {"PyEval_CallObjectWithKeywords", "PyObject_Call", "PyCFunction_Call"}


def describe(is_unicode: bool, header: bytes, buffer: bytes) -> dict[str, object]:
    """Every field, with each address and hash reduced to what is the same in every run."""
    if is_unicode:
        count, length, hashed, encoded = struct.unpack("<Q8xq8xqQ", header)
        return {"count": count, "length": length, "hashed": hashed != -1, "defenc": encoded != 0, "data": buffer.hex()}
    count, length, hashed, state = struct.unpack_from("<Q8xqqi", header)
    return {"count": count, "length": length, "hashed": hashed != -1, "state": state, "data": header[36:].hex()}


def compare_object(program: str) -> str | None:
    printed = bytes.fromhex(reference.behaviour({"python": "2.7", "program": f"{program}\n{READ}"})["stdout"])
    is_unicode, header, buffer = ast.literal_eval(printed.decode().splitlines()[-1])
    theirs = describe(is_unicode, bytes.fromhex(header), bytes.fromhex(buffer))
    memory, address = Memory(), 0
    for effect in (effect for step in product.steps("2.7", program) for effect in step["effects"]):
        memory.apply(effect)
        if effect["op"] == "bind" and effect["name"] == "s":
            address = effect["addr"]
    block = bytes(memory.blocks[address])
    ours = describe(is_unicode, block, bytes(memory.blocks.get(struct.unpack_from("<Q", block, 24)[0], b"")))
    return None if theirs == ours else f"{program!r}\n    CPython: {theirs}\n    product: {ours}"


def real_stacks() -> list[list[list[str]]]:
    """For each line of PRINTING, the stack at each entry, from the evaluator inwards."""
    lines = ["import os", *SETUP, *itertools.chain(*(["n = os.getppid()", line] for line in PRINTING))]
    with tempfile.NamedTemporaryFile() as typed:
        typed.write("\n".join([*lines, "n = os.getppid()\n"]).encode("cp936"))
        typed.flush()
        environment = {"PATH": os.environ["PATH"], "PYTHONIOENCODING": "cp936", "PYTHONDONTWRITEBYTECODE": "1"}
        environment |= {"REFERENCE_ENTRIES": ENTRIES, "REFERENCE_TYPED": typed.name}
        command = ["gdb", "-q", "-nx", "-batch", "-x", reference.HERE / "python2_gdb.py", reference.interpreter("2.7")]
        output = subprocess.run(command, env=environment, check=True, capture_output=True, timeout=300).stdout
    found: list[list[list[str]]] = [[]]
    for frames in map(json.loads, re.findall(rb"^@entry (.*)", output, re.M)):
        names = [re.sub(r"\..*|(?<=Unicode)UCS4", "", name) for name in frames]
        if names[-1].endswith("getppid"):
            found.append([])
        elif names.count(EVALUATOR) == 1:
            found[-1].append([name for name in names[names.index(EVALUATOR) :] if name not in CALLING])
    return found[1:-1]


def compare_stacks() -> list[str | None]:
    request = {"python": "2.7", "terminal": "cp936", "program": "\n".join(SETUP + PRINTING)}
    calls = [step for step in json.loads(product.answers([request])[0])["steps"] if step["event"] == "call"]
    results = []
    for number, (line, theirs) in enumerate(zip(PRINTING, real_stacks(), strict=True), len(SETUP) + 1):
        stacks = [step["stack"] for step in calls if step["line"] == number]
        ours = [stack for stack in stacks if stack[0] == EVALUATOR and stack[-1] in ENTRIES.split()]
        print(f"{line}: gdb entered {' '.join(stack[-1] for stack in theirs)}")
        agrees = len(theirs) == len(ours) > 0 and all(map(is_subsequence, theirs, ours))
        results.append(None if agrees else f"{line}\n    gdb:     {theirs}\n    product: {ours}")
    return results


if __name__ == "__main__":
    outcomes = [*map(compare_object, PROGRAMS), *compare_stacks()]
    sys.exit(product.report([outcome for outcome in outcomes if outcome], len(outcomes)))
