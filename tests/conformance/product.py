"""Asks the product for traces."""

import json
import shlex
import subprocess
from pathlib import Path
from typing import Any

CORE = Path(__file__).resolve().parents[2] / "core"
COMMAND = "target/release/strscope trace --jsonl"


def answers(requests: list[dict[str, Any]], command: str = COMMAND) -> list[bytes]:
    """One line of JSON for each request."""
    asked = "".join(json.dumps(request) + "\n" for request in requests).encode()
    lines = subprocess.run(shlex.split(command), input=asked, stdout=subprocess.PIPE, check=False).stdout.splitlines()
    return lines + [b'{"product": "stopped before this request"}'] * (len(requests) - len(lines))


def steps(version: str, program: str) -> list[dict[str, Any]]:
    return json.loads(answers([{"python": version, "program": program}])[0])["steps"]


def report(failures: list[str], total: int) -> int:
    """Prints the verdict, and returns the exit status."""
    for failure in failures:
        print(failure)
    print(f"{total - len(failures)} passed, {len(failures)} failed")
    return 1 if failures or not total else 0
