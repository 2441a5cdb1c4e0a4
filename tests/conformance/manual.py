"""The examples about text in Python's manual, as programs to type at the prompt."""

import doctest
import re
from collections.abc import Iterator
from pathlib import Path

import reference

PAGES = """tutorial/introduction tutorial/inputoutput howto/unicode library/stdtypes library/string library/codecs
    library/unicodedata library/functions reference/lexical_analysis""".split()
# The manual's pages that `help` shows, and which every interpreter therefore has.
TOPICS = ["string-methods", "formatstrings", "strings", "typesseq"]
SESSION = re.compile(r"^( *)>>> .*\n(?:\1.*\S.*\n)*", re.MULTILINE)


def about_text(page: str) -> range:
    """The page of built-in types is about text only from `str` to `bytearray`."""
    start, end = page.find("\n.. _textseq:"), page.find("\n.. _typememoryview:")
    return range(start, end) if start >= 0 else range(len(page))


def sessions(name: str, page: str) -> Iterator[dict]:
    for found in SESSION.finditer(page):
        try:
            typed = [example.source.rstrip() for example in doctest.DocTestParser().get_examples(found[0])]
        except ValueError:  # the page's own indentation is at fault
            continue
        program, line = "\n".join(typed), page.count("\n", 0, found.start()) + 1
        if re.search("['\"]", program) and found.start() in about_text(page):
            yield {"id": f"{name}:{line}", "program": program, "mode": "prompt"}


def programs(version: str, sources: Path | None) -> list[dict]:
    """`sources` has the whole manual's reStructuredText."""
    topics = {} if version == "2.7" else reference.ask(version, "from pydoc_data.topics import topics as answer")
    pages = {name: topics.get(name, "") for name in TOPICS}
    if sources:
        pages |= {name: path.read_text() for name in PAGES for path in sources.glob(f"{name}.rst*")}
    found = (each for name, page in pages.items() for each in sessions(name, page))
    return list({each["program"]: each for each in found}.values())
