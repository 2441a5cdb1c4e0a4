//! Reads bytes in the ways that people write them down.

/// The bytes, or else the piece that is not a whole byte. Nothing if the text is not meant as bytes.
pub(super) fn bytes_in(text: &str) -> Option<Result<Vec<u8>, String>> {
    let line = text.lines().last().filter(|_| text.starts_with(">>>") || text.starts_with("In [")).unwrap_or(text);
    let line = line.strip_prefix("Out[").and_then(|rest| rest.split_once("]:")).map_or(line, |(_, value)| value.trim());
    literal(line).map(Ok).or_else(|| dump(text).map(Ok)).or_else(|| listed(line)).or_else(|| escaped(line).map(Ok))
}

/// The same, in a spelling that no file of text would have for its own sake.
pub(super) fn unmistakable_bytes_in(text: &str) -> Option<Vec<u8>> {
    let is_literal = text.starts_with(['b', 'B']) && text[1..].starts_with(['\'', '"']) && !text.contains('\n');
    literal(text).filter(|_| is_literal).or_else(|| dump(text))
}

/// `b'…'`, alone or within a little code, or a Python 2 string with `\x` in it.
fn literal(text: &str) -> Option<Vec<u8>> {
    let text = text.replace(['‘', '’'], "'").replace(['“', '”'], "\"");
    let starts = |at: &usize| !text[..*at].ends_with(|ch: char| ch.is_alphanumeric());
    let marked = ["b'", "b\"", "B'", "B\""]
        .iter()
        .flat_map(|mark| text.match_indices(mark).map(|(at, _)| at))
        .filter(starts)
        .min();
    // A sentence may have `b'` in it too.
    let marked = marked.filter(|at| text.contains("\\x") || (*at == 0 && text.ends_with(['\'', '"'])));
    let start =
        marked.map(|at| at + 1).or_else(|| (text.starts_with(['\'', '"']) && text.contains("\\x")).then_some(0))?;
    let (mut content, mut rest) = (Vec::new(), &text.as_bytes()[start..]);
    while let [quote @ (b'\'' | b'"'), body @ ..] = rest {
        rest = unescape(body, Some(*quote), &mut content)?.trim_ascii_start();
        rest = rest.strip_prefix(b"b").unwrap_or(rest);
    }
    Some(content)
}

/// Reads up to `quote`, and returns what follows that.
fn unescape<'a>(mut rest: &'a [u8], quote: Option<u8>, content: &mut Vec<u8>) -> Option<&'a [u8]> {
    let number = |digits: &[u8], radix| u8::from_str_radix(str::from_utf8(digits).ok()?, radix).ok();
    loop {
        let (byte, len) = match rest {
            [] => return Some(rest),
            [first, after @ ..] if Some(*first) == quote => return Some(after),
            [b'\\', b'x' | b'X', digits @ ..] => (number(digits.get(..2)?, 16)?, 4),
            [b'%' | b'=', digits @ ..]
                if quote.is_none()
                    && let Some(byte) = digits.get(..2).and_then(|digits| number(digits, 16)) =>
            {
                (byte, 3)
            }
            [b'\\', b'0'..=b'7', ..] => {
                let len = rest[1..].iter().take(3).take_while(|digit| matches!(digit, b'0'..=b'7')).count();
                (number(&rest[1..=len], 8)?, len + 1)
            }
            [b'\\', letter, ..] if let Some(index) = b"\\'\"abfnrtv".iter().position(|own| own == letter) => {
                (b"\\'\"\x07\x08\x0C\n\r\t\x0B"[index], 2)
            }
            [byte, ..] => (Some(*byte).filter(u8::is_ascii)?, 1),
        };
        content.push(byte);
        rest = &rest[len..];
    }
}

/// ASCII text with `\xe9`, `\351`, `%E9` or `=E9` in it.
fn escaped(text: &str) -> Option<Vec<u8>> {
    let mut content = Vec::new();
    unescape(text.as_bytes(), None, &mut content)?;
    // In `?id=8837`, it is a number that follows the sign.
    let is_quoted = |rest: &str| rest.bytes().take(2).any(|digit| matches!(digit, b'A'..=b'F'));
    if !text.contains(['\\', '%']) && (text.contains('?') || !text.split('=').skip(1).any(is_quoted)) {
        return None;
    }
    let is_marked = text.contains("\\x")
        || content.iter().filter(|byte| !byte.is_ascii()).count() > usize::from(text.contains(' '));
    is_marked.then_some(content)
}

fn pairs(digits: &str) -> Option<Vec<u8>> {
    let pair = |at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
    digits.bytes().all(|digit| digit.is_ascii_hexdigit()).then(|| (0..digits.len()).step_by(2).map(pair).collect())?
}

/// The output of `xxd` or `hexdump -C`: an offset, the bytes, and the same again as text.
fn dump(text: &str) -> Option<Vec<u8>> {
    let mut content = Vec::new();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("$ ")) {
        let (offset, rest) = line.split_once(' ').unwrap_or((line, ""));
        let (offset, end) = offset.strip_suffix(':').map_or((offset, "|"), |offset| (offset, "  "));
        (offset.len() == 8 && offset.starts_with("000") && pairs(offset).is_some()).then_some(())?;
        content.extend(pairs(&rest.split(end).next()?.replace(' ', ""))?);
    }
    Some(content).filter(|content| !content.is_empty() && text.contains([':', '|']))
}

/// `E4 BD A0`, `e4bda0`, `0xE4, 0xBD`, `e4:bd` or `[228, 189]`.
fn listed(text: &str) -> Option<Result<Vec<u8>, String>> {
    let text = text.strip_prefix("bytes.fromhex").or(text.strip_prefix("bytes")).unwrap_or(text);
    let pieces: Vec<&str> = text
        .split(|ch: char| ch.is_whitespace() || ",:-[](){}'\"，".contains(ch))
        .filter(|piece| !piece.is_empty())
        .collect();
    let bare =
        |piece: &str| piece.strip_prefix("0x").or(piece.strip_prefix("0X")).map(|digits| format!("{digits:0>2}"));
    let is_decimal = pieces.iter().all(|piece| piece.parse::<u8>().is_ok_and(|byte| byte.to_string() == *piece));
    if is_decimal
        && !pieces.is_empty()
        && (text.contains('[') || (pieces.len() > 1 && pieces.iter().any(|piece| piece.len() == 3)))
    {
        return Some(Ok(pieces.iter().filter_map(|piece| piece.parse().ok()).collect()));
    }
    let digits: Vec<String> = pieces.iter().map(|piece| bare(piece).unwrap_or_else(|| (*piece).to_owned())).collect();
    let all = digits.concat();
    // A word such as `face`, or a number, is only text.
    let is_mixed = all.contains(|ch: char| ch.is_ascii_digit()) && all.contains(|ch: char| ch.is_ascii_alphabetic());
    let is_paired = digits.len() > 1 && digits.iter().all(|piece| piece.len() == 2);
    let is_capitals =
        all.len() > 3 && all.len().is_multiple_of(2) && all.bytes().all(|digit| digit.is_ascii_uppercase());
    let is_meant = is_mixed || is_paired || is_capitals || pieces.iter().any(|piece| bare(piece).is_some());
    (is_meant && all.bytes().all(|digit| digit.is_ascii_hexdigit())).then(|| {
        let read = digits.into_iter().map(|piece| pairs(&piece).ok_or(piece));
        read.collect::<Result<Vec<_>, _>>().map(|pieces| pieces.concat())
    })
}
