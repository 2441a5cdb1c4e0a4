//! Small programs that raise the error in a traceback. The model runs each guess, and the closest is kept.

use super::traceback::{Complaint, Problem, Report, hex_after};
use super::{bytes_literal, link};
use strscope_trace::Effect;
use strscope_trace::computer::oem_code_page;
use strscope_trace::file::Saved;
use strscope_trace::frame::Place;
use strscope_trace::link::Link;
use strscope_trace::{Mode, Platform, Release, unicode};

/// Past this position, the culprit is put at the start instead.
const FURTHEST: usize = 1 << 20;
const CODE_PAGES: [&str; 8] = ["cp1252", "cp1251", "cp1250", "cp1253", "cp1254", "cp1255", "cp874", "cp437"];
/// What may follow the byte that a message names, or be the bytes that it does not.
const TAILS: [&[u8]; 8] = [b" ", b"", b"\xFF", b"\x80 ", b"\x90\x80", b"\xDC", b"\xD8a\0", b"\x30"];
const SEQUENCES: [&[u8]; 14] = [
    b"\xE4\xBD ",
    b"\xE4\xBD",
    b"\xF0\x9F\x98 ",
    b"\xF0\x9F\x98",
    b"\xF0\x90 ",
    b"\xFF ",
    b"\xFF",
    b"\0\xDC",
    b"\0\xD8a\0",
    b"\0\xD8",
    b"\xFF\xFF\xFF\xFF",
    b"\x8F\xA1\xA1",
    b"\\U",
    b"\\x",
];
const CHARACTERS: [u32; 4] = [0x6C49, 0x1F600, 0xDCE9, 0xD83D];

pub(super) struct Reproduction {
    pub link: Link,
    /// It gives the same message, apart from names of files.
    pub is_exact: bool,
}

/// The last exception's message, in lower case.
fn raised(link: &Link) -> Option<String> {
    let mut request = link.request();
    strscope_model::file::describe(&mut request);
    let trace = strscope_model::trace(&request).ok()?.whole().ok()?;
    let message =
        |effect: &Effect| if let Effect::Raise { message, .. } = effect { Some(message.to_lowercase()) } else { None };
    trace.effects().filter_map(message).last()
}

/// Moves a program to Windows if the traceback came from there, under the code page that it names.
fn on_its_computer(report: &Report, link: Link) -> Link {
    if !report.is_from_windows() {
        return link;
    }
    let codec = match &report.problem {
        Problem::Decode(complaint) | Problem::Encode(complaint) => report.codec(complaint),
        _ => "",
    };
    let page = if codec == "gbk" { "cp936" } else { codec };
    Link { platform: Platform::Windows, locale: oem_code_page(page).map(|_| page.to_owned()), ..link }
}

/// The first guess that raises the report's message, or else the first that raises anything.
pub(super) fn best(report: &Report, guesses: impl IntoIterator<Item = Link>) -> Option<Reproduction> {
    let mut nearest = None;
    for (message, link) in
        guesses.into_iter().map(|link| on_its_computer(report, link)).filter_map(|link| Some((raised(&link)?, link)))
    {
        if report
            .message
            .contains(message.split(" in file ").flat_map(|part| part.split(" on line ")).next().unwrap_or_default())
        {
            return Some(Reproduction { link, is_exact: true });
        }
        nearest.get_or_insert(Reproduction { link, is_exact: false });
    }
    nearest
}

fn names<'a>(report: &'a Report, complaint: &'a Complaint) -> Vec<&'a str> {
    match (complaint.codec.as_str(), report.code_page()) {
        ("charmap", None) => CODE_PAGES.into(),
        ("charmap", Some(page)) => vec![page],
        ("unicodeescape", _) => vec!["unicode_escape"],
        (name, _) => vec![name],
    }
}

/// The guess is tried at position 0, since moving it changes nothing else, and then moved.
fn placed(report: &Report, complaint: &Complaint, programs: Vec<impl Fn(usize) -> Link>) -> Option<Reproduction> {
    let fits = |found: Complaint| {
        (found.unit, found.count, found.position) == (complaint.unit, complaint.count, 0)
            && complaint.reason.starts_with(&found.reason)
    };
    let faults: Vec<_> =
        programs.iter().filter_map(|program| Some((fits(Complaint::parse(&raised(&program(0))?)?), program))).collect();
    let (_, program) = faults.iter().find(|(fits, _)| *fits).or(faults.first())?;
    best(report, [complaint.position, 0].into_iter().filter(|position| *position <= FURTHEST).map(program))
}

fn padded(prefix: &str, position: usize, literal: &str) -> String {
    if position == 0 { literal.to_owned() } else { format!("{prefix}'a' * {position} + {literal}") }
}

pub(super) fn decoding(report: &Report, complaint: &Complaint) -> Option<Reproduction> {
    let inputs: Vec<Vec<u8>> = match complaint.unit.and_then(|unit| u8::try_from(unit).ok()) {
        Some(byte) => TAILS.iter().map(|tail| [&[byte], *tail].concat()).collect(),
        None => SEQUENCES.map(Vec::from).into(),
    };
    let guesses = names(report, complaint)
        .into_iter()
        .flat_map(|name| inputs.iter().map(move |input| (name, bytes_literal(input))));
    let program = |(name, literal): (_, String)| {
        move |position| {
            let is_implicit = report.habits().coerces_text && name == "ascii";
            let call = if is_implicit { "u'' + data".to_owned() } else { format!("data.decode('{name}')") };
            let place = if is_implicit { "2:implicit:1" } else { "2:invalid:1" };
            link(report.release, format!("data = {}\n{call}", padded("b", position, &literal)), place)
        }
    };
    placed(report, complaint, guesses.map(program).collect())
}

pub(super) fn encoding(report: &Report, complaint: &Complaint) -> Option<Reproduction> {
    let (chars, count) = (complaint.unit.map_or(CHARACTERS.into(), |unit| vec![unit]), complaint.count.min(FURTHEST));
    let prefix = report.habits().text_prefix;
    let guesses =
        names(report, complaint).into_iter().flat_map(|name| chars.iter().map(move |ch| (name, unicode::escape(*ch))));
    let program = |(name, escape): (_, String)| {
        let literal = format!("{prefix}'{escape}'{}", if count > 1 { format!(" * {count}") } else { String::new() });
        move |position| {
            let program = format!("text = {}\ntext.encode('{name}')", padded(prefix, position, &literal));
            link(report.release, program, "2:unencodable:1")
        }
    };
    placed(report, complaint, guesses.map(program).collect())
}

pub(super) fn source_file(report: &Report, kind: &str) -> Option<Reproduction> {
    let (message, complaint) = (report.message.as_str(), Complaint::parse(&report.message));
    let byte = report.source_byte().unwrap_or(0xE9);
    let name = report.declared_encoding();
    let script = |head: String, tail: &[u8]| {
        let file = [
            head.as_bytes(),
            b"s = '",
            &vec![b'a'; complaint.as_ref().map_or(0, |complaint| complaint.position.min(200))],
            &[byte],
            tail,
            b"'\n",
        ]
        .concat();
        Link {
            file: Some(file.into()),
            program: None,
            place: Place::parse("1:bad-source:1"),
            ..link(report.release, String::new(), "")
        }
    };
    let typed = |program: &str| link(report.release, program.to_owned(), "1:raise:1");
    let cookie = |name: &str| format!("# coding: {name}\n");
    let guesses: Vec<Link> = match kind {
        "undeclared" | "not-utf-8" => vec![script(String::new(), b"")],
        "misdeclared" => {
            let heads = [String::new(), cookie(complaint.as_ref().map_or("", |complaint| &complaint.codec))];
            heads.iter().flat_map(|head| TAILS.map(|tail| script(head.clone(), tail))).collect()
        }
        "cookie" => vec![script(cookie(name?), b"\xFF")],
        "bom" => vec![script(format!("\u{FEFF}{}", cookie(name.unwrap_or("gbk"))), b"")],
        "backslash" => {
            ["C:\\Users\\me", "C:\\users\\me", "C:\\xml"].map(|path| typed(&format!("path = '{path}'"))).into()
        }
        "bytes-literal" => vec![typed("data = b'é'")],
        "nul" => vec![Link { mode: Mode::Script, saved: Saved::new("utf-16-le", false), ..typed("print('a')") }],
        _ => vec![typed(&format!("s = {}1", char::from_u32(hex_after(message, "u+")?)?))],
    };
    // Releases word these differently, which tells a release that the traceback does not name.
    let releases = [report.release].into_iter().chain(Release::all().rev());
    best(
        report,
        releases.flat_map(|release| guesses.iter().map(move |link| Link { release: Some(release), ..link.clone() })),
    )
}
