//! The advice on tracebacks. `tests/conformance/advice.py` goes on to run each kind of fix on real interpreters.

mod common;

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;
use strscope::diagnose::{self, Diagnosis};
use strscope::narration::Language;

const NOT_UTF8: &str =
    "UnicodeDecodeError: 'utf-8' codec can't decode byte 0xe9 in position 3: invalid continuation byte";
const NOT_IN_GBK: &str =
    r"UnicodeEncodeError: 'gbk' codec can't encode character '\u2714' in position 3: illegal multibyte sequence";

fn traceback(code: &str, error: &str) -> String {
    format!("Traceback (most recent call last):\n  File \"job.py\", line 4, in <module>\n    {code}\n{error}")
}

fn fix(paste: &str) -> String {
    diagnose::paste(paste, Language::English).fix.unwrap_or_default()
}

fn notes(diagnosis: &Diagnosis) -> String {
    diagnosis.notes.iter().map(|note| format!("{note}\n")).collect()
}

#[test]
fn each_written_case_gets_what_it_must_and_nothing_that_it_must_not() {
    for line in include_str!("advice.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let language = case["lang"].as_str().and_then(Language::named).unwrap_or_default();
        let diagnosis = diagnose::paste(case["paste"].as_str().unwrap(), language);
        let fix = diagnosis.fix.clone().unwrap_or_default();
        let prominent = format!("{}\n{fix}", diagnosis.headline);
        let all = format!("{prominent}\n{}", notes(&diagnosis));
        let has_any = |field: &str, text: &str| {
            Some(case[field].as_array()?.iter().any(|words| text.contains(words.as_str().unwrap())))
        };
        let verdicts = [has_any("fix", &fix), has_any("says", &all), has_any("never", &prominent).map(|has| !has)];
        assert!(verdicts.contains(&Some(true)) && !verdicts.contains(&Some(false)), "{}: {all}", case["id"]);
    }
}

#[test]
fn a_fix_is_the_users_own_call() {
    let decoding = r#"
        rows = list(csv.reader(open(name(1, 2), "r", newline="")))  # (all) => rows = list(csv.reader(open(name(1, 2), "r", newline="", encoding='cp1252')))  # (all)
        df = pd.read_csv(open('a, b).csv'), sep=';') => df = pd.read_csv(open('a, b).csv', encoding='cp1252'), sep=';')
        df = pd.read_csv(f) => open(..., encoding='cp1252')
        df = pandas.read_csv(path, => pandas.read_csv(..., encoding='cp1252')
        long_description=(here / 'README').read_text("UTF8"), => long_description=(here / 'README').read_text('cp1252'),
        open(b, 'w').write(open(a).read()) => open(b, 'w').write(open(a, encoding='cp1252').read())
        s = open(a, 'rb').read().decode(errors='strict') => s = open(a, 'rb').read().decode(errors='strict', encoding='cp1252')
        s = a.decode('gbk') + b.decode(charset) => s = a.decode('gbk') + b.decode('cp1252')
        print(f"got {data.decode()}") => print(f"got {data.decode('cp1252')}")
        text = tokenizer.decode(ids) => open(..., encoding='cp1252')
        df = pd.read_csv('a.xlsx', sep=',', header=0) => df = pd.read_excel('a.xlsx', header=0)
        settings.read('a.ini') => settings.read('a.ini', encoding='cp1252')"#;
    let encoding = r"
        with open(p, mode='a+') as f: f.write(x) => with open(p, mode='a+', encoding='gb18030') as f: f.write(x)
        df.to_csv(p, mode='a', encoding='gbk') => df.to_csv(p, mode='a', encoding='gb18030')
        open(p, how).write(x) => open(p, how, encoding='utf-8').write(x)
        gzip.open(p, 'xt').write(x) => gzip.open(p, 'xt', encoding='utf-8').write(x)
        with open('log.txt', 'a') as f: => with open('log.txt', 'a', encoding='gb18030') as f:
        f.write(input + child.stdout) => open(..., encoding='utf-8')
        writer.writerow(row) => open(..., encoding='utf-8')
        print(x, file=log) => open(..., encoding='utf-8')";
    for (cases, error) in [(decoding, NOT_UTF8), (encoding, NOT_IN_GBK)] {
        for (code, mended) in cases.trim().lines().map(|case| case.trim().split_once(" => ").unwrap()) {
            assert_eq!(fix(&traceback(code, error)), mended);
        }
    }
}

#[test]
fn the_call_is_found_however_the_traceback_was_copied() {
    let plain = traceback("text = open(\"a\").read()", NOT_UTF8);
    let prefixed = |margin: &str| plain.lines().map(|line| format!("{margin}{line}\n")).collect::<String>();
    let timed: String = plain.lines().enumerate().map(|(index, line)| format!("web | 10:0{index} {line}\n")).collect();
    let pastes = [
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace('\n', "\n\n"),
        plain.replace('\n', " "),
        plain.replace("  ", ""),
        plain.replace("  ", "\u{A0}\u{A0}"),
        plain.replace("  ", "\t"),
        plain.replace('"', "&quot;").replace('\'', "&#39;"),
        plain.replace("\"job.py\"", "“job.py”").replace("\"a\"", "“a”"),
        plain.replace("open", "\x1B[31mopen\x1B[0m"),
        plain.replace("job.py", r"C:\pythonProject\lib\job.py"),
        plain.replace(" in position", "\nin position"),
        prefixed("      "),
        prefixed("> "),
        prefixed("    | "),
        timed,
        serde_json::json!({ "error": plain }).to_string(),
        format!("{NOT_UTF8}\n\nI get this:\n```\n{plain}\n```\nWhy {NOT_UTF8}?"),
        format!("text = open(\"a\").read()\n{NOT_UTF8}"),
        format!(">>> text = open(\"a\").read()\n{}", traceback("", NOT_UTF8).replace("job.py", "<stdin>")),
    ];
    for paste in pastes {
        let diagnosis = diagnose::paste(&paste, Language::English);
        assert_eq!(diagnosis.fix.as_deref(), Some("text = open(\"a\", encoding='cp1252').read()"), "{paste}");
        assert_eq!(diagnosis.replaces.as_deref(), Some("text = open(\"a\").read()"));
    }
}

#[test]
fn a_file_that_is_opened_on_an_earlier_line_is_mended_there() {
    let code = ["def count():", "    with open(path) as f, open(other) as g:", "        rows = csv.reader(g)"];
    let numbered = |gutter: &str| {
        code.iter().enumerate().map(|(index, line)| format!("{gutter}{} {line}\n", index + 1)).collect::<String>()
    };
    let failing = "        next(rows)";
    let pastes = [
        format!(
            "UnicodeDecodeError    Traceback (most recent call last)\nCell In[1], line 4, in count()\n{}----> 4 {failing}\n\n\
             File <frozen codecs>:322, in BufferedIncrementalDecoder.decode(self, input, final)\n\n{NOT_UTF8}",
            numbered("      ")
        ),
        format!("│ /tmp/b.py:4 in count │\n{}│ ❱ 4 {failing} │\n╰───╯\n{NOT_UTF8}", numbered("│   ")),
        format!(
            "    {}\n>   {failing}\n\nb.py:4: \n_ _ _\n\n>   ???\nE   {NOT_UTF8}\n\n<frozen codecs>:322: UnicodeDecodeError\n\
             FAILED b.py::test - UnicodeDecodeError: 'utf-8' codec can't decode byte 0xe...",
            code.join("\n    ")
        ),
        format!("{}\n{failing}\n\n{}", code.join("\n"), traceback(failing, NOT_UTF8)),
    ];
    for paste in pastes {
        assert_eq!(fix(&paste), "with open(path) as f, open(other, encoding='cp1252') as g:", "{paste}");
    }
}

#[test]
fn a_damaged_frame_is_not_misread() {
    let no_module = format!("File \"job.py\", line 4, in print(name) {NOT_IN_GBK}");
    assert_eq!(fix(&no_module), "import sys\nsys.stdout.reconfigure(encoding='utf-8')");
    let shortened =
        "File \".../subprocess.py\", line 1, in _translate_newlines\n    data = data.decode(encoding, errors)";
    let child = traceback("subprocess.run(command, text=True)", &format!("{shortened}\n{NOT_UTF8}"));
    assert_eq!(fix(&child), "subprocess.run(command, text=True, encoding='cp1252')");
    for spelling in ["LookupError : unknown encoding : uft-8", "LookupError: unknown encoding: 'uft-8'."] {
        assert_eq!(
            diagnose::paste(spelling, Language::English).headline.to_string(),
            "Python has no codec named uft-8."
        );
    }
}

#[test]
fn a_release_without_utf8_mode_is_not_told_to_use_it() {
    let error =
        r"UnicodeEncodeError: 'ascii' codec can't encode character '\xe9' in position 3: ordinal not in range(128)";
    let on = |version: &str, code| traceback(code, error).replace("job.py", &format!("/srv/python{version}/job.py"));
    assert_eq!(fix(&on("3.6", "print(name)")), "export PYTHONIOENCODING=utf-8");
    assert_eq!(fix(&on("3.6", "os.stat(name)")), "export LC_ALL=C.UTF-8");
    for version in ["3.7", "3.12"] {
        assert_eq!(fix(&on(version, "os.stat(name)")), "export PYTHONUTF8=1");
    }
}

/// The modes for writing that some code spells out.
fn writing_modes(code: &str) -> Vec<&str> {
    let is_mode = |word: &&str| word.len() <= 3 && word.chars().all(|letter| "rwaxbt+".contains(letter));
    code.split(['\'', '"']).filter(is_mode).filter(|mode| mode.contains(['w', 'a', 'x', '+'])).collect()
}

fn statements() -> impl Strategy<Value = String> {
    let shapes = [
        "open(pMODE).write(s)",
        "s = open(pMODE).read()",
        "with open(pMODE) as f: print(s, file=f)",
        "json.dump(s, codecs.open(pMODE), ensure_ascii=False)",
        "s = pickle.load(open(pMODE))",
        "gzip.open(pMODE).write(s.encode())",
        "df.to_csv(pMODE)",
        "f = open(pMODE)",
        "open(pMODE,",
        "f.write(s)",
        "path.write_text(s)",
        "",
    ];
    let modes =
        ["", ", 'r'", ", 'a'", ", \"w\"", ", mode='x'", ", 'r+'", ", 'at'", ", 'rb'", ", how", ", encoding='gbk'"];
    (select(shapes.to_vec()), select(modes.to_vec())).prop_map(|(shape, mode)| shape.replace("MODE", mode))
}

fn errors() -> impl Strategy<Value = String> {
    let codecs = || select(vec!["utf-8", "gbk", "ascii", "charmap", "latin-1", "utf-16-le", "gb2312"]);
    let reasons = || select(vec!["invalid start byte", "unexpected end of data", "surrogates not allowed"]);
    let bytes = select(vec!["byte 0xe9", "byte 0x8b", "byte 0x80", "byte 0xff", "byte 0x89", "byte 0xef", "bytes"]);
    let chars = select(vec![r"character '\u2714'", r"character u'\xe9'", r"character '\ud83d'", r"character '\ufeff'"]);
    let places = || select(vec!["0", "1", "6-7", "1023"]);
    prop_oneof![
        3 => (codecs(), bytes, places(), reasons()).prop_map(|(codec, unit, at, why)| {
            format!("UnicodeDecodeError: '{codec}' codec can't decode {unit} in position {at}: {why}")
        }),
        3 => (codecs(), chars, places(), reasons()).prop_map(|(codec, unit, at, why)| {
            format!("UnicodeEncodeError: '{codec}' codec can't encode {unit} in position {at}: {why}")
        }),
        1 => select(vec!["LookupError: unknown encoding: ansi", "SyntaxError: source code cannot contain null bytes"])
            .prop_map(str::to_owned),
    ]
}

proptest! {
    #![proptest_config(common::seeded(600))]

    #[test]
    fn no_fix_writes_or_drops_what_the_paste_did_not(code in statements(), error in errors()) {
        let diagnosis = diagnose::paste(&traceback(&code, &error), Language::English);
        let fix = diagnosis.fix.unwrap_or_default();
        // A `b` or a `t` may be added, and changes nothing that is in the file.
        let letters = |code| writing_modes(code).iter().map(|mode| mode.replace(['b', 't'], "")).collect::<Vec<_>>();
        let kept = if diagnosis.replaces.is_some() { letters(&code) } else { Vec::new() };
        prop_assert_eq!(letters(&fix), kept, "{}", fix);
        for harm in ["write_text", "write_bytes", "'ignore'", "'replace'"] {
            prop_assert!(!fix.contains(harm) || code.contains(harm), "{}", fix);
        }
        prop_assert_eq!(fix.contains("incrementaldecoder"), fix.contains("final=True"));
    }

    #[test]
    fn any_scrap_of_code_gets_an_answer(
        scraps in prop::collection::vec(select(vec![
            "open(", "(", ")", "[", "]", "{", "}", ",", ".", "'", "\"", "f'", "b'", "\\", "#", "=", " ", "\n    ", "^^", "é", "s",
            ".decode(", ".encode(", ".write(", "print(", "str(", "encoding=", "'a'", " as ", "loads(", "\n----> 1 ", "\n>   ",
        ]), 0..14),
        error in errors(),
    ) {
        prop_assert_eq!(diagnose::paste(&traceback(&scraps.concat(), &error), Language::Chinese).kind, diagnose::Kind::Error);
    }
}
