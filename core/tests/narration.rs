//! Every step has words and a line of pseudo-code, in both languages.

mod common;

use std::collections::BTreeSet;

use strscope::frame::Detail;
use strscope::narration::{Language, SourceLink, glyph};
use strscope::{Function, Kind};
use strscope::{Mode, Playback, Release, Request, Trace};

/// Steps that no recorded case takes.
const EXTRA: [&str; 8] = [
    "for old in b'', b'a', b'ab':\n    for new in b'', b'x', b'xy', b'xyz': b = b'abc'.replace(old, new)",
    "import codecs\n'한'.encode('johab')\ncodecs.getincrementalencoder('euc_jis_2004')().encode('か')",
    "s = 'ab'; n = 255\n'{} {:5}{:5}{:5.1f}{:x}{}'.format(s, s, n, 2.5, n, 2.5)\n'{k}'.format_map({'k': None})\n\
     format(s), format(2.5, 'f'), '%s!' % (s,), '%.5x %5X' % (n, n), ('%s' * 40) % ((s,) * 40)",
    "import io\nf = io.StringIO(); f.write('ab\\n'); f.write('é')\nf.getvalue(); f.seek(0); f.read(2); f.readline()\n\
     f.write('more text'); f.truncate(1); f.close(); g = io.StringIO('ab')",
    "def g(xs):\n    for x in xs:\n        if x: continue\n        yield x\n        break\nxs = [1, 2]\nxs[1] = 0\nlist(g(xs))\ndel xs\n\
     def f(): return 1\ntry: raise ValueError(f())\nexcept ValueError: pass",
    "s = b'ab\\xffcd\\xed\\xa0\\x80'.decode('ascii', 'replace'); t = 'ab'; u = 'ab'\nb'\\xff\\xff'.decode(errors='replace')",
    "str(b'ab', 'utf-8')\n'\\ud800'.encode('utf-8', 'surrogateescape')\nfor n in range(20000): pass",
    "repr([(1, 'a'), {1: 2}, {3}, {}.keys(), range(2), slice(1)] + [0] * 32)\nascii('a')\nascii('é')",
];

/// No such interpreter can be recorded.
const NARROW: &str = "s = u'\\U0001f600汉'\ns\nprint s[2]\nprint 'a', 1\nprint\nb = s.encode('mbcs')\nb.decode('mbcs')\n\
                      with open('a', 'w') as f: f.write('a\\n')\nopen('a').read()";

fn corpus() -> impl Iterator<Item = Trace> {
    let recorded = common::recordings()
        .into_iter()
        .filter(|recording| !recording.is_refusable)
        .map(|recording| strscope::trace(&recording.request).unwrap());
    let prologues = Release::all()
        .map(|release| strscope::trace(&Request { prologue: true, ..Request::prompt(release, "") }).unwrap());
    let unrun = Request { mode: Mode::Script, ..common::request("3.15", "async def f(): pass") };
    recorded
        .chain(prologues)
        .chain([strscope::trace(&common::on_windows("2.7", "cp936", NARROW)).unwrap()])
        .chain([unrun, common::request("3.15", "s = 'a'\nimport re")].map(|request| strscope::trace(&request).unwrap()))
        .chain(EXTRA.iter().flat_map(|program| ["3.9", "3.15"].map(|version| common::trace(version, program))))
}

#[test]
fn every_kind_of_step_is_told_in_every_function() {
    let (mut seen, mut functions, mut code) = (BTreeSet::new(), Vec::new(), String::new());
    let (mut lineless, mut sourceless) = (BTreeSet::new(), BTreeSet::new());
    for trace in corpus() {
        for step in &trace.steps {
            let name = trace.build.name_of(step.function());
            if !seen.insert((step.kind.key(), step.function() as usize, trace.build.target.release.version())) {
                continue;
            }
            functions.push(step.function());
            // That one belongs to the C library.
            if name != "fwrite" && SourceLink::of(&trace.build, step.function()).is_none() {
                sourceless.insert(format!("{name} in {}", trace.build.target.release.version()));
            }
            let marked = Language::ALL.map(|language| {
                let (caption, pseudo_code) = (language.caption(step), language.pseudo_code(step));
                let words = format!("{} {}", caption.what, caption.why);
                assert!(!words.contains(['⟨', '\n']) && !words.contains("**"), "{words}");
                code += &pseudo_code.lines.concat();
                lineless.extend(pseudo_code.current.is_none().then(|| format!("{name} @{}", step.kind.key())));
                pseudo_code.current
            });
            assert_eq!(marked[0], marked[1], "{name}");
        }
    }
    assert!(sourceless.is_empty() && lineless.is_empty(), "no source for {sourceless:?}, or line for {lineless:?}");
    let unused: Vec<_> = Kind::keys().iter().filter(|key| !seen.iter().any(|(used, ..)| used == *key)).collect();
    let uncalled: Vec<_> = Function::ALL.iter().filter(|function| !functions.contains(function)).collect();
    assert!(unused.is_empty() && uncalled.is_empty(), "no trace has the steps {unused:?}, or calls {uncalled:?}");

    let macros = "PyUnicode_WRITE _PyUnicodeWriter_Prepare PyUnicode_KIND PyUnicode_DATA PyUnicode_1BYTE_DATA \
                  PyUnicode_GET_LENGTH PyUnicode_MAX_CHAR_VALUE PyUnicode_IS_ASCII PyUnicode_IS_COMPACT PyUnicode_IS_READY \
                  PyUnicode_Check PyType_FastSubclass PyType_HasFeature _PyUnicode_COMPACT_DATA _PyUnicode_NONCOMPACT_DATA \
                  _Py_ALIGN_DOWN IS_CONTINUATION_BYTE STRINGLIB_MAX_CHAR Py_SETREF PY_SSIZE_T_MAX";
    for name in macros.split_whitespace() {
        assert!(code.contains(name), "no pseudo-code mentions {name}");
    }
}

#[test]
fn the_whole_way_from_the_c_api_to_the_writer_is_on_the_stack() {
    let program = "b = 'abcdefghé我😀!'.encode()\nPyUnicode_FromString(b)\ns = PyUnicode_FromStringAndSize(None, 3)\nPyUnicode_FromUnicode('ab', 2)";
    let trace = common::trace("3.9", program);
    let frames: BTreeSet<_> = trace.steps.iter().map(|step| trace.build.name_of(step.function())).collect();
    let expected = "PyUnicode_FromString PyUnicode_FromStringAndSize PyUnicode_FromUnicode _PyUnicode_New PyUnicode_New \
                    PyUnicode_DecodeUTF8Stateful unicode_decode_utf8 ascii_decode asciilib_utf8_decode ucs1lib_utf8_decode \
                    ucs2lib_utf8_decode ucs4lib_utf8_decode _PyUnicodeWriter_InitWithBuffer _PyUnicodeWriter_Update _PyUnicodeWriter_Finish \
                    _PyUnicodeWriter_WriteCharInline _PyUnicodeWriter_PrepareInternal _PyUnicode_FastCopyCharacters \
                    _copy_characters resize_compact";
    assert_eq!(expected.split_whitespace().find(|name| !frames.contains(name)), None);
}

fn story(version: &str, program: &str, language: Language) -> String {
    let playback = Playback::new(common::trace(version, program));
    let captions = playback.stops(Detail::Story).iter().map(|index| language.caption(&playback.trace.steps[*index]));
    captions.map(|caption| format!("{}\n    {}\n", caption.what, caption.why)).collect()
}

#[test]
fn stories() {
    let nine = "'我是一个自由开发者'.encode().decode()";
    insta::assert_snapshot!("guess_widen_shrink", story("3.9", nine, Language::English));
    insta::assert_snapshot!("count_first", story("3.15", nine, Language::Chinese));
    insta::assert_snapshot!("bad_byte", story("3.13", r"b'caf\xe9!'.decode()", Language::English));
}

#[test]
fn what_cannot_be_seen_is_named() {
    let shown = [0x20, 0x0A, 0x85, 0x200B, 0x202E, 0x301, 0xD800, 0x5D0].map(|ch| glyph(ch).text);
    assert_eq!(shown, ["SP", "\\n", "85", "ZWSP", "202E", "◌\u{301}", "D800", "א"]);
}
