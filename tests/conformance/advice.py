#!/usr/bin/env python3
"""Checks the advice on tracebacks by following it.

Each program fails on a real interpreter, its traceback is diagnosed, the fix is applied, and it must then succeed with
its data whole. Every message in advice.ftl must be said of at least one program that passes. advice_texts.py does the
same for the fixes of garbled text and of files.
"""

import argparse
import dataclasses
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import advice_texts
import product
from advice_fixes import Misfit, applied
from advice_mixing import MIXING
from advice_programs import CASES, Case
from reference import interpreter

COMMAND = f"{shlex.split(product.COMMAND)[0]} diagnose --json"
MESSAGE = re.compile(r"^diagnosis-([\w-]+) = (.*(?:\n +\..*)*)", re.MULTILINE)


def make_locale(folder: Path, encoding: str) -> None:
    """A locale with little but an encoding, which stands in for Windows and its code page."""
    ascii_rows = "".join(f"<U{code:04X}> /x{code:02x}\n" for code in range(128))
    charmap, source = folder / "charmap", folder / "source"
    header = f"<code_set_name> {encoding}\n<escape_char> /\n<mb_cur_min> 1\n<mb_cur_max> 2\n"
    charmap.write_text(f"{header}CHARMAP\n{ascii_rows}END CHARMAP\n")
    source.write_text("LC_CTYPE\nEND LC_CTYPE\n")
    # It warns of all that is left out, and so its status says nothing.
    subprocess.run(["localedef", "-c", "-f", charmap, "-i", source, folder / encoding], capture_output=True)
    if not (folder / encoding / "LC_CTYPE").exists():
        sys.exit(f"localedef could not make a locale for {encoding}")


@dataclasses.dataclass
class Run:
    has_failed: bool
    stdout: bytes
    stderr: str
    files: dict[str, bytes]


def run(case: Case, version: str, locales: Path) -> Run:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for path, content in {**case.files, case.script: case.program.encode(case.saved_as)}.items():
            (folder / path).parent.mkdir(exist_ok=True)
            (folder / path).write_bytes(content)
        locale = {"LOCPATH": str(locales), "LC_CTYPE": case.locale} if case.locale else {"LC_CTYPE": "C.UTF-8"}
        environment = {"PYTHONPATH": str(folder / "site-packages"), "FORCE_COLOR": "1", **locale, **case.environment}
        command = [interpreter(version), "-B", "-s", case.script]
        done = subprocess.run(command, input=case.stdin, cwd=folder, env=environment, capture_output=True, timeout=60)
        files = {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    del files[case.script]
    stderr = done.stderr.decode(case.locale or "utf-8", "replace")
    # A log handler or a thread reports its error, and the program goes on.
    return Run(done.returncode != 0 or "Traceback" in stderr, done.stdout, stderr, files)


def words(diagnosis: dict[str, Any]) -> str:
    messages = [diagnosis["headline"], *diagnosis["notes"]]
    return "\n".join(["".join(text for text, _ in message) for message in messages] + [diagnosis["fix"] or ""])


def patterns(language: str) -> dict[str, list[str]]:
    """For each message, what it and each of its attributes look like once they are filled in."""

    def pattern(template: str) -> str:
        return ".*".join(map(re.escape, re.split(r"\{ \$\w+ \}", re.sub(r"\*\*|`", "", template))))

    files = sorted((product.CORE / "trace/locales" / language).glob("*/advice.ftl"))
    catalogue = "".join(file.read_text(encoding="utf-8") for file in files)
    return {key: list(map(pattern, re.split(r"\n +\.\w+ = ", text))) for key, text in MESSAGE.findall(catalogue)}


def follow(case: Case, version: str, command: str, locales: Path) -> set[str]:
    """The messages that were said. It raises `Misfit` if following them does not mend the program."""
    before = run(case, version, locales)
    if not before.has_failed:
        raise Misfit("the program does not fail")
    paste = case.pasted(before.stderr)
    asking = [*shlex.split(command), "--lang", case.language]
    diagnosis = json.loads(subprocess.run(asking, input=paste.encode(), capture_output=True, check=True).stdout)
    said = words(diagnosis)
    try:
        after = run(applied(case, diagnosis), version, locales)
        if after.has_failed:
            raise Misfit(f"it still fails:\n{after.stderr}")
        if (after.stdout, after.files) != (case.prints, {**case.files, **case.leaves}):
            raise Misfit(f"it prints {after.stdout} and leaves {after.files}")
        if case.warns not in said or "⟨" in said:
            raise Misfit(f"the advice lacks {case.warns or 'a message'}")
    except Misfit as misfit:
        raise Misfit(f"{misfit}\n--- paste\n{paste}\n--- advice\n{said}\n") from None
    return {key for key, parts in patterns(case.language).items() if all(re.search(part, said) for part in parts)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", default=COMMAND)
    command = parser.parse_args().command
    trials = [(case, version) for case in CASES + MIXING for version in case.pythons]
    for version in {version for _, version in trials}:
        interpreter(version)  # installed here, and not by several threads at once
    failures, covered = [], set()
    with tempfile.TemporaryDirectory() as locales, ThreadPoolExecutor(os.cpu_count()) as pool:
        for encoding in {case.locale for case in CASES if case.locale}:
            make_locale(Path(locales), encoding)
        results = [pool.submit(follow, case, version, command, Path(locales)) for case, version in trials]
        for (case, version), result in zip(trials, results, strict=True):
            try:
                covered |= result.result()
            except Misfit as misfit:
                failures.append(f"FAIL {case.name} on {version}: {misfit}")
        for misfits in pool.map(lambda problem: advice_texts.follow(problem, command), advice_texts.PROBLEMS):
            failures += misfits
    messages = patterns("en")
    failures += [f"FAIL no program is mended by diagnosis-{key}" for key in messages if key not in covered]
    return product.report(failures, len(trials) + len(messages) + len(advice_texts.PROBLEMS))


if __name__ == "__main__":
    sys.exit(main())
