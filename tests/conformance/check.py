#!/usr/bin/env python3
"""Compares the product's traces with real CPython. docs/testing.md says what must be equal."""

import argparse
import bisect
import itertools
import json
import re
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import product
import reference

USUAL_FLOOR = 50


class Mismatch(Exception):
    pass


class Memory:
    """The trace's memory, rebuilt from its effects alone."""

    def __init__(self) -> None:
        self.blocks: dict[int, bytearray] = {}
        self.starts: list[int] = []

    def claim(self, address: int, content: bytearray) -> None:
        index = bisect.bisect_left(self.starts, address)
        neighbours = self.starts[max(index - 1, 0) : index + 1]
        if any(start < address + len(content) and address < start + len(self.blocks[start]) for start in neighbours):
            raise Mismatch(f"the block at {address:#x} overlaps a live one")
        self.starts.insert(index, address)
        self.blocks[address] = content

    def release(self, address: int) -> bytearray:
        if address not in self.blocks:
            raise Mismatch(f"no live block at {address:#x}")
        del self.starts[bisect.bisect_left(self.starts, address)]
        return self.blocks.pop(address)

    def span(self, address: int, size: int) -> memoryview:
        index = bisect.bisect_right(self.starts, address)
        start = self.starts[index - 1] if index else None
        if start is None or address + size > start + len(self.blocks[start]):
            raise Mismatch(f"the {size} bytes at {address:#x} are outside every live block")
        return memoryview(self.blocks[start])[address - start : address - start + size]

    def write(self, address: int, data: bytes) -> None:
        self.span(address, len(data))[:] = data

    def apply(self, effect: dict) -> None:
        match effect["op"]:
            case "malloc" | "place":
                self.claim(effect["addr"], bytearray(b"\xcd" * effect["size"]))
            case "realloc":
                self.claim(effect["to"], self.release(effect["addr"])[: effect["size"]].ljust(effect["size"], b"\xcd"))
            case "free":
                self.release(effect["addr"])
            case "write":
                self.write(effect["addr"], bytes.fromhex(effect["hex"]) * effect.get("times", 1))
            case "copy":
                self.write(effect["to"], bytes(self.span(effect["addr"], effect["size"])))


def observe(suite: str, request: dict, trace: dict) -> dict:
    """What the trace claims, in the shape of reference.observe."""
    if "steps" not in trace or "refused" in trace:
        raise Mismatch(f"no trace: {json.dumps(trace, ensure_ascii=False)[:160]}")
    program = request.get("program", "")
    last_statement = program.count("\n") + 1 - reference.statements(program)[-1].count("\n")
    memory, live, count = Memory(), {}, 0
    has_begun = False
    seen = {
        "stdout": "",
        "errors": [],
        "warnings": [],
        "allocations": [],
        "buffers": [],
        "image": None,
        "searches": set(),
        "imports": set(),
    }
    for step in trace["steps"]:
        for name in step["stack"]:
            if (
                re.fullmatch(r"\w+", name)
                and not name.isupper()
                and not reference.has_function(request["python"], name, reference.is_windows(request))
            ):
                raise Mismatch(f"CPython {request['python']} has no C function {name}")
        # What the last statement calls is on earlier lines. A script is compiled whole, before any of it runs.
        is_running = step["phase"] == "run"
        has_begun |= step["line"] >= last_statement and (is_running or request.get("mode") != "script")
        watched = has_begun and is_running
        for effect in step["effects"]:
            op, address = effect["op"], effect.get("addr")
            if (
                watched
                and op in ("realloc", "free")
                and address in live
                and live[address][1] == "str"
                and suite == "memory"
            ):
                seen["buffers"].append(
                    reference.describe(request["python"], "str", bytes(memory.blocks[address]))["data"]
                )
            if op in ("malloc", "realloc") and not step["stack"]:
                raise Mismatch(f"a {op} on line {step['line']} has no call stack")
            memory.apply(effect)
            if op == "output":
                seen["stdout"] += effect["hex"]
            elif op == "raise":
                seen["errors"].append([effect["type"], effect["message"]])
            elif op == "warn":
                seen["warnings"].append([effect["type"], effect["message"]])
            elif not watched:
                continue
            elif op == "search":
                seen["searches"].add(effect["name"])
            elif op == "import":
                seen["imports"].add(effect["module"])
            elif op == "malloc" and effect["type"] in ("str", "bytes"):
                live[address] = (count, effect["type"])
                seen["allocations"].append(["malloc", count, effect["type"], effect["size"]])
                count += 1
            elif op == "realloc" and address in live:
                live[effect["to"]] = live.pop(address)
                seen["allocations"].append(["realloc", live[effect["to"]][0], effect["size"], effect["to"] != address])
            elif op == "free" and address in live:
                seen["allocations"].append(["free", live.pop(address)[0]])
            elif op == "result" and address in live and suite == "memory":
                seen["image"] = reference.describe(request["python"], live[address][1], bytes(memory.blocks[address]))
    seen["allocations"] = reference.predictable(seen["allocations"])
    seen["searches"] = sorted(seen["searches"])
    seen["imports"] = sorted(name for name in seen["imports"] if name.startswith("encodings."))
    return seen


def difference(job: tuple) -> str | None:
    case, request, line = job
    try:
        expected = reference.observe(case["suite"], request)
    except (TimeoutError, EOFError) as problem:
        return f"CPython did not finish: {problem}"
    try:
        actual = observe(case["suite"], request, json.loads(line))
    except (Mismatch, KeyError, TypeError, ValueError) as problem:
        return f"{type(problem).__name__}: {problem}"
    for key, value in expected.items():
        if actual[key] != value:
            show = bytes.fromhex if key == "stdout" else lambda same: same
            return f"{key}\n    CPython: {show(value)}\n    product: {show(actual[key])}"
    return None


def percentage(text: str) -> int:
    if not 0 < int(text) <= 100:
        raise argparse.ArgumentTypeError("a floor is from 1 to 100")
    return int(text)


def is_excused(case: dict, request: dict, trace: bytes, floor: int | None) -> bool:
    """Whether the product refuses, and may. A written case names the releases on which it may."""
    return (floor is not None or request["python"] in case.get("refusable", [])) and "refused" in json.loads(trace)


def meets_floor(cases: list[dict], excused: list[bool], floor: int) -> bool:
    """Says how much of each generator group was answered, and whether all have enough."""
    groups = [re.sub(r"(-\d+)+$", "", case["id"]) for case in cases]
    totals, refused = Counter(groups), Counter(itertools.compress(groups, excused))
    shares = {group: 100 * (total - refused[group]) // total for group, total in totals.items()}
    for group, share in shares.items():
        print(f"{group}: {share}% answered" + f", below the floor of {floor}%" * (share < floor))
    return all(share >= floor for share in shares.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="+", type=argparse.FileType(encoding="utf-8"), help="case files, or -")
    parser.add_argument("--product", default=product.COMMAND)
    parser.add_argument("--python", help="only these versions, such as 3.9,3.15")
    parser.add_argument("--show", type=int, default=10, help="how many mismatches to print")
    parser.add_argument(
        "--refusals-pass",
        type=percentage,
        nargs="?",
        const=USUAL_FLOOR,
        metavar="FLOOR",
        help=f"compare only what the product answers, which must be FLOOR%% of each group (default: {USUAL_FLOOR})",
    )
    options = parser.parse_args()

    cases = [json.loads(line) for file in options.cases for line in file if line.strip()]
    pairs = [
        (case, request)
        for case in cases
        for request in reference.requests(case)
        if not options.python or request["python"] in options.python.split(",")
    ]
    for _, request in pairs:
        reference.install(request)

    traces = product.answers([request for _, request in pairs], options.product)
    floor, asked = options.refusals_pass, [(*pair, trace) for pair, trace in zip(pairs, traces, strict=True)]
    excused = [is_excused(*job, floor) for job in asked]
    has_enough = floor is None or meets_floor([case for case, _ in pairs], excused, floor)
    jobs = [job for job, is_left_out in zip(asked, excused, strict=True) if not is_left_out]
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(difference, jobs))

    failures = [(case, request, result) for (case, request, _), result in zip(jobs, results, strict=True) if result]
    for case, request, result in failures[: options.show]:
        print(f"{case['id']} [{case['suite']}] {json.dumps(request, ensure_ascii=False)[:400]}\n  {result}")
    if failures:
        print("failed by version:", dict(sorted(Counter(request["python"] for _, request, _ in failures).items())))
    print(f"{len(jobs) - len(failures)} passed, {len(failures)} failed, {sum(excused)} refused")
    return 1 if failures or not jobs or not has_enough else 0


if __name__ == "__main__":
    sys.exit(main())
