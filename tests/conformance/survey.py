#!/usr/bin/env python3
"""Measures how much of CPython's own tests, or of its manual's examples, the product agrees with.

Both are read from an installed Python. What is right is what the reference interpreter does with each program.
"""

import argparse
import hashlib
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import manual
import product
import reference

FLOOR = 90
NEEDS_MORE = ("NameError", "ImportError", "ModuleNotFoundError", "FileNotFoundError", "EOFError", "SyntaxError")


def cached(inputs: object, work: Callable[[], Any]) -> Any:
    path = reference.CACHE / "survey" / hashlib.sha256(repr(inputs).encode()).hexdigest()[:20]
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=path.parent), "draft")
        draft.write_text(json.dumps(work()))
        draft.rename(path)
        draft.parent.rmdir()
    return json.loads(path.read_text())


def installed_tests(version: str) -> Path:
    """Those of that release, or else of the newest one before it. conda's builds have none."""
    homes = [Path.home() / ".pyenv/versions", Path("/usr")]
    for release in reversed(list(reference.RELEASES)[: list(reference.RELEASES).index(version) + 1]):
        for found in (
            *homes[0].glob(f"*/lib/python{release}/test/string_tests.py"),
            *homes[1].glob(f"lib/python{release}/test/string_tests.py"),
        ):
            return found.parent
    sys.exit("No installed Python has its tests. Name a Lib/test folder with --from.")


def assertions(version: str, folder: Path) -> list[dict]:
    script = reference.HERE / "assertions.py"
    command = [reference.interpreter(list(reference.RELEASES)[-1]), "-I", "-B", script, folder, version]
    return cached((command, script.read_text()), lambda: json.loads(subprocess.check_output(command)))


def in_batch(version: str, cases: list[dict], hash_seed: int) -> list[dict | None]:
    script = reference.HERE / "batch.py"
    orders = [
        (reference.statements(case["program"]), "single") if "mode" in case else ([case["program"]], "exec")
        for case in cases
    ]

    def work() -> list:
        environment = {"LC_ALL": "C.UTF-8", "PYTHONIOENCODING": "utf-8", "PYTHONHASHSEED": str(hash_seed)}
        with tempfile.TemporaryDirectory() as folder:
            command, asked = [reference.interpreter(version), "-B", "-c", script.read_text()], json.dumps(orders)
            lines = subprocess.check_output(command, input=asked, text=True, env=environment, cwd=folder).splitlines()
        return [json.loads(line) for line in lines]

    return cached((reference.RELEASES[version], orders, hash_seed, script.read_text()), work)


def with_answers(version: str, cases: list[dict]) -> list[dict]:
    """Those that stand by themselves, and do the same in every run."""
    runs = zip(cases, in_batch(version, cases, 1), in_batch(version, cases, 2), strict=True)
    return [
        {**case, "seen": seen}
        for case, seen, again in runs
        if seen and seen == again and not any(kind in NEEDS_MORE for kind, _ in seen["errors"])
    ]


def behaviour(answer: dict) -> dict:
    effects = [effect for step in answer["steps"] for effect in step["effects"]]
    return {
        "stdout": "".join(effect["hex"] for effect in effects if effect["op"] == "output"),
        "errors": [[effect["type"], effect["message"]] for effect in effects if effect["op"] == "raise"],
        "warnings": [[effect["type"], effect["message"]] for effect in effects if effect["op"] == "warn"],
    }


def judge(request: dict, seen: dict, answer: dict) -> tuple[str, str]:
    """The verdict, with its cause."""
    if "refused" in answer:
        return "refused", re.sub(r"^Line \d+, column \d+: ", "", answer["refused"]).split(". ")[0]
    if "steps" not in answer:
        return "wrong", f"    {answer}"
    # A batch is only nearly a run of its own, so a difference is put to an interpreter that does nothing else.
    if (ours := behaviour(answer)) == seen or ours == (seen := reference.behaviour(request)):
        return "agree", ""
    key = next(key for key in ours if ours[key] != seen[key])
    theirs, own = (bytes.fromhex(each[key]) if key == "stdout" else each[key] for each in (seen, ours))
    return "wrong", f"    CPython: {key} {theirs!s:.300}\n    product: {key} {own!s:.300}"


def report(results: list[tuple[dict, str, str]], show: int) -> None:
    causes, files = defaultdict(list), defaultdict(Counter)
    for case, verdict, cause in results:
        causes[verdict, cause].append(case)
        for name in (case["id"].split(":")[0], "~all"):
            files[name][verdict] += 1
    ranked = sorted(causes.items(), key=lambda each: -len(each[1]))
    for wanted in ("refused", "wrong"):
        for cause, cases in [(cause, cases) for (verdict, cause), cases in ranked if verdict == wanted][:show]:
            shortest = min(cases, key=lambda case: len(case["program"]))
            example = f"{shortest['id']} {shortest['program']!r:.300}"
            print(
                f"{len(cases):5} {wanted}: "
                + (f"{cause}\n        {example}" if wanted == "refused" else f"{example}\n{cause}")
            )
    for name, counts in sorted(files.items()):
        figures = "".join(f"{counts[verdict]:6} {verdict}" for verdict in ("agree", "refused", "wrong"))
        print(f"{name.lstrip('~'):28}{figures}{100 * counts['agree'] / counts.total():7.1f}%")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["tests", "manual"])
    parser.add_argument("--python", default="3.13", choices=reference.RELEASES)
    parser.add_argument("--from", dest="folder", type=Path, help="a Lib/test folder, or the manual's sources")
    parser.add_argument("--file", default="", help="only files whose names match this pattern")
    parser.add_argument("--grep", default="", help="only programs that match this pattern")
    parser.add_argument("--with-set-up", action="store_true", help="also assertions that need earlier statements")
    parser.add_argument("--product", default=product.COMMAND)
    parser.add_argument("--show", type=int, default=25, help="how many causes of each kind to print")
    options = parser.parse_args()

    version = options.python
    if options.what == "manual":
        found = manual.programs(version, options.folder)
    else:
        found = assertions(version, options.folder or installed_tests(version))
    cases = [
        case
        for case in with_answers(version, found)
        if re.search(options.file, case["id"]) and re.search(options.grep, case["program"])
        if options.with_set_up or case.get("is_alone", True)
    ]
    requests = [{"python": version, "mode": case.get("mode", "script"), "program": case["program"]} for case in cases]
    answers = map(json.loads, product.answers(requests, options.product))
    results = [
        (case, *judge(request, case["seen"], answer))
        for case, request, answer in zip(cases, requests, answers, strict=True)
    ]
    report(results, options.show)
    verdicts = Counter(verdict for _, verdict, _ in results)
    return 1 if not results or verdicts["wrong"] or 100 * verdicts["agree"] < FLOOR * len(results) else 0


if __name__ == "__main__":
    sys.exit(main())
