//! Gives a traceback its own lines back, after a terminal, a log, a web page or a chat has had it.

pub const CLASSES: [&str; 8] = [
    "unicodedecodeerror",
    "unicodeencodeerror",
    "unicodeerror:",
    "lookuperror",
    "syntaxerror",
    "typeerror",
    "attributeerror",
    "_csv.error",
];
const ENTITIES: [(&str, &str); 6] =
    [("&#39;", "'"), ("&#x27;", "'"), ("&quot;", "\""), ("&lt;", "<"), ("&gt;", ">"), ("&nbsp;", " ")];
const FRAME: &str = "File \"";

pub fn straightened(text: &str) -> String {
    text.replace(['‘', '’'], "'").replace(['“', '”'], "\"")
}

pub fn restored(paste: &str) -> Vec<String> {
    let mut text = ENTITIES.iter().fold(uncoloured(paste), |text, (entity, ch)| text.replace(entity, ch));
    // What has been done to a frame's first line has been done to its code, and is not the user's own typing.
    if text.contains("File “") {
        text = straightened(&text);
    }
    if text.contains("\u{A0}File") {
        text = text.replace('\u{A0}', " ");
    }
    if text.contains("\\n  File ") {
        text = unescaped(&text);
    }
    let lines: Vec<&str> = text.split(['\n', '\r']).collect();
    let margin = margin(&lines).unwrap_or_default();
    lines.iter().flat_map(|line| parted(after_margin(line, margin).unwrap_or(line))).map(unboxed).collect()
}

fn uncoloured(text: &str) -> String {
    let mut pieces = text.split("\x1B[");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces
        .fold(first, |plain, piece| plain + piece.split_once(|ch: char| ch.is_ascii_alphabetic()).unwrap_or_default().1)
}

/// A traceback that was logged as a JSON string or a `repr`.
fn unescaped(text: &str) -> String {
    let unescape =
        |piece: &str| piece.replace("\\r", "").replace("\\n", "\n").replace("\\\"", "\"").replace("\\'", "'");
    text.split("\\\\").map(unescape).collect::<Vec<_>>().join("\\")
}

/// What a log or a quotation has put before every line, such as a time or `> `.
fn margin<'a>(lines: &[&'a str]) -> Option<&'a str> {
    lines.windows(2).find_map(|pair| {
        let margin = pair[0].split_once(FRAME)?.0.trim_end();
        (!margin.is_empty() && after_margin(pair[1], margin).is_some()).then_some(margin)
    })
}

/// The digits in a margin may differ from line to line.
fn after_margin<'a>(line: &'a str, margin: &str) -> Option<&'a str> {
    let (own, rest) = line.split_at_checked(margin.len())?;
    let is_alike = |(a, b): (u8, u8)| a == b || (a.is_ascii_digit() && b.is_ascii_digit());
    own.bytes().zip(margin.bytes()).all(is_alike).then_some(rest)
}

/// Splits a line before each frame and error in it, in case the line ends were lost.
fn parted(line: &str) -> Vec<&str> {
    let lower = line.to_ascii_lowercase();
    let classes = CLASSES.iter().flat_map(|class| lower.match_indices(class));
    let mut starts: Vec<usize> = line.match_indices(FRAME).chain(classes).map(|(at, _)| at).collect();
    let indent = line.len() - line.trim_start().len();
    starts.retain(|at| *at > indent);
    starts.extend([0, line.len()]);
    starts.sort_unstable();
    starts.windows(2).map(|pair| &line[pair[0]..pair[1]]).collect()
}

/// Rich draws a box around what is otherwise IPython's layout.
fn unboxed(line: &str) -> String {
    match line.trim_start().strip_prefix('│') {
        Some(inside) => inside.replace('│', " ").replacen('❱', ">", 1).trim_end().to_owned(),
        None => line.trim_end().to_owned(),
    }
}
