"""Rules for `grammar.py` that mix the language's parts. Every program ends, and its values stay small."""

from grammar import Rules, lines, paragraphs

PRELUDE = """import sys
s, t, c, n, m, i = <word>, <word>, 'k', <digit>, <digit>, 0
xs, d = [<word>, <word>, <word>], {'a': 1, <word>: 2}
class Oops(ValueError):
    pass
class Guard(object):
    def __init__(self, swallows):
        self.swallows = swallows
    def __enter__(self):
        print('enter')
        return 'held'
    def __exit__(self, kind, error, traceback):
        print('exit', kind and kind.__name__)
        return self.swallows"""

EXPRESSIONS: Rules = {
    "word": lines(r"""
        '' ¦ 'a' ¦ 'ab' ¦ 'Hello World' ¦ ' a,b ,c ' ¦ '42' ¦ 'abcabc' ¦ 'x\ty\n' ¦ 'caf\xe9'
        3|'Straße' ¦ 3|'我是 Ωμέγας' ¦ 3|'😀a'"""),
    "digit": lines("0 ¦ 1 ¦ 1 ¦ 2 ¦ 2 ¦ 3 ¦ 7 ¦ (-1) ¦ (-2)"),
    "plain-str": lines("s ¦ s ¦ t ¦ c ¦ <word>"),
    "str": lines("""
        (<str> + <str>) ¦ (<str> * <digit>) ¦ <str>[<digit>:] ¦ <str>[::-1] ¦ <str>[:<int>] ¦ s[<digit>] ¦ xs[<digit>]
        <str>.upper() ¦ <str>.title() ¦ <str>.strip() ¦ <str>.replace('a', <word>) ¦ <str>.center(9, '*')
        <word>.join(<list>) ¦ ''.join(k for k in <str> if <bool>) ¦ str(<int>) ¦ repr(<list>) ¦ max(<list>, key=len)
        (<str> if <bool> else <str>) ¦ (<str> or <str>) ¦ (lambda k, j=t: k + j)(<str>) ¦ chr(65 + <int> % 26)
        ('%s-%03d' % (<str>, <int>)) ¦ '{0:>6}{k!r}'.format(<str>, k=<int>) ¦ format(<float>, '.2f') ¦ hex(<int>)
        3|f'{s!r:^9}{n:+}{t}' ¦ 3|<str>.encode().decode('latin-1') ¦ 3|<str>.encode('ascii', 'replace').decode()"""),
    "plain-int": lines("n ¦ n ¦ m ¦ i ¦ <digit>"),
    "int": lines("""
        (<int> + <int>) ¦ (<int> - <int>) ¦ (<int> * <int>) ¦ (<int> // <int>) ¦ (<int> % 5) ¦ (<int> ^ <int>)
        (<int> << 2) ¦ (<int> & 6 | 1) ¦ ((n + 10) ** 25 % 97) ¦ abs(<int>) ¦ len(<str>) ¦ len(<list>) ¦ int(<float>)
        <str>.find(<str>) ¦ <str>.count('a') ¦ d.get(<str>, 0) ¦ d[<str>] ¦ sum(ord(k) for k in <str>) ¦ int(<str>)
        min(<int>, <int>) ¦ len(set(<str>)) ¦ (~<int>)"""),
    "float": lines("(<int> / 4.0) ¦ (n * 0.1) ¦ 2.5 ¦ round(m / 3.0, 2) ¦ float(<int>)"),
    "plain-bool": lines("n > 1 ¦ n % 2 ¦ s ¦ i == 1 ¦ not m ¦ c in s"),
    "bool": lines("""
        (<int> < <int> <= <int>) ¦ (<str> == <str>) ¦ (<str> < <str>) ¦ (<str> not in <list>) ¦ (<str> in d)
        (<bool> and <bool>) ¦ (<bool> or <bool>) ¦ (not <bool>) ¦ <str>.isalpha() ¦ <str>.startswith(('a', 'H'))
        any(k.isdigit() for k in <str>) ¦ all(<list>) ¦ isinstance(<value>, (int, list)) ¦ (d.get(s) is None)"""),
    "plain-list": lines("xs[:3] ¦ [s, t] ¦ list(t)"),
    "list": lines("""
        <str>.split() ¦ <str>.split(',') ¦ sorted(d) ¦ sorted(<list>, key=len, reverse=True) ¦ (<list> + <list>)
        [k + c for k in <list> if <bool>] ¦ [k + j for k in <list> for j in 'xy'] ¦ list(reversed(<list>))
        [''.join([j * 2 for j in k]) for k in <list>] ¦ list(map(str.lower, <list>)) ¦ list(filter(None, <list>))
        sorted({k for k in <str>}) ¦ [k * j for j, k in enumerate(<list>[:3])] ¦ 3|[*<list>, s]"""),
    "value": lines("""
        <str> ¦ <str> ¦ <int> ¦ <list> ¦ <float> ¦ (<bool>) ¦ (<str>, <int>) ¦ list(zip(<list>, range(3)))
        sorted(d.items()) ¦ 3|d ¦ 3|{k: len(k) for k in <list>} ¦ divmod(<int>, 3) ¦ 2 ** (64 + m)"""),
    "error": lines("ValueError ¦ KeyError ¦ Oops ¦ IndexError ¦ ZeroDivisionError ¦ TypeError"),
    "caught": lines("<error> ¦ Exception ¦ Exception ¦ LookupError ¦ (ValueError, ArithmeticError)"),
}

STATEMENTS: Rules = {
    "plain-statement": lines("""
        print(repr(<value>)) ¦ print(repr(<value>)) ¦ print(repr(s), n, sep='|') ¦ s = <str>[:20] ¦ s += <word>
        n = <int> % 50 ¦ n -= 1 ¦ s, n = t, len(s) ¦ xs.append(<str>[:9]) ¦ xs[<digit>] = s ¦ d[s] = d.get(s, 0) + 1
        d['a'] += 1 ¦ pass ¦ assert <bool>, <word> ¦ if <bool>: raise <error>(<word>) ¦ 3|s, *rest = <list>
        3|print((k2 := len(s)) + k2) ¦ 3|note: str = s
        loop|if <bool>: break ¦ loop|if <bool>: continue ¦ loop|break ¦ loop|continue
        function|if <bool>: return <str> ¦ function|return <value> ¦ generator|yield <str> ¦ generator|yield n
        generator|print(repr((yield s))) ¦ generator|if <bool>: return"""),
    "statement": lines("<branch> ¦ <repeat> ¦ <attempt> ¦ <attempt> ¦ <function> ¦ <generator> ¦ <class>"),
    "branch": [
        "if <bool>:\n    <block>",
        "if <bool>:\n    <block>\nelse:\n    <block>",
        "if <bool>:\n    <block>\nelif <bool>:\n    <block>\nelse:\n    <block>",
    ],
    "repeat": [
        "for c in <str>[:3]:\n    <loop>",
        "for i, c in enumerate(<list>[:3]):\n    <loop>\nelse:\n    <block>",
        "for i in range(<digit> % 4):\n    <loop>",
        "fuel = [1, 2, 3]\nwhile fuel and fuel.pop():\n    <bare-loop>\nelse:\n    <block>",
    ],
    # Nothing in it can fill `fuel` again.
    "bare-loop": ["<plain-statement>\nif <bool>: break", "if <bool>: continue\n<plain-statement>"],
    "attempt": [
        "try:\n    <block>\nexcept <caught> as e:\n    print(repr(e), e.args)",
        "try:\n    <block>\nexcept <caught>:\n    <block>\nelse:\n    <block>",
        "try:\n    <block>\nfinally:\n    <final>",
        "try:\n    <block>\n    raise <error>(n)\nexcept <caught>:\n    <block>\n    raise\nfinally:\n    print(n)",
        "with Guard(<bool>) as held:\n    <block>",
        "with Guard(False), Guard(True):\n    <block>",
        "3|try:\n    <block>\nexcept <caught> as e:\n    raise Oops(s) from e",
    ],
    "function": paragraphs("""
        def f(s, n=<digit>):
            <body>
            return s
        print(repr(f(<str>)), repr(f(n=<int> % 9, s=t)))

        def twice(function):
            def wrapper(*args, **options):
                return function(*args, **options), function(*args, **options)
            return wrapper
        @twice
        def f(s, n):
            <body>
        print(repr(f(<str>, n=m)))

        3|def counter(s, n):
            def step(by):
                nonlocal s, n
                n += by
                <body>
                return n
            return step
        step = counter(t, 0)
        print(step(1), step(2))

        def down(s, n):
            if n <= 0:
                return s
            <plain-body>
            return down(s[1:], n - 1) + s[:1]
        print(repr(down(<str>, 3)))

        def bump():
            global m
            m = (m + <digit>) % 5
        bump()

        late = [lambda: k for k in <list>] + [lambda k=k: k for k in <list>]
        print([each() for each in late])"""),
    "plain-body": lines("print(n) ¦ s += c ¦ assert n != m"),
    "generator": ["def g(s, n):\n    <steps>\n    yield s\n    <steps>\nit = g(<str>, m)\n<consume>\nit.close()"],
    "consume": [
        "print(list(it))",
        "print(repr(next(it)), repr(next(it, None)))",
        "next(it)\nprint(repr(it.send(<str>)))",
        "next(it)\nprint(repr(it.throw(<error>(t))))",
        "for item in it:\n    print(repr(item))\n    if <bool>: break",
        "print('/'.join(map(repr, it)))",
        "3|def outer(inner):\n    print((yield from inner))\nprint(list(outer(it)))",
    ],
    "class": paragraphs("""
        class Base(object):
            count = 0
            def __init__(self, s):
                self.text = s
                Base.count += 1
            def work(self, s, n):
                <body>
                return self.text
            def __repr__(self):
                return '%s(%r)' % (type(self).__name__, self.text)
        class Child(Base):
            def work(self, s, n=1):
                return [<parent>, n]
            def __str__(self):
                return self.text.upper()
        thing = <kind>(<str>)
        <use>
        <use>"""),
    "parent": lines("Base.work(self, s, n) ¦ super(Child, self).work(s, n) ¦ 3|super().work(s, n)"),
    "kind": lines("Base ¦ Child"),
    "use": lines("""
        print(repr(thing.work(<str>, m))) ¦ print(repr(thing.work(t))) ¦ print([thing], repr(str(thing)), thing.count)
        print(repr('%s %r' % (thing, thing))) ¦ thing.text += t ¦ del thing.text ¦ thing.count = <int> ¦ thing.missing
        print(isinstance(thing, Child), hasattr(thing, 'text'), thing == thing) ¦ Child() ¦ thing + 1 ¦ len(thing)"""),
}

# A string is handed to a frame, which is then left in one way or another.
EXITS: Rules = {
    "hold": lines("kept = [p, p] ¦ kept = {'k': p} ¦ kept = (p, [p]) ¦ kept = lambda: p ¦ kept = p ¦ kept = iter([p])"),
    "leave": lines("""
        return p ¦ return [p, n] ¦ pass ¦ raise Oops(p) ¦ [p, p, 1 // 0] ¦ d[p] ¦ len(p, p) ¦ assert not p, p
        x, y = p, p, p ¦ x, y = [p] ¦ [k + 1 for k in [p]] ¦ sorted([p, p], key=lambda k: k.missing) ¦ Guard(p, p)
        ''.join(k + n for k in [p]) ¦ {p: p, (p,): missing} ¦ (lambda a, b=p: a)(b=p) ¦ p.encode('ascii', p, p)"""),
    "plain-path": ["<leave>", "<hold>\n<leave>"],
    "path": [
        "for item in [p, p]:\n    <path>\n    if n: break",
        "for item in (k for k in [p, p]):\n    <path>\n    continue",
        "try:\n    <path>\nfinally:\n    <hold>",
        "try:\n    <path>\nexcept <caught> as e:\n    <path>",
        "try:\n    <path>\nexcept Exception:\n    raise",
        "try:\n    raise Oops(p)\nexcept Oops:\n    <path>",
        "with Guard(n > 1 and p):\n    <path>",
        "def inner(p, *rest, **options):\n    <path>\ninner(p, p, key=p)",
        "def pieces(p):\n    try:\n        yield p\n        yield [p]\n    finally:\n        print('closed')\n"
        "for item in pieces(p):\n    <path>",
    ],
    "forget": ["3|pass", "2|sys.exc_clear()"],
    "exit": paragraphs("""
        def f(p):
            <path>
        try:
            f(probe)
        except Exception as e:
            print(type(e).__name__)
        e = None
        <forget>
        print(sys.getrefcount(probe))"""),
}
