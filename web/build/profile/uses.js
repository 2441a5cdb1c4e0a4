// The commonest uses, whose code goes in the modules that load first. Any other waits for more.

/** With its release, where that is not the newest. @typedef {[program: string, python?: string]} Program */

const WRITER = "b = '我是一个自由开发者'.encode()\ns = b.decode()\ns";

/** The player's middle part draws these. @type {Program[]} */
export const DRAWN = [
  [WRITER, "3.9"],
  [WRITER],
  ["'我是一个自由开发者'.encode().decode()", "3.9"],
  ["s = '你好'\nprint(s)\nlen(s)"],
  ["b'caf\\xc3\\xa9'.decode('utf-8')", "3.12"],
  ["'hello, world!'.encode('utf-8')"],
];

/** Of each width and length, and in each order in which widths can meet. */
const TEXTS = [
  "",
  "a",
  "é",
  "hi",
  "Hello, World 123!",
  "café",
  "Ünï",
  "你好",
  "Привет",
  "😀",
  "aé我😀 and back to ASCII",
];
const USES = [
  (/** @type {string} */ text) => `s = '${text}'\ns`,
  (/** @type {string} */ text) => `s="${text}"\nprint(s)\nlen(s)\n`,
  (/** @type {string} */ text) => `'${text}'.encode().decode()`,
  (/** @type {string} */ text) => `b = '${text}'.encode('utf-8')\nb\nb.decode('utf-8')`,
];

/** The basic engine runs these in every Python 3: literals, UTF-8 and `print`. */
export const BASIC = [
  ...DRAWN.map(([program]) => program),
  ...[...TEXTS, "我是一个自由开发者"].flatMap((text) => USES.map((use) => use(text))),
];

/** The engine's first part runs these too, beside the examples and the lessons. */
export const ORDINARY = [
  "name = 'Zoë'\nprint(f'Hello, {name}!', 'x' * 3, '%s' % name)\nname[0], name[1:], name == 'Zoe'",
  "words = ' a b é '.strip().split()\nfor word in words:\n    if word != 'b':\n        print(ord(word), chr(233))",
  "'中文'.encode('gbk').decode('gbk')\n'é'.encode('latin-1').decode('ascii', errors='ignore')\n'é'.encode('ascii')",
  "import sys\nsys.getsizeof('é')  # a comment\nbytes.fromhex('e4bda0').hex()\nstr(b'a', 'utf-8')\nlist(b'ab')",
  "s = 'unclosed",
  "print(undefined)",
];

const frame = (/** @type {string} */ path, /** @type {string} */ code) =>
  `Traceback (most recent call last):\n  File "${path}", line 12, in <module>\n    ${code}\n`;
const READERS = [
  "",
  frame("C:\\work\\count.py", "text = open('notes.txt').read()") +
    '  File "C:\\Python312\\Lib\\encodings\\cp1252.py", line 23, in decode\n    return codecs.charmap_decode(input,self.errors,decoding_table)[0]\n',
  frame("/home/me/words.py", "words = open('words.txt').read()"),
  frame("/home/me/load.py", "rows = pd.read_csv('people.csv', sep=';')"),
  frame("D:\\代码\\read.py", "text = f.read()\n           ^^^^^^^^"),
  frame("config.py", "settings = json.load(open(path))"),
  frame("log.py", "for line in file:"),
  frame("fetch.py", "page = response.decode('utf-8')"),
];
const WRITERS = ["", frame("C:\\work\\job.py", "print(line)"), frame("/srv/job.py", "f.write(text)")];
const DECODE_ERRORS = [
  "'utf-8' codec can't decode byte 0xe9 in position 31: invalid continuation byte",
  "'utf-8' codec can't decode byte 0xd0 in position 0: invalid continuation byte",
  "'utf-8' codec can't decode byte 0xc4 in position 1207: invalid continuation byte",
  "'utf-8' codec can't decode byte 0xf6 in position 14: invalid start byte",
  "'utf-8' codec can't decode byte 0xff in position 0: invalid start byte",
  "'utf-8' codec can't decode byte 0xb0 in position 5: invalid start byte",
  "'utf-8' codec can't decode byte 0x92 in position 18: invalid start byte",
  "'utf-8' codec can't decode byte 0xa3 in position 1: invalid start byte",
  "'utf-8' codec can't decode bytes in position 1022-1023: unexpected end of data",
  "'charmap' codec can't decode byte 0x9d in position 12: character maps to <undefined>",
  "'charmap' codec can't decode byte 0x81 in position 2041: character maps to <undefined>",
  "'gbk' codec can't decode byte 0x80 in position 20: illegal multibyte sequence",
  "'gbk' codec can't decode byte 0xad in position 2: illegal multibyte sequence",
  "'ascii' codec can't decode byte 0xe4 in position 0: ordinal not in range(128)",
  "'ascii' codec can't decode byte 0xc3 in position 17: ordinal not in range(128)",
];
const ENCODE_ERRORS = [
  "'gbk' codec can't encode character '\\u2714' in position 3: illegal multibyte sequence",
  "'gbk' codec can't encode character '\\xa0' in position 110: illegal multibyte sequence",
  "'charmap' codec can't encode character '\\U0001f600' in position 0: character maps to <undefined>",
  "'charmap' codec can't encode characters in position 4-9: character maps to <undefined>",
  "'ascii' codec can't encode character '\\xe9' in position 23: ordinal not in range(128)",
  "'ascii' codec can't encode characters in position 0-1: ordinal not in range(128)",
];

/** The diagnosing engine explains these: each error, from each kind of statement. */
export const PASTES = [
  ...DECODE_ERRORS.map((error) => READERS.map((frames) => `${frames}UnicodeDecodeError: ${error}`)),
  ...ENCODE_ERRORS.map((error) => WRITERS.map((frames) => `${frames}UnicodeEncodeError: ${error}`)),
];
