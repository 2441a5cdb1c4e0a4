"""The groups of generate.py that ask who holds a string, and what the prompt does with a line or a warning."""

import random

from samples import PYTHON3, PYTHONS, Case

# Each may take, keep or drop a reference to the text `s`, the bytes `b`, or the names `n`, `c` and `e`.
OPERATIONS = """
t = s.strip() | t = s.split('#') | t = s.replace('#', '') | t = '-'.join([s]) | t = s[:] | t = s * 1 | t = s + ''
t = b.strip() | t = b[:] | t = b + b'' | t = b.split(b'#') | t = b''.join([b]) | t = bytes(b) | t = b.replace(b'#', b'')
t = '%s' % s | t = '%s' % (s,) | t = '{}'.format(s) | t = repr(s) | t = s.strip | t = [s, (s, b)] | t = (s, b) * 2
t = [x for x in (s, b)] | t = list((s, b)) | t, u = s, b | t = u = 0 | s += '' | s | b | (s, b) | 0 | t = s in [s]
for x in (s, b): pass | for x in [s]: print(sys.getrefcount(s)) | t = sys.getsizeof(s) | t = id(s) | t = type(b)
t = s.encode(c, e) | t = b.decode(c, e) | t = codecs.encode(s, c) | t = codecs.decode(b, c) | t = codecs.lookup(c)
s.encode('cp1251') | s.encode('ascii') | s.encode('gb2312') | s.encode('utf-8-sig') | s.encode('nope') | s.encode(n)
b.decode('cp1253') | b.decode('u8') | b.decode('utf-16-le') | b.decode('ascii', n) | codecs.utf_8_decode(b, e, True)
codecs.decode(b, 'utf-8') | codecs.decode(b, 'cp1253') | codecs.decode(b, 'utf-8-sig') | codecs.decode(b, 'utf-32')
codecs.encode(s, 'cp1251') | codecs.encode(s, 'cp1251', n) | codecs.lookup(n) | codecs.getincrementaldecoder(n)
d = codecs.getincrementaldecoder(c)(e) | t = d.decode(b) | t = d.decode(b'') | t = d.decode
d = codecs.lookup(c).incrementaldecoder() | f = open(n, 'w') | f = open(n, 'wb') | t = f.close | f.close()
g = open(n + '.in') | open(n + '.out', 'w').close() | t = f | with open(n + '.2', 'w') as g: t = g
with open(n + '.2', 'w') as g: nope | t = open(c + '.in') | t = open(e) | nope | s.nope | b.nope | s + 1 | s[99]
len(s) + s | ord(s) | [nope for x in (s, b)] | [x.nope for x in [b, s]]
t = [sys.getrefcount(x) for x in [s]]; print(t) | t = [x for x in (b,) if x == 0] | [nope for x in [s]]
[nope for x in s] | [x + 1 for x in [s, s] if x] | for x in [s, b]: nope | t = [s, nope] | t = 1 + | '-'.join([s, 1])
t = 'x y'; s = 'x y'; nope; t = 'x y' | s = 'x y'; t = s, 'x y' | s = 'x ' + 'y'; nope | b = b'x y'; nope
if 0: t = 'a b', 1 | if 1: t = 'a b', 1 | ('a b', 'plover') | t = s in ['a b', 'c'] | t = 'a b' * 1
"""
PYTHON3_OPERATIONS = """
print(s) | print(s, end='') | print(s, s, sep=n, end=e) | print(s, flush=True) | print(b, [s]) | print(s, end='\\r')
print(s, s * 1000) | print(s, 'x' * 8180, s, end='') | print('x' * 8190, s, s, sep='', end='') | print(end=s)
t = f'{s}' | t = f'{s!s}{""}' | t = ascii(s) | t = str(s) | t = str(b, c, e) | t = s.removeprefix('#')
t = sys.intern(s) | f.write(s) | f.write(s); f.write('x' * 8190) | f.write('x' * 8190); f.write(s) | f.write(s * 4000)
f.write(b) | f = open(n, 'w', encoding=c, errors=e) | f = open(n, 'a', newline='\\r\\n')
with open(n + '.2', 'w') as g: g.write(s) | with open(n + '.2', 'w', encoding='cp1251') as g: g.write(s)
t = PyUnicode_AsUTF8(s) | t = PyUnicode_FromString(b) | s = 'x y' '' | b = b'x y' b''
s = [x for x in ['x y', 'p q', 'x y']][0] | s = '' 'x y' | s = 'x' ' y' | b = b'' b'x y' | b = b'x' b' y' | s = f'x y'
s = 'x\\x20y' | b = b'x\\x20y' | 'x y'; s = 'x y'
"""
PYTHON2_OPERATIONS = (
    "print s | print b, | t = unicode(s) | t = str(b) | t = unicode(b, c) | t = s == b | f.write(b) | t = s + b"
)
COUNTS = "print([sys.getrefcount(s), sys.getrefcount(b), sys.getrefcount(n), sys.getrefcount(e), s is t, b is t])"
# The interpreter's own, from start-up, the prompt or an import; and some that are nobody's.
WORDS = "name word codec text token colorize getcodec decoding_table linecache gbk cp1251 hello plover egret".split()
EXISTING = "sys.getdefaultencoding() sys.stdout.encoding codecs.lookup('gbk').name __name__ str(True) str(None)".split()


def listed(operations: str) -> list[str]:
    return [operation for line in operations.strip().split("\n") for operation in line.split(" | ")]


def anywhere(rng: random.Random, pythons: list[str], lines: list[str]) -> list[Case]:
    settings = {"mode": rng.choice(["prompt", "prompt", "script"]), "terminal": rng.choice(["utf-8", "cp1252", None])}
    return [{"suite": "behaviour", "pythons": pythons, **settings, "program": "\n".join(lines)}]


def holders(rng: random.Random) -> list[Case]:
    """Reference counts after every kind of operation. Check it with --refusals-pass."""
    is_old = rng.random() < 0.2
    operations = listed(OPERATIONS) + listed(PYTHON2_OPERATIONS if is_old else PYTHON3_OPERATIONS) * 2
    lines = [
        "import sys, codecs",
        f"s = {'u' * is_old}{rng.choice(['a b', 'a b', 'plover', 'é b', '€ 鹭'])!a}",
        f"b = {rng.choice([b'a b', b'egret', '鹭'.encode()[:2], '鹭'.encode()[:2], 'ÿª'.encode('latin-1')])!r}",
        f"n = 'a name'; c = {rng.choice(['utf-8', 'UTF 8', 'cp1251', 'gbk', 'utf-8-sig', 'latin-1'])!r}",
        f"e = ''.join({list(rng.choice(['strict', 'replace']))!r})",
        "t = 0; f = open('log', 'w'); d = codecs.getincrementaldecoder('utf-8')()",
    ]
    for operation in rng.choices(operations, k=6):
        is_simple = not operation.startswith(("for", "with"))
        lines += [f"{operation}; {COUNTS}"] if is_simple and rng.random() < 0.5 else [operation, COUNTS]
    return anywhere(rng, PYTHONS[:1] if is_old else PYTHON3, lines)


def own_words(rng: random.Random) -> list[Case]:
    """Strings that the interpreter may have interned for itself. Check it with --refusals-pass."""
    word, existing, is_old = rng.choice(WORDS), rng.choice(EXISTING), rng.random() < 0.2
    pasts = [
        "pass",
        "pass",
        "u'a'.encode('gbk')",
        "b'a'.decode('cp1251')",
        "len is 1",
        f"[0 for {word} in 'a']",
        "nope",
    ]
    built = f"''.join([{word[:1]!r}, {word[1:]!r}])"
    questions = [
        f"a = {built}; print(sys.intern(a) is a)",
        f"a = sys.intern({built}); b = sys.intern({built}); print(a is b)",
        f"a = {word!r}; b = sys.intern({built}); print(a is b)",
        f"a = {built}; print(sys.getrefcount(a))",
        f"a = {word!r}; print(sys.getrefcount(a))",
        f"a = {existing}; b = {rng.choice([existing, existing, *EXISTING])}; print(a is b, id(a) == id(b))",
        f"a = {existing}; b = {rng.choice(['True', 'gbk', 'utf-8', '__main__'])!r}; print(a is b)",
    ]
    lines = ["import sys, codecs", rng.choice(pasts), rng.choice(questions)]
    if is_old:
        return anywhere(rng, PYTHONS[:1], [line.replace("sys.intern", "intern") for line in lines])
    return anywhere(rng, PYTHON3, lines)


def semicolons(rng: random.Random) -> list[Case]:
    """Several statements on a line, which the newer shell compiles one by one."""
    literals = ["'hi!'", "'hi!'", "'plover'", "b'hi!'", "'h' + 'i!'", "('hi!', 1)[0]", "[x for x in ['hi!']][0]"]

    def statement() -> str:
        name, literal = rng.choice("ab"), rng.choice(literals)
        asked = [
            literal,
            name,
            "a is b",
            "print(a is b)",
            f"sys.getrefcount({name})",
            f"print(sys.getrefcount({name}))",
        ]
        return rng.choice([*[f"{name} = {literal}"] * 5, *asked, "_", "nope", "pass", "a is 'x'", "'\\d'"])

    def line() -> str:
        start = rng.choice(["", "", "", "", "if a: ", "for i in 'ab': ", "if a:\n    "])
        return start + "; ".join(statement() for _ in range(rng.randint(1, 4))) + rng.choice(["", "", ";", " # end"])

    lines = ["import sys; a = b = 'go!'", *(line() for _ in range(5)), "a is b, sys.getrefcount(a), sys.getrefcount(b)"]
    return [
        {"suite": "behaviour", "pythons": PYTHONS, "terminal": rng.choice(["utf-8", None]), "program": "\n".join(lines)}
    ]


def warnings(rng: random.Random) -> list[Case]:
    """The same warning again: on a line, on the next, in a loop, and in a statement of several lines."""
    is_old = rng.random() < 0.3
    old = ["b == u'a'", "b != u'a'", "u'a' in [b, b]"]
    new = ["b.decode('unicode_escape')", "c.decode('unicode_escape')", "b is 'a'", "'\\d'", "b'\\d\\e' b'\\777'"]

    def line() -> str:
        one, other = rng.choices(old if is_old else new, k=2)
        shapes = [
            "t = {}",
            "t = {}; t = {}",
            "for i in 'ab': t = {}",
            "for i in 'ab':\n  t = {}\n  t = {}",
            "t = [{},\n  {}]",
        ]
        return rng.choice(shapes).format(one, other)

    lines = [r"b = b'\\d\xe9'; c = b'\\e'", *(line() for _ in range(4))]
    return anywhere(rng, PYTHONS[:1] if is_old else PYTHON3, lines)


# Each `W` becomes an expression that the compiler warns of, in words of its own.
WARNED_PLACES = """d[W], d[W] = W ¦ d[W] += W ¦ d[W]: W = W ¦ x: W = W⏎W ¦ x = W if W else W ¦ x = {**W, W: W}
x = [W for i in W if W] ¦ x = {W: W for d[W] in W for j in W} ¦ x = sum(W for i in W if W) ¦ x = any(W for i in W)
x = list(W for i in W) ¦ x = tuple([W for i in W] for j in W) ¦ x = f(W, k=W, *W) ¦ x = lambda a=W, *, b=W: W
assert W, W ¦ with W as d[W], W: W ¦ for d[W] in W: W⏎else: W ¦ while W: W⏎else: W ¦ if W: W⏎elif W: W⏎else: W
try: W⏎except W: W⏎except W: W⏎else: W ¦ @W⏎def g(a: W, /, b: W = W, *c: W, d: W = W) -> W: W
@W⏎class C(W):⏎    x: W = W⏎    W ¦ def g():⏎    x: W = W⏎    class C: y: W⏎    return W"""
WARNED = ["1()", "'a'()", "b''()", "1.5()", "None()", "[]()", "{}()", "1[0]", "1.5[0]", "None[0]"]


def warning_order(rng: random.Random) -> list[Case]:
    """The compiler warns in the order in which it generates code, and twice of what it generates twice."""
    cases: list[Case] = []
    for place in rng.sample([place for line in WARNED_PLACES.split("\n") for place in line.split(" ¦ ")], 3):
        warned = iter(rng.sample(WARNED, len(WARNED)))
        block = "".join(f"({next(warned)})" if letter == "W" else letter for letter in place).replace("⏎", "\n    ")
        program = f"z = 0\n{rng.choice(['if z:', 'def h():'])}\n    {block}\n"
        cases.append({"suite": "behaviour", "pythons": PYTHON3, "mode": "script", "program": program})
    return cases


GROUPS = (holders, own_words, semicolons, warnings, warning_order)
