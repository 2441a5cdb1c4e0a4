"""Garbled texts and files. On a real interpreter, each reading's fix must give the text that the reading shows."""

import json
import shlex
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from reference import interpreter

PYTHONS = ("3.9", "3.15")
# So many readings of each are followed.
READINGS = 4
# Runs a fix, and prints what each of its expressions gives. A file that is opened is read, with its line ends kept.
RUNNER = """
import ast, builtins, json, sys
fix, text, path = json.load(sys.stdin)
def opened(path, mode='r', **named):
    return builtins.open(path, mode, **named) if 'b' in mode else builtins.open(path, mode, newline='', **named)
names, values = {'text': text, 'path': path, 'data': open(path, 'rb').read(), 'open': opened}, []
for statement in ast.parse(fix).body:
    if isinstance(statement, ast.Expr):
        value = eval(compile(ast.Expression(statement.value), 'fix', 'eval'), names)
        values += [] if value is None else [value if isinstance(value, str) else value.read()]
    else:
        exec(compile(ast.Module([statement], []), 'fix', 'exec'), names)
print(json.dumps(values))
"""


class Problem(NamedTuple):
    given: str | bytes
    # What one of its first readings must say.
    original: str


ROWS = "José,Málaga\n" * 9
PROBLEMS = [
    *(
        Problem(*case)
        for case in [
            ("SeÃ±or", "Señor"),
            ("â€œit'sâ€\x9d", "“it's”"),
            ("ï»¿id,name", "id,name"),
            ("itÃƒÂ¢Ã¢â€šÂ¬Ã¢â€žÂ¢s", "it’s"),
            ("It\x92s", "It’s"),
            ("ä÷ìèä çéä", "הקלטה חיה"),
            ("涓€涓\ue043汉", "一个人"),
            ("ÿþh\0e\0l\0l\0o\0", "hello"),
            ("The â€œbestâ€ option", "The “best” option"),
            ("VoilÃ , dÃ©jÃ  vu", "Voilà, déjà vu"),
            ("Le café Ã©tait bon", "Le café était bon"),
            ("Привет, äîðîãîé äðóã", "Привет, дорогой друг"),
            ("espaã±a y mã©xico", "españa y méxico"),
            ('{"name": "Micha\\u00c5\\u0082 \\"M\\""}', '{"name": "Michał \\"M\\""}'),
            ('["\\ud83d\\ude00"]', '["😀"]'),
            ("u'caf\\xe9'", "u'café'"),
            ("\\ud83d\\ude00 ok", "😀 ok"),
            ("C:\\users\\caf\\u00e9", "C:\\users\\café"),
            ("%u4F60%u597D", "你好"),
            ("caf&Atilde;&copy; &#8364;5 &#147;", "café €5 “"),
            ("&amp;eacute;t&amp;eacute;", "été"),
            ("caf%C3%A9%20bar", "café bar"),
            ("%D6%D0%CE%C4%B2%E2%CA%D4", "中文测试"),
            ("Gr=C3=BC=C3=9Fe aus K=C3=\n=B6ln", "Grüße aus Köln"),
            ("Re: =?utf-8?B?R3LDvMOfZQ==?= =?UTF-8?Q?_aus_K=C3=B6ln?=", "Re: Grüße aus Köln"),
            ("\x1b$B$3$s$K$A$O\x1b(B", "こんにちは"),
            ("$B$3$s$K$A$O(B", "こんにちは"),
            ("Gr+APwA3w-e", "Grüße"),
            ("~{VPND~}", "中文"),
            ("xn--mnchen-3ya.de", "münchen.de"),
            ("see http://xn--mnchen-3ya.de/", "see http://münchen.de/"),
            ("Cafe\u0301\u200b 1\xa0000", "Café 1 000"),
        ]
    ),
    *(
        Problem(text.encode(name), text)
        for text, name in [
            ("Łódź, Kraków\r\n", "cp1250"),
            ("名前,住所", "utf-16"),
            ("名前,住所", "iso2022_jp"),
            (ROWS, "utf-8-sig"),
        ]
    ),
    Problem(ROWS.encode() + "René,Nîmes\n".encode("cp1252"), ROWS + "René,Nîmes\n"),
    Problem(ROWS.encode() + "张三,北京市朝阳区\n".encode("gbk"), ROWS + "张三,北京市朝阳区\n"),
    Problem("王芳,上海".encode()[:-1], "王芳,上\\xe6\\xb5"),
    Problem(("张三,北京市朝阳区\n" * 9).encode("gbk") + b"\xd5\n", "张三,北京市朝阳区\n" * 9 + "\\xd5\n"),
    Problem(ROWS.encode().decode("cp1252").encode("utf-16"), ROWS),
    Problem(b'{"name": "Micha\\u00c5\\u0082"}', '{"name": "Michał"}'),
]


def follow(problem: Problem, command: str) -> list[str]:
    """What goes wrong."""
    paste, content = (problem.given, b"") if isinstance(problem.given, str) else ("", problem.given)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "in.txt"
        path.write_bytes(content)
        asking = [word for word in shlex.split(command) if word != "--json"] + [str(path)] * bool(content)

        def ask(*options: str) -> str:
            return subprocess.run(
                [*asking, *options], input=paste.encode(), capture_output=True, check=True
            ).stdout.decode()

        failures, texts = [], []
        for number, finding in enumerate(json.loads(ask("--json"))["findings"][:READINGS], 1):
            if not finding["fix"]:
                continue
            texts.append(ask("--reading", str(number), "--text"))
            for version in PYTHONS:
                given = json.dumps([finding["fix"], paste, str(path)])
                done = subprocess.run(
                    [interpreter(version), "-W", "error::DeprecationWarning", "-c", RUNNER],
                    input=given,
                    text=True,
                    capture_output=True,
                )
                if done.returncode or set(json.loads(done.stdout)) != {texts[-1]}:
                    told = f"{finding['fix']}\n{done.stdout}{done.stderr}is not {texts[-1]!r}"
                    failures.append(f"FAIL {problem.given!r} on {version}: {told}")
    if problem.original not in texts[:2]:
        failures.append(f"FAIL no fix of {problem.given!r} gives {problem.original!r}: {texts}")
    return failures
