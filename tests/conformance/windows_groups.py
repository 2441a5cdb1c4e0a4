"""Generator groups that run on Windows."""

import random

import windows
from codec_groups import awkward_text
from samples import DECODE_HANDLERS, ENCODE_HANDLERS, Case, damaged, text

# Wine draws its console on a terminal, and what it draws of anything else is not what it was sent.
DRAWABLE = "abc019.éñ£ÿĀЖω我是汉字あ€—✓\udce9"


def on_windows(rng: random.Random, program: str, **settings: object) -> Case:
    case = {"suite": "behaviour", "pythons": list(windows.RELEASES), "platform": "windows", "program": program}
    return {**case, "locale": rng.choice(["cp1252", "cp936"]), "terminal": None, "mode": "script", **settings}


def utf8_mode(rng: random.Random) -> dict[str, bool]:
    return rng.choice([{}, {}, {"utf8": True}, {"utf8": False}])


def each_tried(lines: list[str]) -> str:
    """So that one error does not end the script."""
    return "".join(
        f"try:\n    {line}\nexcept Exception as e:\n    print(type(e).__name__, ascii(str(e)))\n" for line in lines
    )


def windows_pipe(rng: random.Random) -> list[Case]:
    lines = [
        "print(s)",
        "print(t, s)",
        "print('a\\nb\\r\\n' + s, end='')",
        "print(s, 1, sep=t, end='\\n\\n')",
        "print()",
        "sys.stdout.write(t + '\\n')",
        "print(sys.stdout.encoding, sys.stdout.errors, sys.stdout.isatty(), sys.flags.utf8_mode)",
        "print(locale.getpreferredencoding(), sys.platform, os.name, repr(os.linesep))",
        "print(sys.getfilesystemencoding(), sys.getfilesystemencodeerrors(), os.fsencode(s))",
        "sys.stdout.flush(); sys.stdout.buffer.write(b'a\\n'); sys.stdout.flush()",
        "sys.stdout.reconfigure(encoding='utf-8')",
        "sys.stdout.reconfigure(errors='replace')",
        "sys.stdout.reconfigure(newline='')",
    ]
    start = f"import locale, os, sys\ns = {awkward_text(rng)[:12]!a}\nt = {text(rng)[-2:]!a}\n"
    script = on_windows(rng, start + each_tried(rng.choices(lines, k=6)) + "print(s)", **utf8_mode(rng))
    return [script, on_windows(rng, f"{start}s\n[t]\nprint(t)\n''.encode('x' + t)", mode="prompt")]


def drawably_damaged(rng: random.Random) -> bytes:
    """Wine's console draws a character past U+FFFF as two U+FFFD, even from `print`, and damage may spell one."""
    while max((data := damaged(rng, b"ab")).decode(errors="replace")) > "\uffff":
        pass
    return data


def windows_console(rng: random.Random) -> list[Case]:
    # Wine drops what follows a stray lead byte if a write ends before its sequence would, so each has a margin.
    first, second = ("".join(rng.choices(DRAWABLE, k=rng.randint(1, 8))) + ".." for _ in range(2))
    lines = [
        "print(s)",
        "print(s, t, sep='-')",
        "print(s + '\\n' + t)",
        "print(sys.stdout.encoding, sys.stdout.errors, sys.stdout.isatty())",
        "print(locale.getpreferredencoding())",
        "print(s.encode('mbcs', 'replace'))",
        "print('\\ud800')",
        f"sys.stdout.buffer.write({drawably_damaged(rng) + b'...'!r}); print()",
    ]
    program = f"import locale, sys\ns, t = {first!a}, {second!a}\n" + each_tried(rng.choices(lines, k=5))
    case = on_windows(rng, program, **utf8_mode(rng))
    del case["terminal"]
    return [case]


def windows_files(rng: random.Random) -> list[Case]:
    def options() -> str:
        usual = ["", "", "", ", encoding='utf-8'", ", errors='replace'", ", encoding='mbcs'", ", encoding='utf-16'"]
        return rng.choice(usual) + rng.choice(["", "", "", ", newline=''", ", newline='\\n'", ", newline='\\r\\n'"])

    content = "".join(text(rng)[-3:] + rng.choice(["\n", "\n", "\r\n", "\r", ""]) for _ in range(3))
    lines = [
        f"with open(name, 'w'{options()}) as f: print(f.encoding, f.write(s))",
        f"with open(name, 'a'{options()}) as f: print(s, file=f)",
        "print(open('NOTES.TXT', 'rb').read())",
        f"print(ascii(open(name{options()}).read()))",
        f"print(ascii(list(open('data.txt'{options()}))))",
        "print(sys.getsizeof(name), repr(Path(name)))",
        "open('none.txt')",
    ]
    program = f"import sys\nfrom pathlib import Path\ns = {content!a}\nname = 'notes' + str(1)[:0] + '.txt'\n"
    data = content.encode(rng.choice(["utf-8", "gbk", "cp1252"]), "ignore")
    return [on_windows(rng, program + each_tried(lines), files={"data.txt": data.hex()}, **utf8_mode(rng))]


def code_pages(rng: random.Random) -> list[Case]:
    name, value = rng.choice(["mbcs", "mbcs", "oem", "ANSI"]), awkward_text(rng)[:20] + rng.choice(["", "∞", "\x81"])
    data = damaged(rng, value.encode(rng.choice(["gbk", "cp1252"]), "ignore"))
    cut = rng.randint(0, len(data))
    lines = [
        *(f"print(s.encode({name!r}, {handler!r}))" for handler in rng.sample(ENCODE_HANDLERS, 4)),
        *(f"print(ascii(b.decode({name!r}, {handler!r})))" for handler in rng.sample(DECODE_HANDLERS, 3)),
        f"print(ascii(list(codecs.iterdecode([b[:{cut}], b[{cut}:]], {name!r}, 'replace'))))",
        f"print(codecs.lookup({name!r}).name)",
    ]
    return [on_windows(rng, f"import codecs\ns = {value!a}\nb = {data!r}\n" + each_tried(lines))]


def windows_memory(rng: random.Random) -> list[Case]:
    """The writers' growth, and the two-byte `wchar_t`."""
    value = text(rng) * rng.choice([1, 1, 4])
    call = rng.choice(
        [
            "'{} and {}{}'.format(s, 12, s)",
            "'%s-%5d-%s' % (s, 12, s * 9)",
            "repr([s] * 9)",
            "b.decode('utf-8', 'backslashreplace')",
            "b.decode('ascii', 'backslashreplace')",
            "(s * 9).encode('ascii', 'xmlcharrefreplace')",
            "(s * 9).encode('latin-1', 'backslashreplace')",
            "s.encode('mbcs', 'replace')",
            "PyUnicode_FromWideChar(s, -1)",
        ]
    )
    start = f"s = {value!a}\nb = {damaged(rng, value.encode())!r}\n"
    sizes = (
        f"import sys\n{start}print(sys.getsizeof(s))\nr = {call}\nprint(sys.getsizeof(r), sys.getsizeof(s), ascii(r))"
    )
    return [on_windows(rng, start + call, suite="memory", mode="prompt"), on_windows(rng, sizes)]


GROUPS = [windows_pipe, windows_console, windows_files, code_pages, windows_memory]
