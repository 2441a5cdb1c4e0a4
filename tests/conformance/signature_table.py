"""What each function of the library says when it is called wrongly.

A row is a function's name, a key and a message, in which `{}` stands for what varies:

| Key | The call |
|---|---|
| `2`, `4+` | Has that many arguments, or at least that many, and no keyword |
| `2k` | Has that many by position, which no keyword can make up for |
| `keywords` | Has any keyword |
| `keywords:stored`, `keywords:unbound` | The same, as `f = s.count; f(…)` or as `str.count(s, …)`, where that differs |
| `total4+` | Has a keyword, and at least that many arguments in all |
| `unknown` | Has a keyword that the row `names` lacks |
| `twice:sep:1` | Has the keyword `sep`, and at least that many arguments by position |
| `type0`, `type0:float` | Has a value of a wrong type, or of that one, for that parameter |
"""

import json
import subprocess
import tempfile
from collections.abc import Iterator

import reference
from samples import PYTHONS

# It runs on every release. A call is compiled from source, since a method's words depend on how it is reached.
PROBE = r"""
import base64, binascii, codecs, io, itertools, json, keyword, math, os, re, string, sys, unicodedata, urllib, warnings
warnings.simplefilter("ignore")
OLD = sys.version_info[0] == 2
if OLD: import __builtin__ as builtins
else: import builtins, pathlib, urllib.parse
class Probe(object): pass
SKIPPED = '''breakpoint compile copyright credits eval exec execfile exit help input license quit raw_input reload
    apply coerce buffer memoryview super aiter anext dir vars locals globals file'''.split()
MODULES = {
    "math": None, "unicodedata": None, "binascii": None, "json": "dumps loads dump load",
    "string": "capwords maketrans",
    "base64": " ".join(name for name in dir(base64) if name.endswith(("encode", "decode", "bytes", "string"))),
    "codecs": " ".join(name for name in dir(codecs) if re.match("(.*_)?(en|de)code$|get|lookup|open|register_", name)),
    "io": "StringIO BytesIO TextIOWrapper open", "os": "fsencode fsdecode",
    "sys": "getsizeof getrefcount intern getdefaultencoding getfilesystemencoding getfilesystemencodeerrors",
    "urllib" if OLD else "urllib.parse": "quote quote_plus quote_from_bytes unquote unquote_plus unquote_to_bytes",
}
RECEIVERS = ["u'a'", "b'a'", "bytearray(b'a')", "[1]", "(1,)", "{1: 1}", "{1}", "frozenset([1])", "(1)", "(1.5)",
    "slice(1)", "io.StringIO()", "io.BytesIO()", "io.TextIOWrapper(io.BytesIO())", "io.open('a', 'wb')",
    "io.open('a', 'rb')", "io.open('a', 'r+b')"] + (["long(1)", "open('a', 'w+')"] if OLD else ["range(1)"])
OPERATORS = ["__%s__" % name for name in "add contains getitem len mod mul rmul".split()]
SAMPLES = ["'a'", "u'a'" if OLD else "b'a'", "9", "[]", "{}", "None"]  # no file has the number 9
COUNTING = re.compile(r"\d+ given|given$|got \d+$|missing|not found|"
    r"(takes|needs|requires|expected|have) .*(argument|arg\b)")
MOST = 10
# Keywords that a function's own documentation may not mention.
COMMON_WORDS = set('''base buffer buffering bytes closefd cmp data default doc encoding errors file initial_bytes
    initial_value input iterable keepends key line_buffering mode name ndigits newline number obj object real imag
    reverse sequence size source start strict string x'''.split())

def functions():
    for name in dir(builtins):
        if name.islower() and name[0] != "_" and name not in SKIPPED: yield name, "builtins." + name
    for module, names in MODULES.items():
        for name in names.split() if names else dir(eval(module)):
            if name[0] != "_" and hasattr(eval(module), name): yield module + "." + name, module + "." + name
    for receiver in RECEIVERS:
        for name in dir(eval(receiver)):
            is_public = name[0] != "_" or (receiver in RECEIVERS[:3] and name in OPERATORS)
            if is_public and hasattr(eval(receiver), name):
                yield type(eval(receiver)).__name__ + "." + name, receiver + "." + name

def complaint(source, values, *keywords):
    # The TypeError's message, or "" if there is none.
    call = "%s(%s)" % (source.replace("builtins.print", "show"), ", ".join(list(values) + [k + "=9" for k in keywords]))
    try: eval(call)
    except TypeError as error: return re.sub(r"\. Did you mean .*", "", str(error))
    except Exception: pass
    return ""

def miscount(source, count, *keywords):
    message = complaint(source, ["Probe()"] * count, *keywords)
    is_about_count = (count == 0 and not keywords) or COUNTING.search(message)
    is_constant = is_about_count and all(complaint(source, [s] * count, *keywords) == message for s in SAMPLES)
    return message if is_constant else ""

def template(messages):
    # One wording for the messages about several counts.
    wordings = set(re.sub(r"\b%d\b(?!.*\d)" % count, "{}", message) for count, message in messages)
    return wordings.pop() if len(wordings) == 1 else ""

def fitting(source, count):
    # Arguments of the right types, mended from left to right where there are too many to try all.
    if count <= 4:
        tries = itertools.product(SAMPLES, repeat=count)
    else:
        start = fitting(source, count - 1)
        tries = [start + [sample] for sample in SAMPLES] if start is not None else []
    return next((list(values) for values in tries if not complaint(source, values)), None)

def words_of(function):
    code = getattr(function, "__code__", None)
    about = "%s %s %s" % (function.__doc__, getattr(function, "__text_signature__", ""), code and code.co_varnames)
    return set(re.findall(r"\b[a-z_]+\b", about))

def count_rows(source, counts):
    last = MOST + 1
    while last > 0 and counts[MOST] and template([(n, counts[n]) for n in range(last - 1, MOST + 1)]): last -= 1
    for count in range(last): yield str(count), counts[count]
    if last <= MOST: yield "%d+" % last, template([(MOST, counts[MOST])])

def routes(source):
    receiver, _, name = source.rpartition(".")
    if receiver not in RECEIVERS: return
    yield "stored", complaint("[%s][0]" % source, [], "zzz")
    if type(getattr(type(eval(receiver)), name)) is type(str.upper):
        yield "unbound", complaint("type(%s).%s" % (receiver, name), [receiver], "zzz")

def keyword_rows(source, function, counts, allowed):
    always = set(complaint(source, ["Probe()"] * count, "zzz") for count in range(MOST))
    if len(always) == 1 and "keyword" in min(always) and "zzz" not in min(always):
        yield "keywords", min(always)
        for key, message in routes(source):
            if message != min(always): yield "keywords:" + key, message
        return
    totals = [(count + 1, miscount(source, count, "zzz")) for count in range(allowed[-1], allowed[-1] + 3)]
    if "{}" in template(totals[allowed[-1] == 0:]) and "positional" not in totals[-1][1] and counts[MOST]:
        yield "total%d+" % totals[0][0], template(totals[allowed[-1] == 0:])
    values = fitting(source, allowed[0])
    unknown = "" if values is None else complaint(source, values, "zzz")
    if "zzz" not in unknown: return
    words = COMMON_WORDS | words_of(function)
    is_known = lambda word: complaint(source, values, word) != unknown.replace("zzz", word)
    names = sorted((word for word in words - set(keyword.kwlist) - {"async", "await"} if is_known(word)))
    yield "unknown", unknown.replace("zzz", "{}")
    yield "names", " ".join(names)
    for count in range(allowed[0]):
        if all(complaint(source, values[:count], name) == counts[count] for name in names + ["zzz"]):
            yield "%dk" % count, counts[count]
    for name in names:
        for count in allowed[:5]:
            message = complaint(source, fitting(source, count) or [], name)
            if "given by name" in message or "multiple values" in message:
                yield "twice:%s:%d" % (name, count), message
                break

def type_rows(source, allowed):
    for position in range(min(allowed[-1], 5)):
        values = fitting(source, min(count for count in allowed if count > position))
        if values is None: continue
        swapped = lambda value: complaint(source, values[:position] + [value] + values[position + 1:])
        usual = swapped("Probe()").replace("Probe", "{}")
        if not usual or "0x" in usual or "__main__" in usual: continue
        yield "type%d" % position, usual
        for value in "None", "1.5", "u'a'", "b'a'", "bytearray(b'a')", "()":
            kind = type(eval(value)).__name__
            if swapped(value) != usual.replace("{}", kind): yield "type%d:%s" % (position, kind), swapped(value)

show, output, sys.stdout = getattr(builtins, "print"), sys.stdout, open(os.devnull, "w")
answer = []
for name, source in functions():
    function = eval(source.replace("builtins.print", "show"))
    if not callable(function): continue
    counts = [miscount(source, count) for count in range(MOST + 1)]
    allowed = [count for count in range(MOST + 1) if not counts[count]]
    if not allowed: continue
    rows = list(count_rows(source, counts)) + list(keyword_rows(source, function, counts, allowed))
    if not hasattr(function, "__code__") and counts[MOST]: rows += type_rows(source, allowed)
    answer += [" ".join((name, key, message)) for key, message in rows if message]
json.dump(answer, output)
"""


def complaints(version: str) -> set[str]:
    with tempfile.TemporaryDirectory() as folder:
        command = reference.isolated(version, PROBE)
        done = subprocess.run(command, cwd=folder, check=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    return set(json.loads(done.stdout))


def rows() -> Iterator[str]:
    yield "What a wrong call raises: function, key, message, and a 0 or 1 for each release. See signature_table.py."
    releases = [complaints(version) for version in PYTHONS]
    for row in sorted(set.union(*releases)):
        yield f"{row} @{''.join(str(int(row in release)) for release in releases)}"
