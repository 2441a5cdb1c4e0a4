//! A script's file: saving, declaring, opening, the grid, and the functions on its way.

mod common;

use std::collections::BTreeSet;

use common::seeded;
use proptest::prelude::*;
use proptest::sample::select;
use strscope::exchange::Change;
use strscope::file::{LineEnd, Saved};
use strscope::{Mode, Reason, Request, Trace};

fn script(version: &str, encoding: &str, program: &str) -> Request {
    Request { mode: Mode::Script, saved: Saved::new(encoding, false), ..common::request(version, program) }
}

fn opened(version: &str, file: &[u8]) -> Request {
    let mut request = common::request(version, "");
    request.open(file.into());
    strscope::script::describe(&mut request);
    request
}

#[track_caller]
fn assert_frames(trace: &Trace, expected: &str) {
    let frames: BTreeSet<_> = trace.steps.iter().map(|step| trace.build.name_of(step.function())).collect();
    assert_eq!(expected.split_whitespace().find(|name| !frames.contains(name)), None);
}

#[test]
fn echo_and_print_take_their_own_ways() {
    let request = common::request("2.7", "a = '汉'\nb = u'汉'\na\nb\nprint a\nprint b");
    let trace = strscope::trace(&Request { terminal: Some("cp936".to_owned()), ..request }).unwrap();
    assert_eq!(trace.output(), b"'\\xba\\xba'\nu'\\u6c49'\n\xBA\xBA\n\xBA\xBA\n");
    assert_frames(
        &trace,
        "PRINT_EXPR sys_displayhook PyFile_WriteObject internal_print string_print unicode_repr unicodeescape_string \
         PRINT_ITEM fwrite _PyCodec_Lookup gbk_encode",
    );
}

#[test]
fn the_tokenizer_is_on_the_stack() {
    let trace = strscope::trace(&script("2.7", "gbk", "# coding: gbk\nprint repr('中')")).unwrap();
    assert_frames(&trace, "decoding_fgets check_bom check_coding_spec");
    assert_eq!(trace.output(), b"'\\xd6\\xd0'\n");
}

#[test]
fn a_file_beyond_the_subset_still_gets_its_verdict() {
    let accepted = strscope::trace(&opened("3.13", b"# coding: gbk\nasync def f():\n    name = '\xD6\xD0'\n")).unwrap();
    assert_eq!(accepted.syntax_errors().count(), 0);
    assert_eq!(accepted.unrun.map(|refusal| refusal.reason), Some(Reason::NotModelled));
    let rejected = strscope::trace(&opened("3.13", b"class A:\n    name = '\xD6\xD0'\n")).unwrap();
    assert!(rejected.syntax_errors().next().unwrap().2.starts_with("Non-UTF-8 code starting with '\\xd6'"));
}

#[test]
fn an_opened_file_is_described() {
    let request = opened("3.15", b"# coding: gbk\r\ns = '\xD6\xD0'\r\n");
    assert_eq!(request.program, "# coding: gbk\ns = '中'\n");
    assert_eq!(request.saved, Saved { line_end: LineEnd::CrLf, ..Saved::new("gbk", false) });
    assert_eq!(opened("3.15", b"\xFF\xFE1\0").saved, Saved::new("utf-16-le", true));
    assert_eq!(opened("3.15", b"s = '\xD6\xD0'").saved.encoding, None);
}

#[test]
fn a_character_that_cannot_be_saved_is_named() {
    let refusal = strscope::trace(&script("3.15", "cp1252", "s = 'é中'")).unwrap_err();
    assert_eq!((refusal.reason, refusal.subject.as_str()), (Reason::Unsavable, "中"));
}

#[test]
fn the_grid_tells_each_pair_apart() {
    let mut request = script("2.7", "utf-8", "# coding: utf-8\nprint len('中文')");
    let grid = strscope::script::grid(&request).unwrap();
    assert_eq!(grid.declared, [None, Some("utf-8"), Some("gbk"), Some("latin-1")].map(|name| name.map(str::to_owned)));
    let verdicts = |row: usize| grid.rows[row].1.iter().map(|cell| cell.verdict.name()).collect::<Vec<_>>().join(" ");
    assert_eq!(verdicts(0), "rejected right rejected misread");
    assert_eq!(verdicts(1), "right right rejected rejected");
    assert_eq!(verdicts(2), "rejected misread right misread");
    strscope::script::apply(&mut request, &grid.rows[2].1[2].changes);
    assert_eq!(strscope::trace(&request).unwrap().output(), b"4\n");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_file_that_is_declared_as_it_is_saved_keeps_its_text(
        version in select(vec!["2.7", "3.9", "3.15"]),
        encoding in select(vec!["utf-8", "gbk", "gb18030", "euc_jp"]),
        line_end in select(LineEnd::ALL.to_vec()),
        first in select(vec!["", "#!/usr/bin/env python\n", "# -*- coding: ascii -*-\n"]),
        text in "[a-z 中文字]{0,9}",
    ) {
        let mut request = script(version, "utf-8", &format!("{first}print(u'{text}')"));
        let saving = Change::SaveAs(Saved { line_end, ..Saved::new(encoding, false) });
        strscope::script::apply(&mut request, &[Change::Declare(Some(encoding.to_owned())), saving]);
        prop_assert_eq!(strscope::script::declared(&request), Some(encoding.to_owned()));
        prop_assert_eq!(strscope::trace(&request).unwrap().output(), format!("{text}\n").into_bytes());
    }
}
