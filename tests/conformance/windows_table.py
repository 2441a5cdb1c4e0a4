"""The rows of core/model/tables/large/windows_pages.txt, for tables.py: the code pages as Windows converts them."""

import re
import subprocess
from collections.abc import Iterator

import windows
from product import CORE

PAGES = """
import codecs, sys
def attempt(convert, *arguments):
    try:
        return convert(*arguments)[0]
    except UnicodeError:
        return None
def listed(own, base):
    differing = (key for key in sorted({*own, *base}) if own.get(key) != base.get(key))
    return "".join("%04X%04X" % (key, own.get(key, 0xFFFF)) for key in differing)
def numbers(convert, inputs):
    found = ((key, attempt(convert, value)) for key, value in inputs.items())
    return {key: ord(made) if type(made) is str else int.from_bytes(made) for key, made in found
            if made and (type(made) is bytes or len(made) == 1)}
characters = {code: chr(code) for code in range(0x10000) if not 0xD800 <= code < 0xE000}
for name in sys.argv[1:]:
    page, is_double = int(name[2:]), name in ("cp932", "cp936", "cp949", "cp950")
    codes = {code: code.to_bytes(1 + (code > 0xFF)) for code in [*range(0x100), *range(0x8100, 0x10000 * is_double)]}
    fits = numbers(lambda text: codecs.code_page_encode(page, text, "replace"), characters)
    fits = {code: fit for code, fit in fits.items() if fit != 0x3F or code == 0x3F}
    exact = numbers(lambda text: codecs.code_page_encode(page, text), {code: chr(code) for code in fits})
    read = numbers(lambda data: codecs.code_page_decode(page, data, "strict", True), codes)
    own = codecs.lookup(name)
    print(name, listed(read, numbers(own.decode, codes) if is_double else {}),
          listed(exact, numbers(own.encode, characters) if is_double else {}),
          listed({code: fit for code, fit in fits.items() if code not in exact}, {}))
"""


def rows() -> Iterator[str]:
    yield (
        "A page, its decoding, its encoding and its best fits, as keys and values. "
        "A CJK page has only what Python's lacks."
    )
    pages = sorted(set(re.findall(r'"(cp\d+)"', (CORE / "trace/src/computer.rs").read_text())))
    command = [*windows.command("3.14"), "-I", "-B", "-c", PAGES, *pages]
    ended = subprocess.run(
        command, env=windows.environment("cp1252"), input="", capture_output=True, text=True, check=True
    )
    yield from ended.stdout.splitlines()
