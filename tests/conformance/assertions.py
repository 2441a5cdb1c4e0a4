"""Turns the assertions in CPython's own tests into small programs, and prints them as JSON.

`survey.py` runs this under the newest interpreter, whose parser reads every release's tests. A program is cut from the
test's own text, so that its literals are spelled as they were there.
"""

import ast
import builtins
import functools
import json
import re
import sys
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FILES = """string_tests test_str test_unicode test_bytes test_codecs test_codeccallbacks test_format test_fstring
    test_unicodedata test_ucn test_string""".split()
PYTHON2_BUILTINS = "unicode unichr long xrange basestring cmp buffer reduce intern".split()
# What an assertion evaluates, as a template over its first arguments.
RELATIONS = {
    "assertEqual": "({}), ({})",
    "assertNotEqual": "({}) != ({})",
    "assertIs": "({}) is ({})",
    "assertIsNot": "({}) is not ({})",
    "assertIn": "({}) in ({})",
    "assertNotIn": "({}) not in ({})",
    "assertLess": "({}) < ({})",
    "assertGreater": "({}) > ({})",
    "assertIsInstance": "isinstance({}, {})",
    "assertTypedEqual": "({}), ({})",
    **dict.fromkeys(["assertTrue", "assertFalse", "assertIsNone", "assertIsNotNone", "assertRegex"], "{}"),
    **dict.fromkeys(["testformat", "testcommon", "testboth", "test_exc", "test_exc_common"], "({}) % ({})"),
}
# How many arguments come before the function that is called, or before the object whose method is.
CALLS = {"assertRaises": 1, "assertRaisesRegex": 2, "assertRaisesRegexp": 2}
METHOD_CALLS = {"checkequal": 1, "checkequalnofix": 1, "checkraises": 1, "checkcall": 0}
SPELLINGS = {"bytes": "b{}", "bytearray": "bytearray(b{})", "unicode": "u{}"}
SET_UP = (ast.Assign, ast.AugAssign, ast.Delete, ast.Expr, ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
PYTHON2_ONLY = re.compile(
    rb"""#.*|(?P<prefix>\b[uUbB]?[rR]?)?(?P<quote>'''|\"\"\"|'|")(?P<body>(?:\\[\s\S]|[^\\])*?)(?P=quote)"""
    rb"|(?<![\w.])(?P<number>0\d+[lL]?|\d+[lL]|0[xX][\da-fA-F]+[lL])\b(?!\.)"
    rb"|(?P<statement>\b(?:print|exec) (?:>>)?)|(?P<caught>\bexcept [\w.]+, \w+:|\braise \w+, )"
)


def disguised(found: re.Match[bytes]) -> bytes:
    """Python 3 of the same length as a piece of Python 2, so that places in the tree are places in the text."""
    if found["quote"]:
        prefix = [b"", b"r", b"rf"][len(found["prefix"] or b"")]
        body = re.sub(rb"\\\r?\n|[^\n]", lambda part: part[0] if len(part[0]) > 1 else b"_", found["body"])
        return prefix + found["quote"] + body + found["quote"]
    if found["number"]:
        return b"1" * len(found[0])
    if found["statement"]:
        return b"_=(),".ljust(len(found[0]))
    return found[0].replace(b",", b"+") if found["caught"] else b"#" * len(found[0])


class Source:
    def __init__(self, path: Path, is_python2: bool) -> None:
        self.name, self.data = path.stem, path.read_bytes()
        self.tree = ast.parse(PYTHON2_ONLY.sub(disguised, self.data) if is_python2 else self.data)
        self.starts = [0, 0, *(found.end() for found in re.finditer(b"\n", self.data))]

    def extent(self, node: ast.expr | ast.stmt | ast.keyword) -> tuple[int, int]:
        end = self.starts[node.end_lineno or 0] + (node.end_col_offset or 0)
        return self.starts[node.lineno] + node.col_offset, end

    def cut(self, start: int, end: int) -> str:
        return self.data[start:end].decode(errors="replace")


@functools.cache
def names_in(node: ast.AST) -> tuple[set[str], set[str]]:
    """Those that it reads, and those that it binds. A class's constant counts as `self.NAME`."""
    read, bound, parts = set(), set(), list(ast.walk(node))
    owners = {id(part.value): part.attr for part in parts if isinstance(part, ast.Attribute)}
    for part in parts:
        if isinstance(part, ast.Name):
            name = f"self.{owners.get(id(part))}" if part.id == "self" else part.id
            (read if isinstance(part.ctx, ast.Load) else bound).add(name)
        elif isinstance(part, ast.arg):
            bound.add(part.arg)
        elif isinstance(part, ast.FunctionDef | ast.ClassDef | ast.alias):
            bound.add((getattr(part, "asname", None) or part.name).split(".")[0])
    return {name for name in read - bound if not (name.startswith("self.") and "self" in bound)}, bound


@dataclass
class Test:
    """A test method, as one class runs it."""

    source: Source
    constants: dict[str, str]
    is_python2: bool

    def text(self, node: ast.expr | ast.stmt | ast.keyword, spelling: str = "{}") -> str:
        """With the class's constants filled in, and plain string literals in `spelling`."""
        (start, end), edits = self.source.extent(node), []
        for part in ast.walk(node):
            if isinstance(part, ast.Attribute) and ast.unparse(part) in self.constants:
                edits.append((*self.source.extent(part), self.constants[ast.unparse(part)]))
            elif isinstance(part, ast.Constant) and spelling != "{}":
                written = self.source.cut(*self.source.extent(part))
                edits += [(*self.source.extent(part), spelling.format(written))] * (written[0] in "'\"")
        pieces = []
        for first, last, replacement in sorted(edits):
            pieces += [self.source.cut(start, first), replacement]
            start = last
        return "".join(pieces) + self.source.cut(start, end)

    def statement(self, node: ast.stmt) -> str:
        return textwrap.dedent(" " * node.col_offset + self.text(node)).strip()

    def expression(self, call: ast.Call) -> tuple[str, list[ast.AST]] | None:
        """What an assertion evaluates, and the nodes that this is made of."""
        name, arguments = ast.unparse(call.func).removeprefix("self."), call.args
        keywords = [keyword for keyword in call.keywords if keyword.arg not in ("msg", "expected_msg")]
        if name in RELATIONS and len(arguments) >= (count := RELATIONS[name].count("{}")):
            return RELATIONS[name].format(*map(self.text, arguments[:count])), [*arguments[:count]]
        if name in CALLS and len(used := [*arguments[CALLS[name] :], *keywords]) > len(keywords):
            return f"({self.text(used[0])})({', '.join(map(self.text, used[1:]))})", [*used]
        if name in METHOD_CALLS and len(used := [*arguments[METHOD_CALLS[name] :], *keywords]) > 1:
            kind = "" if name.endswith("nofix") else self.constants.get("self.type2test", "")
            owner, _, *rest = (self.text(part, SPELLINGS.get(kind, "{}")) for part in used)
            if isinstance(used[1], ast.Constant):
                return f"({owner}).{self.text(used[1])[1:-1]}({', '.join(rest)})", [*used]
        return None

    def claim(self, node: ast.stmt) -> tuple[str, list[ast.AST]] | None:
        if isinstance(node, ast.With) and re.match(r"self\.assertRaises", ast.unparse(node.items[0])):
            return "\n".join(map(self.statement, node.body)), [*node.body]
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) and (found := self.expression(node.value)):
            return f"print({'repr' if self.is_python2 else 'ascii'}(({found[0]})))", found[1]
        return None

    def unknown(self, names: set[str]) -> set[str]:
        return names - {*dir(builtins), *PYTHON2_BUILTINS * self.is_python2, *self.constants}

    def program(self, claim: str, parts: list[ast.AST], earlier: list[ast.stmt]) -> dict | None:
        """The claim after the earlier statements that it depends on. None if they are not enough."""
        needed, lines, is_alone = self.unknown(set().union(*(names_in(part)[0] for part in parts))), [claim], True
        for node in reversed(earlier):
            read, bound = names_in(node)
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                bound = {node.name}
            changed = re.match(r"(?:del )?(\w+)[.\[]", self.source.cut(*self.source.extent(node)))
            if bound & needed or (changed and changed[1] in needed - sys.stdlib_module_names):
                if isinstance(node, ast.Import):
                    lines += [f"import {ast.unparse(name)}" for name in node.names if names_in(name)[1] & needed]
                else:
                    lines.append(self.statement(node))
                is_alone &= isinstance(node, ast.Import | ast.ImportFrom)
                needed = (needed if isinstance(node, ast.AugAssign) else needed - bound) | self.unknown(read)
        program = "\n".join(reversed(lines))
        if needed or re.search(r"^(import|from) (_|test\b|unittest\b)", program, re.MULTILINE):
            return None
        return {"program": program, "is_alone": is_alone}

    def programs(self, body: list[ast.stmt], earlier: list[ast.stmt]) -> Iterator[dict]:
        for node in body:
            if claim := self.claim(node):
                if found := self.program(*claim, earlier):
                    yield {"id": f"{self.source.name}:{node.lineno}", **found}
            elif isinstance(node, SET_UP):
                earlier = [*earlier, node]
            else:
                hidden = names_in(node.target)[1] if isinstance(node, ast.For) else set()
                visible = [each for each in earlier if not hidden or not names_in(each)[1] & hidden]
                for block in ("body", "orelse"):
                    yield from self.programs(getattr(node, block, []), visible)


def ancestry(sources: dict[str, Source], source: Source, node: ast.ClassDef) -> Iterator[tuple[Source, ast.ClassDef]]:
    """Bases first."""
    for base in reversed(node.bases):
        *owners, name = ast.unparse(base).split(".")
        home = sources.get(owners[-1]) if owners else source
        for parent in home.tree.body if home else []:
            if home and isinstance(parent, ast.ClassDef) and parent.name == name and parent is not node:
                yield from ancestry(sources, home, parent)
    yield source, node


def constants_of(classes: list[tuple[Source, ast.ClassDef]]) -> dict[str, str]:
    return {
        f"self.{ast.unparse(node.targets[0])}": source.cut(*source.extent(node.value))
        for source, owner in classes
        for node in owner.body
        if isinstance(node, ast.Assign) and names_in(node.value)[0] <= {"str", *SPELLINGS}
    }


def programs(folder: Path, is_python2: bool) -> Iterator[dict]:
    paths = [folder / f"{name}.py" for name in FILES]
    sources = {path.stem: Source(path, is_python2) for path in paths if path.exists()}
    for source in sources.values():
        for node in source.tree.body:
            if not isinstance(node, ast.ClassDef):
                continue
            classes = list(ancestry(sources, source, node))
            if not any("TestCase" in ast.unparse(base) for _, each in classes for base in each.bases):
                continue
            for home, owner in classes:
                test = Test(home, constants_of(classes), is_python2)
                at_top: list[ast.stmt] = [each for each in home.tree.body if isinstance(each, SET_UP)]
                for method in owner.body:
                    if isinstance(method, ast.FunctionDef) and method.name.startswith("test"):
                        yield from test.programs(method.body, at_top)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    found = programs(Path(sys.argv[1]), sys.argv[2] == "2.7")
    print(json.dumps(list({each["program"]: each for each in found}.values())))
