"""The strings that each interpreter interns for its own use, and from when."""

import functools
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import reference
from samples import PYTHONS

LONGEST = 60
WORDS = [rb"[A-Za-z_][\w.-]*", rb"\w+", rb"<\w+>", rb"(?<=\0)[!-.0-~]+(?=\0)"]
LIST_FILES = "print('\\0'.join(getattr(_, '__file__', None) or '' for _ in list(sys.modules.values())))"
# It uses no name that the interpreter lacks. A name that only the type cache keeps alive is there in some runs and not
# in others, so that cache is cleared.
LIST_INTERNED = """_ = getattr(sys, '_clear_internal_caches', sys._clear_type_cache)()
_ = sys.stdout.write('\\0'.join([_ for _ in str(open('0', 'rb').read().decode()).split() if {}(_) is not _]))"""
# Whatever a program in the subset can do that imports a module, short of an error.
IMPORTS = r"""import base64, binascii, codecs, encodings, hashlib, io, json, math, os, string, unicodedata, urllib
_ = sys.version_info[0] > 2 and (__import__('pathlib'), __import__('urllib.parse'))
_ = '\d', len is 1, '\xe9' == u'\xe9', b'\\d'.decode('unicode_escape')
_ = open('1', 'w').close(), open('1').read()
for _ in sorted(os.listdir(encodings.__path__[0])):
    try: _ = codecs.getincrementaldecoder(_[:-3])().decode(b'a'), u'\u4e2d'.encode(_[:-3])
    except Exception: pass"""
ERRORS = "nope\nlenn\n'我😀'.stri + 1\nb'\\xff'.decode('cp1252').encode('cp1251')\n1 1\nprint 1\nopen('2')\n[1][2]"


def printed(version: str, mode: str, program: str, files: dict[str, str]) -> list[str]:
    """What the program prints after a mark, split at each NUL."""
    request = {"python": version, "mode": mode, "program": program, "files": files}
    return reference.run_program(request, is_plain=True)[0].decode().rpartition("\1")[2].strip().split("\0")


@functools.cache
def words_in(file: Path) -> set[bytes]:
    content = file.read_bytes()
    words = {word for pattern in WORDS for word in re.findall(pattern, content) if len(word) < LONGEST}
    return words | {part for word in words for part in re.split(rb"[.-]", word)}


def interned(version: str, mode: str, past: str) -> set[str]:
    """Tries every word of the interpreter's binary, and of the modules that it has loaded after `past`."""
    start = f"import sys\n{past}\n_ = sys.stdout.write('\\1')\n"
    loaded = [Path(file.removesuffix("c")) for file in printed(version, mode, start + LIST_FILES, {})]
    files = [reference.binaries(version)[0], *(file for file in loaded if file.is_absolute() and file.is_file())]
    words = b" ".join(word for word in set().union(*map(words_in, files)) if len(word) > 1)
    probe = LIST_INTERNED.format("intern" if version == "2.7" else "sys.intern")
    return set(printed(version, mode, start + probe, {"0": words.hex()}))


def stages(version: str) -> dict[str, set[str]]:
    start, prompt = interned(version, "script", ""), interned(version, "prompt", "")
    imported = interned(version, "script", IMPORTS)
    session = interned(version, "prompt", f"{IMPORTS}\n{ERRORS}")
    return {
        "start": start,
        "prompt": prompt - start,
        "import": imported - start,
        "session": session - imported - prompt - start,
    }


def rows() -> Iterator[str]:
    yield "The strings that the interpreter interns. A row starts with when, and ends with a 0 or 1 for each release."
    with ThreadPoolExecutor(2) as pool:
        releases = list(pool.map(stages, PYTHONS))
    for stage in releases[0]:
        by_mask: dict[str, list[str]] = {}
        for word in sorted(set.union(*(release[stage] for release in releases))):
            by_mask.setdefault("".join(str(int(word in release[stage])) for release in releases), []).append(word)
        for mask, words in sorted(by_mask.items()):
            yield f"{stage} {' '.join(words)} @{mask}"
