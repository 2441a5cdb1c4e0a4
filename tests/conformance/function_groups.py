"""The groups of generate.py that follow strings through functions: when each is extended, copied and freed."""

import random
import textwrap

from samples import Case, both, text

# Each extends `s` with `t`, perhaps beside something that stands in the way.
APPENDS = [
    *["s += t", "s = s + t", "s += t + t", "s += 'x'", "s += '我'", "s = s + t + t", "s = t + s", "s += ''"],
    *["u = s\ns += t", "s += t\nu = s", "s += t; u = t", "s += t; len(t)", "s += t\ns in {0: 0}", "s += t\ns += t"],
    *["if i % 2: s += t", "if i % 3 == 0: continue\ns += t", "s += t\nif i == 8: u = s", "box.s += t", "row[0] += t"],
    *["try: s += t\nfinally: pass", "s = s + t if i % 2 else s + 'x'", "s += t\nif i > 99: (lambda: s)"],
]
LOOPS = [
    "for i in range({}):",
    "for i in range({}):",
    "i = 0\nwhile i < {}:\n    i += 1",
    "i = 0\nwhile True:\n    i += 1\n    if i > {}: break",
]
OTHER_OPERANDS = [
    *["1, 2", "2**40, 1", "2**70, 1", "1.5, 2.5", "1, 2.5", "1.5, 2", "2**40, 2.5", "1, True"],
    *["b'p', b'q'", "(1,), (2,)", "[1], [2]", "'pq', 'r'"],
]
RUNS = [1, 2, 3, 5, 9, 20, 52, 53, 56, 70, 130]
BOX = "class Box: pass\nbox = Box(); box.s = a * 2; row = [a * 2]"
# Each may use the parameters `s` and `t`, and these functions.
HELPERS = """def twice(x):
    y = x + x
    return y
def drop(x, y=None, *rest, **named):
    z = x * 3
def fail(x):
    y = x * 2
    raise ValueError(x * 3)
def each(x):
    y = x * 2
    yield y + x
    yield x * 4
def adder(x):
    y = x * 2
    return lambda z: y + z"""
STATEMENTS = """u = twice(s) ¦ twice(s + t) ¦ s = twice(twice(t)) ¦ drop(s * 2, t * 2) ¦ drop(s, t * 3, s * 2, t * 4)
drop(y=s * 2, x=t * 3) ¦ drop(s, k=t * 2, j=s * 3) ¦ drop(*[s * 2, t * 3]) ¦ u = adder(s)(t * 2) ¦ u = adder(t * 2)
u = s * 2; v = t * 3 ¦ u, v = s * 2, t * 3 ¦ s, t = t * 2, s * 3 ¦ u = s * 2; del u ¦ u = [s * 2, t * 3]
u = next(each(s * 2)) ¦ u = each(t * 2); next(u) ¦ u = list(each(s)) ¦ for u in each(s * 2): pass
for u in each(t * 2): break ¦ u = [x * 2 for x in (s, t)] ¦ u = list(x * 2 for x in (s * 2, t))
try: fail(s * 2)⏎except ValueError: u = t * 2 ¦ try: u = [t * 2, fail(s)]⏎except ValueError as e: u = s * 2
try: return s * 2⏎finally: u = t * 3 ¦ if s * 2 != t * 3: return twice(s) ¦ u = (lambda x: x * 2)(s * 3)
for i in 1, 2, 3: u = s * 2 + t * 3 ¦ for i in 1, 2, 3: u = s * 2 == t * 3 ¦ u = s * 2 < t * 3 ¦ u = s * 2 in t * 3
s, t, u = t * 2, s * 3, s * 4 ¦ u = s and t * 2 ¦ u = {1: s * 2, 2: t * 3}"""


def indented(block: str) -> str:
    return textwrap.indent(block, "    ")


def operands(rng: random.Random) -> str:
    return f"a = {text(rng) + ' a'!r}\nb = {rng.choice(['x', 'x y', 'é b', text(rng) + ' b'])!r}"


def appending(rng: random.Random) -> list[Case]:
    """`+=` in a loop, on each kind of variable. The function's earlier calls decide whether it is specialised."""
    loop = rng.choice(LOOPS).format(rng.choice([2, 3, 9, 12])) + "\n" + indented(rng.choice(APPENDS))
    start = f"{operands(rng)}\n{BOX}"
    if rng.random() < 0.15:
        return both(f"{start}\ns = a * 2; t = b\nif 1:\n{indented(loop)}")
    header, argument = rng.choice(
        [
            ("def f(s, t):", "a"),
            ("def f(s, t):", "a * 2"),
            ("def f(r, t):\n    s = r * 2", "a"),
            ("def f(r, t):\n    global s\n    s = r * 2", "a"),
        ]
    )
    call = f"f({argument}, b)"
    return both("\n".join([start, header, indented(loop), "    return s", *[call] * rng.choice([1, 1, 2])]))


def adapting(rng: random.Random) -> list[Case]:
    """One `+` or `==` meets other values before strings, for long enough to give up its form or to try again."""
    statement = rng.choice(["s += t", "s += t", "s = s + t", "u = s + t", "u = s * 2 + t * 3", "u = s * 2 == t * 3"])
    earlier = [f"for i in range({rng.choice(RUNS)}): f({rng.choice(OTHER_OPERANDS)})" for _ in range(rng.randint(1, 3))]
    function = f"def f(r, t):\n    s = r * 2\n    {statement}"
    return both("\n".join([operands(rng), function, *earlier, "for i in range(100): f(a, b)"]))


def functions(rng: random.Random) -> list[Case]:
    """Calls, returns, generators and exceptions, which must free their strings in the real order."""
    choices = [choice.replace("⏎", "\n") for line in STATEMENTS.split("\n") for choice in line.split(" ¦ ")]
    body = "\n".join([*rng.choices(choices, k=rng.randint(1, 3)), rng.choice(["return s", "return s + t", "pass"])])
    call = rng.choice(["f(a, b)", "f(a * 2, b * 3)", "f(t=b * 2, s=a * 3)"])
    return both(f"{operands(rng)}\n{HELPERS}\ndef f(s, t):\n{indented(body)}\n{call}")


GROUPS = [appending, adapting, functions]
