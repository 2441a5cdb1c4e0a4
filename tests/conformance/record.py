#!/usr/bin/env python3
"""Records what real CPython does with the cases on standard input, for core/tests/replay.rs."""

import itertools
import json
import sys
from concurrent.futures import ThreadPoolExecutor

import reference

KEPT = ("program", "source_hex", "platform", "terminal", "locale", "utf8", "files", "refusable")


def recording(case: dict) -> str:
    versions: dict[str, list[str]] = {}
    for request in reference.requests(case):
        versions.setdefault(json.dumps(reference.observe(case["suite"], request)), []).append(request["python"])
    observed = [{"pythons": pythons, "seen": json.loads(seen)} for seen, pythons in versions.items()]
    fields = {"id": case["id"], "suite": case["suite"], **{key: case[key] for key in KEPT if key in case}}
    return json.dumps({**fields, "mode": case.get("mode", "prompt"), "observed": observed}, separators=(",", ":"))


if __name__ == "__main__":
    cases = [json.loads(line) for line in sys.stdin]
    for request in itertools.chain(*map(reference.requests, cases)):
        reference.install(request)
    with ThreadPoolExecutor(3) as pool:
        print(*pool.map(recording, cases), sep="\n")
