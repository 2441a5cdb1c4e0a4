"""Real Windows builds of CPython, run under Wine. Each ANSI code page has a machine of its own."""

import atexit
import functools
import hashlib
import os
import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import console

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "strscope"
RELEASES = {"3.9": "3.9.23", "3.14": "3.14.6"}
# Wine takes its code pages from the locale.
LOCALES = {"cp1252": "en_US", "cp936": "zh_CN", "cp932": "ja_JP", "cp1251": "ru_RU"}
# What Wine's console adds to draw on a terminal: hiding the cursor, and clearing the rest of a line.
DRAWING = re.compile(rb"\x1b\[(\?25[hl]|K)")
STARTING = threading.Lock()


@functools.cache
def folder(version: str) -> Path:
    prefix = CACHE / "windows/pythons" / RELEASES[version]
    if not (prefix / "python.exe").exists():
        command = ["micromamba", "create", "-y", "-q", "--platform", "win-64", "-p", prefix, "-c", "conda-forge"]
        subprocess.run([*command, f"python={RELEASES[version]}"], check=True, stdout=sys.stderr)
    shutil.rmtree(prefix / "lib", ignore_errors=True)  # it hides `Lib`
    for extra in prefix.glob("Lib/site-packages/*.pth"):
        extra.unlink()
    return prefix


def command(version: str) -> list[str]:
    return [shutil.which("wine") or "wine", str(folder(version) / "python.exe")]


@functools.cache
def started(code_page: str) -> dict[str, str]:
    locale, locales = f"{LOCALES[code_page]}.UTF-8", CACHE / "windows/locales"
    if not (locales / locale).exists():
        locales.mkdir(parents=True, exist_ok=True)
        subprocess.run(["localedef", "-i", LOCALES[code_page], "-f", "UTF-8", locales / locale], check=True)
    variables = {
        "PATH": os.environ["PATH"],
        "LC_ALL": locale,
        "LOCPATH": str(locales),
        "WINEPREFIX": str(CACHE / "windows" / code_page),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=",  # or it offers to download them
    }
    # Wine's services inherit the output of whatever starts them, and never close it. So this shell starts them.
    keeper = subprocess.Popen(
        ["wine", "cmd"], env=variables, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    assert keeper.stdin and keeper.stdout and keeper.stdout.readline(), "Wine does not start"
    atexit.register(keeper.stdin.close)
    return variables


def environment(code_page: str) -> dict[str, str]:
    """The variables for a process on that machine, which runs until we exit."""
    with STARTING:
        return started(code_page)


@functools.cache
def symbols(version: str) -> bytes:
    built = [*folder(version).glob("python3*.pdb"), *folder(version).glob("DLLs/unicodedata.pdb")]
    return b"".join(path.read_bytes() for path in built)


@functools.cache
def library(version: str, source: Path) -> Path:
    """The C file as a DLL for that release."""
    built = CACHE / f"windows/{source.stem}-{version}-{hashlib.sha256(source.read_bytes()).hexdigest()[:12]}.dll"
    if not built.exists():
        runtime = folder(version) / f"python{version.replace('.', '')}.dll"
        subprocess.run(["x86_64-w64-mingw32-gcc", "-shared", "-O1", "-o", built, source, runtime], check=True)
    return built


def run(launch: console.Launch, stdin: bytes) -> tuple[bytes, bytes]:
    """Standard output, as it reaches a pipe or as a console shows it, and standard error."""
    options = {"cwd": launch.folder, "env": launch.environment, "stderr": subprocess.PIPE}
    if launch.is_piped:
        ended = subprocess.run(
            launch.command, input=stdin, stdout=subprocess.PIPE, timeout=console.PATIENCE, check=False, **options
        )
        return ended.stdout, ended.stderr
    assert not stdin, "nothing is typed at a Windows console: run the case as a script"
    ours, theirs = console.open_terminal()
    with open(ours, "rb"), subprocess.Popen(launch.command, stdin=theirs, stdout=theirs, **options) as process:
        os.close(theirs)
        output = console.Output(ours)
        while output.read():
            pass
        assert process.stderr
        return DRAWING.sub(b"", output.data), process.stderr.read()
