//! The `strscope` command, run as a user would.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

/// Whether it succeeded, its output, and its errors.
fn run(arguments: &[&str], input: &[u8]) -> (bool, String, String) {
    run_as("trace", arguments, input)
}

fn run_as(subcommand: &str, arguments: &[&str], input: &[u8]) -> (bool, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_strscope"));
    let mut child = command
        .arg(subcommand)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let done = child.wait_with_output().unwrap();
    (done.status.success(), String::from_utf8(done.stdout).unwrap(), String::from_utf8(done.stderr).unwrap())
}

#[test]
fn it_narrates_code() {
    let (succeeded, text, _) = run(&["--python", "3.9", "-c", "'我是一个自由开发者'.encode().decode()"], b"");
    assert!(succeeded && text.starts_with("CPython 3.9.23\n"));
    assert!(text.contains("#5 shrinks from 128 to 92 bytes.") && text.contains("| '我是一个自由开发者'"));
    assert!(run(&["--lang", "ZH_cn", "--detail", "every", "-c", "'é'"], b"").1.contains("调用 PyUnicode_New"));
}

#[test]
fn a_file_is_a_script() {
    let path = format!("{}/script.py", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, "\u{FEFF}'quiet'\r\nprint('é')\r\n").unwrap();
    let (succeeded, text, _) = run(&[&path], b"");
    assert!(succeeded && text.contains("| é") && !text.contains("| 'quiet'"));

    std::fs::write(&path, b"'\xd6\xd0'").unwrap();
    assert!(run(&["--python", "3.13", &path], b"").1.contains("Non-UTF-8 code starting with '\\xd6'"));

    std::fs::write(&path, b"# coding: gbk\nasync def f(): name = '\xd6\xd0'").unwrap();
    let (succeeded, text, problem) = run(&[&path], b"");
    assert!(!succeeded && text.contains("gbk") && problem.contains("does not model async"), "{problem}");
}

#[test]
fn code_can_be_saved_in_another_encoding() {
    let (succeeded, text, _) =
        run(&["--python", "2.7", "--saved-as", "gbk", "-c", "#coding:gbk\nprint repr('中')"], b"");
    assert!(succeeded && text.contains(r"| '\xd6\xd0'"));
}

#[test]
fn a_step_names_the_programs_own_frames() {
    let program = "def down(n):\n    return down(n - 1) if n else 'a'\ndef start(): return down(30)\nstart()";
    let text = run(&["--detail", "every", "-c", program], b"").1;
    assert!(text.contains("[start() > down() × 31 > _PyEval_EvalFrameDefault]"), "{text}");

    let request = serde_json::json!({ "program": program }).to_string();
    let answer: serde_json::Value = serde_json::from_str(&run(&["--jsonl"], request.as_bytes()).1).unwrap();
    let first_return = answer["steps"].as_array().unwrap().iter().find(|step| step["event"] == "return").unwrap();
    assert_eq!(first_return["frame"], 31);
    assert_eq!(answer["frames"][0], serde_json::json!({ "name": "start" }));
    assert_eq!(answer["frames"][31], serde_json::json!({ "name": "down", "caller": 30 }));
}

#[test]
fn a_refusal_fails_and_says_where() {
    let (succeeded, text, problem) = run(&["-c", "print('a')\ns = input()\nimport re"], b"");
    assert!(!succeeded && problem.starts_with("strscope: Line 2, column 5: strscope does not model input. Put"));
    assert!(problem.contains("It also lacks re, which is on line 3. For fixed text"), "{problem}");
    assert!(text.contains("| a\n") && text.contains("The trace stops here"), "{text}");
    assert!(run(&["--python", "3.3", "-c", "1"], b"").2.contains("It has 2.7, and 3.9 to 3.15"));
    assert!(run(&["-c", "Hello there!"], b"").1.contains("s = 'Hello there!'"));
}

#[test]
fn jsonl_answers_every_line() {
    let requests = [
        "\u{FEFF}{\"python\": \"3.9\", \"program\": \"b'ab'.decode()\"}\r",
        "",
        "not json",
        r#"{"python": "2.6", "program": "1"}"#,
        r#"{"python": "3.9", "program": "1", "terminal": "utf-16"}"#,
    ];
    let (succeeded, text, _) = run(&["--jsonl"], requests.join("\n").as_bytes());
    let answers: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(succeeded && answers[0]["format"] == 1);
    let running = answers[0]["steps"].as_array().unwrap().iter().filter(|step| step["phase"] == "run");
    let effects = running.flat_map(|step| step["effects"].as_array().unwrap());
    let mallocs: Vec<_> = effects
        .filter(|effect| effect["op"] == "malloc")
        .map(|effect| json!([effect["type"], effect["size"]]))
        .collect();
    assert_eq!(mallocs, [json!(["str", 51])]);
    assert_eq!(answers.len(), 4);
    for (answer, cause) in answers[1..].iter().zip(["not a request", "2.6", "utf-16"]) {
        assert!(answer["refused"].as_str().unwrap().contains(cause), "{answer}");
    }
}

#[test]
fn a_diagnosed_file_is_saved_as_utf_8_and_never_over_another() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("saving-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    let [original, copy] = ["in.csv", "out.csv"].map(|name| folder.join(name).to_str().unwrap().to_owned());
    let content = b"Ma\xB3gorzata D\xB9browska\r\n";
    std::fs::write(&original, content).unwrap();
    assert!(run_as("diagnose", &[&original, "--output", &copy], b"").1.contains("encoding='cp1250'"));
    assert_eq!(std::fs::read_to_string(&copy).unwrap(), "Małgorzata Dąbrowska\r\n");
    let (succeeded, _, errors) = run_as("diagnose", &[&original, "--output", &original], b"");
    assert!(!succeeded && errors.contains("exists already") && std::fs::read(&original).unwrap() == content);
    assert!(!run_as("diagnose", &[&original, "--reading", "2"], b"").1.contains("encoding='cp1250'"));
    assert!(run_as("diagnose", &[&original, "--reading", "999"], b"").2.contains("no reading 999"));
    assert_eq!(run_as("diagnose", &["--text"], "SeÃ±or".as_bytes()).1, "Señor");
    std::fs::remove_dir_all(folder).unwrap();
}

const WRITER: &str = "b = '我是一个自由开发者'.encode()\ns = b.decode()";

#[test]
fn from_and_to_bound_what_is_told() {
    let (_, text, _) = run(&["--python", "3.9", "--from", "2:widen", "--to", "2:switch", "-c", WRITER], b"");
    assert!(text.contains("does not fit") && text.contains("#4 is freed"));
    assert!(!text.contains("Line 1") && !text.contains("shrinks"));
    for (bounds, lacking) in [(["2:widen:2", "2"], "from=2:widen:2"), (["2:shrink", "2:widen"], "to=2:widen:1")] {
        let (succeeded, _, errors) =
            run(&["--python", "3.9", "--from", bounds[0], "--to", bounds[1], "-c", WRITER], b"");
        assert!(!succeeded && errors.contains(lacking), "{errors}");
    }
}

#[test]
fn render_draws_what_an_author_asks_for_and_names_what_is_wrong() {
    let file = format!("{}/render-{}.SVG", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let render = |options: &[&str]| run_as("render", &[&["--python", "3.9", "-c", WRITER], options].concat(), b"");
    assert!(render(&["--at", "2:widen", "--blocks", "s", "--setup", "1", "--caption", "<b>&\x01", "-o", &file]).0);
    let svg = std::fs::read_to_string(&file).unwrap();
    let drawn = svg.split_once("</desc>").unwrap().1;
    assert!(drawn.contains("128 bytes") && !drawn.contains("76 bytes") && !drawn.contains("encode"));
    assert!(drawn.contains("&#60;b&#62;&#38;") && resvg::usvg::roxmltree::Document::parse(&svg).is_ok());
    assert!(render(&["--at", "3", "-o", &file]).2.contains("at=3"));
    assert!(render(&["--blocks", "t", "-o", &file]).2.contains("blocks=t"));
    assert!(render(&["-o", "picture.gif"]).2.contains(".svg or .png"));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), svg);
    std::fs::remove_file(file).unwrap();
}
