"""Programs that fail because they mix `str` and `bytes`, or name a host wrongly."""

from typing import Any

from advice_programs import Case, last_line

START = "import base64, csv, hashlib, hmac, io, json, pickle, re, urllib.request\ntext, data = 'é,b', 'é,b'.encode()\n"


def mixing(statement: str, wanted: str, **fields: Any) -> Case:
    return Case(statement, f"{START}{statement}\nassert result == {wanted}, result\n", **fields)


def writing(statement: str, content: bytes, **fields: Any) -> Case:
    return Case(statement, f"{START}{statement}\n", leaves={"out": content}, **fields)


def by_hand(case: Case, old: str, new: str) -> Case:
    case.by_hand = {"program": case.program.replace(old, new)}
    return case


def resolving(host: str) -> Case:
    return by_hand(mixing(f"result = {host!r}.encode('idna')", "b'db.example'"), host, "db.example")


MIXING = [
    mixing("result = 'Basic ' + base64.b64encode(text)", "'Basic w6ksYg=='"),
    mixing("result = base64.b64encode(text + '!').decode()", "'w6ksYiE='"),
    mixing("result = hashlib.md5(text).hexdigest()", "hashlib.md5(data).hexdigest()"),
    mixing("result = hmac.new(text, 'm', 'md5').digest()", "hmac.digest(data, b'm', 'md5')"),
    mixing("result = io.BytesIO(text).read()", "data"),
    mixing("result = io.StringIO(data).read()", "text"),
    mixing("result = data.split(',')", "['é', 'b']"),
    mixing("result = data.strip().replace('b', 'c')", "'é,c'"),
    mixing("result = data.startswith('é')", "True"),
    mixing("result = text.endswith(b'b')", "True"),
    mixing("result = text.replace(b'b', b'c')", "'é,c'"),
    mixing("result = 'b' in data", "True"),
    mixing("result = data not in text", "False"),
    mixing("result = 'got ' + data + '!'", "'got é,b!'"),
    mixing("result = 'got ' + text.encode('utf-8')", "'got é,b'"),
    mixing("result = data + '\\r' + '\\n'", "data + b'\\r\\n'"),
    mixing("result = ''\nresult += data[:2]", "'é'"),
    mixing("result = re.findall(r'\\w', data)", "['é', 'b']"),
    mixing("pattern = re.compile('b')\nresult = pattern.sub('c', data)", "'é,c'"),
    mixing("result = re.search(b'b', text).start()", "3"),
    mixing("result = '-'.join([text, data])", "'é,b-é,b'"),
    mixing("result = b''.join(part for part in [text, data])", "data * 2"),
    mixing("result = json.dumps({'a': data}, ensure_ascii=False)", """'{"a": "é,b"}'"""),
    mixing("result = bytes(text)", "data"),
    mixing("result = text.decode('utf-8').upper()", "'É,B'"),
    mixing("result = str(text, 'utf-8')", "text"),
    mixing("result = data.encode('utf-8')", "data"),
    mixing("result = b'{}!'.format(text)", "'é,b!'"),
    mixing(
        "data = text\n# here\nresult = hashlib.md5(data).digest()[0]",
        "hashlib.md5(text.encode()).digest()[0]",
        pasted=last_line,
    ),
    mixing("text = data\n# here\nresult = '' + text", "'é,b'", pasted=last_line),
    writing("open('out', 'wb').write(f'{text}\\n')", "é,b\n".encode()),
    writing("with open('out', 'w', encoding='utf-8') as f:\n    f.write(data)", "é,b".encode()),
    writing("with open('out', 'w', encoding='utf-8') as f:\n    f.write(text.encode('utf-8'))", "é,b".encode()),
    writing("pickle.dump(1, open('out', 'w'), 0)", b"I1\n."),
    writing("json.dump([1], open('out', 'wb'))", b"[1]"),
    by_hand(
        writing("f = open('out', 'wb')\ncsv.writer(f).writerow([1])", b"1\r\n"),
        "'wb'",
        "'w', encoding='utf-8', newline=''",
    ),
    resolving("db..example"),
    resolving("d" * 64 + ".example"),
]
