mod common;

use proptest::prelude::*;
use strscope::diagnose::{self, Confidence, Diagnosis, Finding, Kind};
use strscope::narration::Language;
use strscope::{Converter, Playback, Release};

/// Whatever is diagnosed has all its words in both languages, and never advises `ignore`.
fn paste(text: &str) -> Diagnosis {
    let [chinese, english] = [Language::Chinese, Language::English].map(|language| diagnose::paste(text, language));
    let all = format!("{chinese:?}{english:?}");
    assert!(!all.contains('⟨') && !all.contains("ignore"), "{all}");
    english
}

fn words(diagnosis: &Diagnosis) -> String {
    diagnosis.notes.iter().fold(diagnosis.headline.to_string(), |all, note| format!("{all} {note}"))
}

/// The finding's trace, in which its place exists.
fn played(finding: &Finding) -> Playback {
    let link = finding.link.as_ref().unwrap();
    let mut request = link.request();
    strscope::script::describe(&mut request);
    let playback = Playback::new(strscope::trace(&request).unwrap());
    let is_placed = link.place.as_ref().is_some_and(|place| playback.locate(place).is_some());
    assert!(is_placed || request.mode == strscope::Mode::Script, "{link}");
    playback
}

#[test]
fn an_error_gets_its_cause_a_fix_and_a_program_that_raises_it() {
    let cases = r"
        UnicodeDecodeError: 'utf-8' codec can't decode byte 0xe9 in position 3: invalid continuation byte | cannot identify | encoding='cp1252'
        UnicodeDecodeError: 'utf-8' codec can't decode byte 0xff in position 0: invalid start byte | UTF-16 | 'utf-16'
        UnicodeDecodeError: 'utf-8' codec can't decode byte 0x8b in position 1: invalid start byte | gzip | gzip.open
        UnicodeDecodeError: 'utf-8' codec can't decode bytes in position 1022-1023: unexpected end of data | middle of a character | getincrementaldecoder
        UnicodeDecodeError: 'gbk' codec can't decode byte 0xad in position 7: illegal multibyte sequence | code page | encoding='utf-8'
        UnicodeDecodeError: 'charmap' codec can't decode byte 0x98 in position 52: character maps to <undefined> | means a code page | utf-8
        UnicodeDecodeError: 'ascii' codec can't decode byte 0xe4 in position 0: ordinal not in range(128) | Python 2 | utf-8
        UnicodeDecodeError: 'utf8' codec can't decode byte 0xc4 in position 0: invalid continuation byte | not UTF-8 | data.decode(
        UnicodeEncodeError: 'ascii' codec can't encode character u'\u2019' in position 9: ordinal not in range(128) | Python 2 | text.encode('utf-8')
        UnicodeEncodeError: 'charmap' codec can't encode characters in position 0-4: character maps to <undefined> | means a code page | reconfigure
        UnicodeEncodeError: 'gbk' codec can't encode character '\U0001f600' in position 2: illegal multibyte sequence | 😀 | utf-8
        UnicodeEncodeError: 'utf-8' codec can't encode character '\udce9' in position 3: surrogates not allowed | could not be decoded | surrogateescape
        UnicodeEncodeError: 'utf-8' codec can't encode character '\ud83d' in position 0: surrogates not allowed | half | backslashreplace
        LookupError: unknown encoding: utf8mb4 | nearest | 'utf-8'
        LookupError: unknown encoding: ansi | Windows | cp1252
        LookupError: unknown error handler name 'replce' | 'replace' | 'backslashreplace'
        LookupError: 'hex' is not a text encoding; use codecs.decode() to handle arbitrary codecs | Python 2 | codecs.decode(data, 'hex')
        SyntaxError: Non-ASCII character '\xe4' in file a.py on line 1, but no encoding declared; see | Python 2 | coding: utf-8
        SyntaxError: Non-UTF-8 code starting with '\xc4' in file a.py on line 1, but no encoding declared | cannot identify | coding
        SyntaxError: (unicode error) 'unicodeescape' codec can't decode bytes in position 2-3: truncated \UXXXXXXXX escape | backslash | r'C:
        SyntaxError: (unicode error) 'utf-8' codec can't decode byte 0xc4 in position 0: invalid continuation byte | only a claim | coding
        SyntaxError: encoding problem: utf8 with BOM | hyphen | utf-8
        SyntaxError: encoding problem: gbk | another encoding | utf-8
        SyntaxError: source code cannot contain null bytes | UTF-16 | none
        SyntaxError: bytes can only contain ASCII literal characters | encode it | .encode(
        SyntaxError: invalid character '“' (U+201C) | curly | none";
    for case in cases.trim().lines() {
        let [error, cause, fix] = case.trim().split(" | ").collect::<Vec<_>>()[..] else { panic!("{case}") };
        let diagnosis = paste(error);
        assert!(words(&diagnosis).contains(cause), "{error}: {}", words(&diagnosis));
        assert!(diagnosis.fix.as_deref().unwrap_or("none").contains(fix), "{error}: {:?}", diagnosis.fix);
        let playback = played(&diagnosis.findings[0]);
        let raised = format!("{}: {}", playback.fact("error").unwrap(), playback.fact("message").unwrap());
        let gist =
            |text: &str| text.split(" in file ").flat_map(|part| part.split(" on line ")).next().map(str::to_owned);
        assert_eq!(gist(&raised), gist(error));
    }
}

#[test]
fn a_traceback_tells_the_version_the_code_page_and_the_call() {
    let traceback = "\u{FEFF}```\r\nTraceback (most recent call last):\r\n  File \"a.py\", line 1\r\n    print(name)\r\n  \
        File \"C:\\Python39\\lib\\encodings\\cp1251.py\", line 19, in encode\r\nUnicodeEncodeError: ‘charmap’ codec can’t \
        encode character ‘\\xe9’ in\r\n position 3: character maps to <undefined>\r\n```\r\n";
    let diagnosis = paste(traceback);
    assert!(words(&diagnosis).contains("write é (U+00E9) in cp1251"), "{}", words(&diagnosis));
    assert_eq!(diagnosis.fix.as_deref(), Some("import sys\nsys.stdout.reconfigure(encoding='utf-8')"));
    assert_eq!(played(&diagnosis.findings[0]).trace.build.target.release.version(), "3.9");
    assert_eq!(paste("TypeError: 'int' object is not callable").kind, Kind::Refused);
}

#[test]
fn a_reproduction_runs_on_the_tracebacks_own_computer() {
    let error = "UnicodeDecodeError: 'gbk' codec can't decode byte 0xad in position 7: illegal multibyte sequence";
    for (path, platform, locale) in [(r"D:\a.py", "windows", Some("cp936")), ("/srv/a.py", "linux", None)] {
        let diagnosis = paste(&format!("  File \"{path}\", line 1, in <module>\n    f.read()\n{error}"));
        let link = diagnosis.findings[0].link.as_ref().unwrap();
        assert_eq!((link.platform.name(), link.locale.as_deref()), (platform, locale));
        assert!(error.ends_with(&played(&diagnosis.findings[0]).fact("message").unwrap()));
    }
}

#[test]
fn an_error_that_mixes_text_and_bytes_is_reproduced() {
    for error in [
        "TypeError: a bytes-like object is required, not 'str'",
        "TypeError: write() argument must be str, not bytes",
        "TypeError: can only concatenate str (not \"bytes\") to str",
        "TypeError: sequence item 0: expected str instance, bytes found",
        "TypeError: Object of type bytes is not JSON serializable",
        "AttributeError: 'str' object has no attribute 'decode'",
    ] {
        assert!(error.ends_with(&played(&paste(error).findings[0]).fact("message").unwrap()), "{error}");
    }
}

#[test]
fn each_recorded_problem_gets_its_answer() {
    for line in include_str!("diagnosis.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let language = case["lang"].as_str().and_then(Language::named).unwrap_or_default();
        let byte = |pair: &[u8]| u8::from_str_radix(str::from_utf8(pair).unwrap(), 16).unwrap();
        let diagnosis = match case["file_hex"].as_str() {
            Some(hex) => diagnose::file(&hex.as_bytes().chunks(2).map(byte).collect::<Vec<_>>(), language),
            None => diagnose::paste(case["paste"].as_str().unwrap(), language),
        };
        let has = |field: &str, text: &str| {
            case[field].as_array().map(|all| all.iter().any(|one| text.contains(one.as_str().unwrap())))
        };
        let (fix, first) = (diagnosis.fix.clone().unwrap_or_default(), diagnosis.whole_text(0).unwrap_or_default());
        let holds = [
            has("fix", &fix) != Some(false),
            has("says", &(words(&diagnosis) + &fix)) != Some(false),
            has("never", &format!("{}{fix}", diagnosis.headline)) != Some(true),
            first.contains(case["first"].as_str().unwrap_or_default()),
            fix.contains(case["encoding"].as_str().unwrap_or_default()),
            case["healthy"].is_null() || diagnosis.kind == Kind::Healthy,
        ];
        assert_eq!(holds, [true; 6], "{}: {} {fix} {first}", case["id"], words(&diagnosis));
    }
}

#[test]
fn damage_is_repaired_or_marked_and_is_never_called_sure() {
    for (garbled, repaired) in [
        ("MarÃa GarcÃa", "María García"),
        ("Ã¢â‚¬Å“hiÃ¢â‚¬Â there", "“hi” there"),
        ("ITÂ€™S FINE", "IT’S FINE"),
        ("Р РѕСЃСЃРёСЏ", "Россия"),
        ("í\u{A0}½í¸\u{82} lol", "😂 lol"),
        ("Ð¿Ñ€Ð¸Ð²ÐµÑ‚ мир", "привет мир"),
        ("浣犲ソ锛屼笘鐣?", "你好，世\u{FFFD}"),
    ] {
        let diagnosis = paste(garbled);
        assert_eq!((diagnosis.findings[0].text.as_deref(), diagnosis.confidence), (Some(repaired), Confidence::Likely));
        assert!(!words(&diagnosis).contains("none was lost"), "{garbled}");
        played(&diagnosis.findings[0]);
    }
    assert!(words(&paste("The â€œbestâ€ option")).contains("check them: ”"));
}

#[test]
fn what_cannot_be_told_is_not_claimed() {
    let noise: Vec<u8> =
        (1..2000u32).map(|index| (index.wrapping_mul(index).wrapping_mul(2654435761) >> 24) as u8).collect();
    let diagnosis = diagnose::file(&noise, Language::English);
    assert_eq!((diagnosis.confidence, diagnosis.fix), (Confidence::Unknown, None));
    assert!(words(&paste("pass\u{200B}word")).contains("U+200B ZERO WIDTH SPACE"));
    assert_eq!(paste("👨\u{200D}👩\u{200D}👧").fix, None);
}

#[test]
fn a_preview_has_the_lines_on_which_readings_differ() {
    let rows = [b"Krak\xF3w\n", &b"Adam Nowak\n".repeat(50_000)[..], b"Ma\xB3gorzata D\xB9browska\n"].concat();
    let diagnosis = diagnose::file(&rows, Language::English);
    assert_eq!(diagnosis.findings[0].text.as_deref(), Some("Kraków\nMałgorzata Dąbrowska"));
    assert!(words(&diagnosis).contains("1, 50002") && diagnosis.findings[0].is_excerpt);
    assert_eq!(diagnosis.whole_text(0).unwrap().lines().count(), 50_002);
}

#[test]
fn garbled_text_is_repaired_by_the_program_in_its_trace() {
    for (garbled, original) in [
        ("SeÃ±or", "Señor"),
        ("浣犲ソ", "你好"),
        ("縺薙ｓ縺ｫ縺｡縺ｯ", "こんにちは"),
        ("║╧═¼", "合同"),
        ("SeÃƒÂ±or", "Señor"),
        ("â€œit's\\â€\u{9D}", "“it's\\”"),
        ("оПХБЕР, ЛХП", "Привет, мир"),
        ("¾È³çÇÏ¼¼¿ä", "안녕하세요"),
        ("Ð”Ð°, ".repeat(90).trim(), "Да, ".repeat(90).trim()),
    ] {
        let diagnosis = paste(garbled);
        assert_eq!((diagnosis.kind, diagnosis.findings[0].text.as_deref()), (Kind::Garbled, Some(original)));
        assert_eq!(played(&diagnosis.findings[0]).trace.output(), format!("{original}\n").as_bytes());
    }
    assert_eq!(paste("Café SeÃ±or").findings[0].text.as_deref(), Some("Café Señor"));
}

#[test]
fn a_loss_is_called_one_and_healthy_text_is_left_alone() {
    for lost in ["锟斤拷", "caf\u{FFFD}", "cafï¿½"] {
        let diagnosis = paste(lost);
        assert!(words(&diagnosis).contains("cannot be undone") && diagnosis.fix.is_none());
        played(diagnosis.findings.last().unwrap());
    }
    for healthy in
        "Señor|你好|こんにちは|Привет|안녕|AÇÃO|naïve – 5 µm 👍|שלום|face|2024|100% sure|2024-01-15|plan b's cost|äöü|ñ|├── src|C++ or a+b|x.org/?id=8837|Tom &amp; Jerry|what??"
            .split('|')
    {
        assert_eq!(paste(healthy).kind, Kind::Healthy, "{healthy}");
    }
}

#[test]
fn bytes_are_read_in_the_usual_spellings() {
    let spellings = r#"E4 BD A0;e4bda0;0xE4, 0xbd, 0xA0;e4:bd:a0;\xe4\xbd\xa0;%E4%BD%A0;=E4=BD=A0;\344\275\240;[228, 189, 160];>>> data
b'\xe4\xbd\xa0';bytearray(b"\xe4\xbd\xa0");'\xe4\xbd\xa0';00000000: e4bd a0       ...;00000000  e4 bd a0     |...|
00000003"#;
    for spelling in spellings.split(';') {
        assert_eq!(paste(spelling).findings[0].text.as_deref(), Some("你"), "{spelling}");
    }
    assert!(words(&paste("E4 BD A")).contains("A is not a whole"));
    assert!(words(&paste("C4 E3 BA C3 A3 AC CA C0 BD E7")).contains("gbk"));
    assert!(words(&paste("0xE8")).contains("not enough to identify"));
}

#[test]
fn a_large_file_is_traced_at_its_first_bad_byte() {
    let content = ["汉".repeat(400_000).as_bytes(), b"\xE9 "].concat();
    let diagnosis = diagnose::file(&content, Language::English);
    let utf8 = diagnosis.findings.iter().find(|finding| finding.label.to_string().starts_with("utf-8 ")).unwrap();
    assert!(utf8.label.to_string().contains("position 1200000, byte E9"));
    assert!(played(utf8).fact("message").unwrap().contains("byte 0xe9"));
    assert_eq!(diagnose::file(&vec![0; 17 << 20], Language::English).kind, Kind::Refused);
}

fn codec() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&["utf-8", "ascii", "gbk", "cp1252", "cp1251", "shift_jis", "cp949", "big5", "euc_jp"][..])
}

proptest! {
    #![proptest_config(common::seeded(60))]

    #[test]
    fn any_decoding_error_is_reproduced_word_for_word(name in codec(), bytes in prop::collection::vec(any::<u8>(), 1..8)) {
        if let Err(error) = Converter::named(Release::NEWEST, name).unwrap().decode(&bytes, "strict") {
            let message = played(&paste(&error).findings[0]).fact("message").unwrap();
            prop_assert_eq!(format!("UnicodeDecodeError: {message}"), error);
        }
    }

    #[test]
    fn each_reading_of_some_bytes_agrees_with_its_trace(bytes in prop::collection::vec(1..=u8::MAX, 1..30)) {
        let diagnosis = paste(&common::bytes_literal(&bytes));
        for finding in diagnosis.findings.iter().step_by(7).filter(|_| diagnosis.kind == Kind::Bytes) {
            let fails = finding.is_failure || finding.label.to_string().contains("stray");
            prop_assert_eq!(fails, !played(finding).fact("error").unwrap().is_empty(), "{}", finding.label);
        }
    }

    #[test]
    fn misread_utf8_comes_back_whatever_its_script(text in "[a-z]{0,9} ([а-я]{4,9}|[α-ω]{4,9}|[一-龥]{2,6}|[😀-🙏]{1,3})") {
        let garbled: String = text.trim().bytes().map(char::from).collect();
        let findings = diagnose::paste(&garbled, Language::English).findings;
        prop_assert!(findings.iter().any(|finding| finding.text.as_deref() == Some(text.trim())));
    }
}
