"""Writes random programs from rules.

A rule is a list of templates, in which `<name>` stands for another rule. A hole that has a line to itself takes that
line's indentation. A template may start with the one condition under which it applies, as in `3|`, `2|` or `loop|`.
"""

import random
import re
import textwrap

Rules = dict[str, list[str]]

HOLE = re.compile(r"(?:^( *))?<([a-z-]+)>", re.MULTILINE)
CONDITION = re.compile(r"(?:(\w+)\|)?(.*)", re.DOTALL)
# Holes for a few statements, with the conditions that each adds and the ones that it ends.
BLOCKS = {
    "block": (set(), set()),
    "loop": ({"loop"}, set()),
    "body": ({"function"}, {"loop", "generator"}),
    "steps": ({"generator"}, {"loop", "function"}),
    "final": (set(), {"loop", "function", "generator"}),
}


def paragraphs(text: str) -> list[str]:
    return textwrap.dedent(text).strip().split("\n\n")


def lines(text: str) -> list[str]:
    """Templates of one line each, of which a line may have several with ` ¦ ` between them."""
    return re.split(r" ¦ |\n", textwrap.dedent(text).strip())


class Writer:
    def __init__(self, rng: random.Random, rules: Rules) -> None:
        self.rng, self.rules = rng, rules

    def write(self, rule: str, depth: int, conditions: set[str]) -> str:
        """Once `depth` is used up, a rule gives way to its `plain-` form, if it has one."""
        if rule in BLOCKS:
            inner = (conditions | BLOCKS[rule][0]) - BLOCKS[rule][1]
            return "\n".join(self.write("statement", depth, inner) for _ in range(self.rng.choice([1, 1, 2, 3])))
        if f"plain-{rule}" in self.rules and (depth <= 0 or self.rng.random() < 0.3):
            rule = f"plain-{rule}"
        parts = (CONDITION.findall(template)[0] for template in self.rules[rule])
        template = self.rng.choice([text for condition, text in parts if not condition or condition in conditions])
        return self.fill(template, depth - 1, conditions)

    def fill(self, template: str, depth: int, conditions: set[str]) -> str:
        return HOLE.sub(lambda hole: textwrap.indent(self.write(hole[2], depth, conditions), hole[1] or ""), template)
