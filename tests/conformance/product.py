"""Asks the product for traces."""

import json
import os
import shlex
import subprocess
from pathlib import Path
from typing import Any

CORE = Path(__file__).resolve().parents[2] / "core"
COMMAND = f"{os.environ.get('STRSCOPE', 'target/release/strscope')} trace --jsonl"


def answers(requests: list[dict[str, Any]], command: str = COMMAND) -> list[bytes]:
    """One line of JSON for each request. If one stops the product, it is started again for the rest."""
    lines: list[bytes] = []
    while len(lines) < len(requests):
        asked = "".join(json.dumps(request) + "\n" for request in requests[len(lines) :]).encode()
        ended = subprocess.run(shlex.split(command), input=asked, capture_output=True, check=False)
        lines += ended.stdout.split(b"\n")[:-1]
        if len(lines) < len(requests):
            lines.append(json.dumps({"stopped": " ".join(ended.stderr.decode(errors="replace").split())}).encode())
    return lines


def steps(version: str, program: str) -> list[dict[str, Any]]:
    return json.loads(answers([{"python": version, "program": program}])[0])["steps"]


def report(failures: list[str], total: int) -> int:
    """Prints the verdict, and returns the exit status."""
    for failure in failures:
        print(failure)
    print(f"{total - len(failures)} passed, {len(failures)} failed")
    return 1 if failures or not total else 0
