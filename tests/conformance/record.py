#!/usr/bin/env python3
"""Records what real CPython does with the cases on standard input, for core/tests/replay.rs."""

import json
import sys

import reference

if __name__ == "__main__":
    for line in sys.stdin:
        case = json.loads(line)
        versions: dict[str, list[str]] = {}
        for request in reference.requests(case):
            versions.setdefault(json.dumps(reference.observe(case["suite"], request)), []).append(request["python"])
        observed = [{"pythons": pythons, "seen": json.loads(seen)} for seen, pythons in versions.items()]
        fields = {
            "id": case["id"],
            "suite": case["suite"],
            **{
                key: case[key]
                for key in ("program", "source_hex", "platform", "terminal", "locale", "utf8", "files", "refusable")
                if key in case
            },
            "mode": case.get("mode", "prompt"),
        }
        print(json.dumps({**fields, "observed": observed}, separators=(",", ":")))
