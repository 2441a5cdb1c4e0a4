//! How the tokenizer reads a file: a BOM, a cookie, and then each line raw or through a codec.
//!
//! Models `decoding_fgets`, `check_bom` and `check_coding_spec` in `Parser/tokenizer.c`, and what became of them:
//! `tok_underflow_file` and `ensure_utf8`. CPython reads a line when the parser wants it; the model reads them all
//! first. The tokenizer's buffer is not drawn.

use std::ops::Range;
use std::rc::Rc;

use super::board::{Board, Station, Way};
use super::cookie::{self, LATIN1, Line, UTF8};
use super::recoding::{self, Recoder};
use super::{LineEnd, content, lines, quotes};
use crate::Reason;
use crate::codecs::{Codec, UTF8_BOM};
use crate::compiler::SourceEncoding;
use crate::compiler::literal::UNICODE_ERROR;
use crate::heap::{Addr, ExceptionClass, Machine, Outcome, Shape, Stop, error, refusal};
use crate::limits::ROUNDS_SHOWN;
use crate::narration::hex;
use crate::syntax::Cleaned;
use crate::target::LineCount;
use crate::trace::choices::{CookieSearch, CookieUse, LineCheck, Remark, SourceBom, SourceDefault};
use crate::trace::utf8::is_continuation;
use crate::trace::{Event, Finding, Function, Input, Item, Rank, Reading, State, Tone};

/// Story follows this many lines that have more than ASCII.
const TOLD: usize = 2;
/// The older releases check a longer line in pieces, which is not modelled.
const LONGEST_PIECE: usize = 8190;

pub(super) struct Reader<'a> {
    pub bytes: &'a [u8],
    pub addr: Addr,
    shown: &'a Cleaned,
    /// What the tokenizer has been given.
    pub text: &'a mut Vec<u8>,
    pub board: Board,
    /// The current line's number, and where it is in the file.
    pub number: usize,
    pub line: Range<usize>,
    encoding: Option<String>,
    is_seeking: bool,
    /// Where the text starts that has not been checked.
    unchecked: usize,
    told: usize,
    complaint: Option<String>,
}

/// Why a file was not read to its end.
pub(crate) struct Unread {
    pub stop: Box<Stop>,
    /// The words of the codec's error, if that is what the `SyntaxError` reports.
    pub complaint: Option<String>,
}

/// Appends to `text` what the tokenizer gets. After a fault, that is the lines before it.
pub(crate) fn read(vm: &mut Machine, bytes: &[u8], shown: &Cleaned, text: &mut Vec<u8>) -> Result<(), Unread> {
    let mut complaint = None;
    let outcome = vm.borrowing(Shape::File, &[bytes, &[0]].concat(), |vm, addr| {
        let (board, line) = (Board::new(vm.profile), 0..bytes.len());
        let mut reader = Reader {
            bytes,
            addr,
            shown,
            text,
            board,
            number: 1,
            line,
            encoding: None,
            is_seeking: true,
            unchecked: 0,
            told: 0,
            complaint: None,
        };
        let outcome = vm.call(Function::ReadLine, |vm| reader.read_all(vm));
        vm.state_mut::<SourceEncoding>().0 = reader.encoding;
        if outcome.is_err() {
            reader.text.truncate(reader.unchecked);
        }
        complaint = reader.complaint;
        outcome
    });
    outcome.map_err(|stop| Unread { stop, complaint })
}

impl Reader<'_> {
    /// Reports a codec's error as the tokenizer does.
    pub fn blame_codec(&mut self, vm: &mut Machine, stop: Box<Stop>) -> Box<Stop> {
        if let Stop::Raised(exception) = &*stop {
            self.complaint = Some(exception.message.clone());
        }
        vm.as_syntax_error(stop, UNICODE_ERROR)
    }

    /// Makes the coming steps belong to the current line.
    pub fn locate(&self, vm: &mut Machine) {
        (vm.recorder.line, vm.recorder.span) = (self.number as u32, self.shown.line_span(self.number));
    }

    /// A step beside the board and the current line, in which `mark` is in hand.
    pub fn step(&self, vm: &mut Machine, rank: Rank, (mark, finding): (Range<usize>, Finding), event: Event) {
        if rank == Rank::Detail && self.number > ROUNDS_SHOWN {
            return;
        }
        let is_utf8 = self.encoding.as_deref().map_or(!vm.profile.reader.assumes_ascii, |encoding| encoding == UTF8);
        let input = Input::new(
            self.addr + self.line.start,
            self.line.len(),
            if is_utf8 { Reading::Utf8 } else { Reading::Ascii },
        );
        self.locate(vm);
        vm.recorder.exhibit = Some(Rc::new(self.board.0.clone()));
        vm.reading(Input { cursor: mark.start, mark, finding, ..input }, |vm| vm.step_ranked(rank, event));
        vm.recorder.exhibit = None;
    }

    pub fn plain_step(&self, vm: &mut Machine, rank: Rank, event: Event) {
        self.step(vm, rank, (0..0, Finding::Plain), event);
    }

    fn read_all(&mut self, vm: &mut Machine) -> Outcome<()> {
        vm.skip_temporaries();
        self.plain_step(vm, Rank::Key, Event::FileOpened { count: self.bytes.len() });
        let start = vm.call(Function::CheckBom, |vm| self.check_bom(vm));
        for (index, line) in lines(self.bytes, start).enumerate() {
            vm.spend(0)?;
            (self.number, self.line) = (index + 1, line);
            let start = self.text.len();
            self.read_raw(vm);
            let recoder = match self.is_seeking {
                true => vm.call(Function::CheckCookie, |vm| self.check_cookie(vm))?,
                false => self.point_out_cookie(vm),
            };
            self.check(vm, start, recoder.as_ref().map(Recoder::codec))?;
            if let Some(recoder) = recoder {
                let read = recoder.read_rest(vm, self);
                self.unchecked = self.text.len();
                read?;
                break;
            }
        }
        let lines = self.text.iter().filter(|byte| **byte == b'\n').count();
        self.plain_step(vm, Rank::Main, Event::FileRead { lines });
        Ok(())
    }

    /// Returns where the first line starts.
    fn check_bom(&mut self, vm: &mut Machine) -> usize {
        let (verdict, len) = match self.bytes {
            bytes if bytes.starts_with(UTF8_BOM) => (SourceBom::Found, UTF8_BOM.len()),
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => (SourceBom::Utf16, 2),
            _ => (SourceBom::Absent, 0),
        };
        self.encoding = (verdict == SourceBom::Found).then(|| UTF8.to_owned());
        self.board.way(vm.profile, Way::Raw, Way::Raw);
        match verdict {
            SourceBom::Found => {
                self.board.set(Station::Bom, State::Found, vec![Item::noted(Tone::Chosen, UTF8, &hex(UTF8_BOM))])
            }
            _ => self.board.word(Station::Bom, State::Missed, Remark::None),
        }
        self.step(
            vm,
            if len > 0 { Rank::Key } else { Rank::Main },
            (0..len, Finding::Plain),
            Event::CheckBom { verdict },
        );
        if verdict == SourceBom::Found { len } else { 0 }
    }

    fn read_raw(&mut self, vm: &mut Machine) {
        let line = &self.bytes[self.line.clone()];
        self.text.extend(content(line).iter().chain(b"\n"));
        if self.number <= ROUNDS_SHOWN {
            let ending = LineEnd::of(line);
            let rank = if self.number == 1 && ending != LineEnd::Lf { Rank::Main } else { Rank::Detail };
            let event = Event::ReadLine { line: self.number, count: line.len(), ending };
            self.board.0.current = Some(Station::Way as usize);
            self.locate(vm);
            vm.call(Function::ReadRaw, |vm| {
                self.step(vm, rank, (content(line).len()..line.len(), Finding::Plain), event)
            });
        }
    }

    /// Returns the codec's reader, if the rest of the file needs one.
    fn check_cookie(&mut self, vm: &mut Machine) -> Outcome<Option<Recoder>> {
        let line = &self.bytes[self.line.clone()];
        let kind = cookie::classify(line.split(|byte| *byte == 0).next().unwrap_or(line));
        self.is_seeking = matches!(kind, Line::Quiet) && self.number < 2;
        // From 3.10 the field says only whether the search is over.
        let state = if self.is_seeking || vm.profile.reads_cookie_line_raw { Way::Raw } else { Way::Codec };
        self.board.way(vm.profile, Way::Raw, state);
        let Line::Cookie(at) = kind else {
            let verdict = if self.is_seeking {
                CookieSearch::Next
            } else if let Line::Code = kind {
                CookieSearch::Code
            } else {
                CookieSearch::Last
            };
            let default = if self.encoding.is_some() {
                SourceDefault::Bom
            } else if vm.profile.reader.assumes_ascii {
                SourceDefault::Ascii
            } else {
                SourceDefault::Utf8
            };
            self.board.word(
                Station::Cookie,
                if self.is_seeking { State::Waiting } else { State::Missed },
                Remark::None,
            );
            let rank = if self.is_seeking { Rank::Aside } else { Rank::Key };
            self.plain_step(vm, rank, Event::NoCookie { line: self.number, verdict, default });
            return Ok(None);
        };
        let name = String::from_utf8_lossy(&line[at.clone()]).into_owned();
        let normal = cookie::normal(&name).to_owned();
        let verdict = match &self.encoding {
            Some(marked) if *marked != normal => CookieUse::Conflict,
            _ if normal == UTF8 || (normal == LATIN1 && vm.profile.reader.keeps_latin1_raw) => CookieUse::Raw,
            _ => CookieUse::Codec,
        };
        self.board.cookie(&name, &normal, State::of(verdict != CookieUse::Conflict));
        self.step(vm, Rank::Key, (at, Finding::Plain), Event::Cookie { name, normal: normal.clone(), verdict });
        if verdict == CookieUse::Conflict {
            return Err(error(ExceptionClass::SyntaxError, &format!("encoding problem: {normal} with BOM")));
        }
        self.encoding = Some(normal.clone());
        (verdict == CookieUse::Codec).then(|| Recoder::attach(vm, self, normal)).transpose()
    }

    /// A cookie that comes too late is only a comment, which is worth saying.
    fn point_out_cookie(&mut self, vm: &mut Machine) -> Option<Recoder> {
        let line = &self.bytes[self.line.clone()];
        if self.encoding.is_none()
            && self.number <= ROUNDS_SHOWN
            && let Line::Cookie(at) = cookie::classify(line)
        {
            let name = String::from_utf8_lossy(&line[at.clone()]).into_owned();
            self.board.0.current = Some(Station::Cookie as usize);
            self.step(vm, Rank::Key, (at, Finding::Plain), Event::LateCookie { line: self.number, name });
        }
        None
    }

    /// Checks the line that begins at `start` of the text, and any that have been waiting.
    fn check(&mut self, vm: &mut Machine, start: usize, codec: Option<Codec>) -> Outcome<()> {
        let rules = &vm.profile.reader;
        let null = self.text[start..].iter().position(|byte| *byte == 0);
        if !(rules.checks_late && self.is_seeking) {
            let checked = self.unchecked..null.map_or(self.text.len(), |at| start + at);
            match &self.encoding {
                None => self.check_undeclared(vm, checked, start)?,
                Some(_) if rules.checks_late => {
                    // A string that goes on from line 1 keeps that line in the buffer.
                    let from =
                        if self.number == 2 && quotes::ends_in_string(&self.text[..start]) { 0 } else { checked.start };
                    self.locate(vm);
                    let validated = recoding::validate(vm, codec.unwrap_or(Codec::Utf8), &self.text[from..checked.end]);
                    validated.map_err(|stop| self.blame_codec(vm, stop))?;
                    self.pass(vm, LineCheck::Declared);
                }
                Some(_) => self.pass(vm, LineCheck::Unchecked),
            }
            self.unchecked = if null.is_some() { start } else { self.text.len() };
        }
        null.map_or(Ok(()), |at| Err(self.reject_null(vm, at)))
    }

    pub fn reject_null(&mut self, vm: &mut Machine, at: usize) -> Box<Stop> {
        if !vm.profile.reader.rejects_null {
            return Reason::NotModelled.about("\\0").at(self.shown.line_span(self.number)).into();
        }
        self.board.checked(LineCheck::Null, State::Missed);
        self.step(
            vm,
            Rank::Key,
            (at..at + 1, Finding::Invalid),
            Event::BadSource { line: self.number, byte: 0, rule: LineCheck::Null },
        );
        error(ExceptionClass::SyntaxError, "source code cannot contain null bytes")
    }

    fn pass(&mut self, vm: &mut Machine, verdict: LineCheck) {
        let line = &self.bytes[self.line.clone()];
        let first = line.iter().position(|byte| !byte.is_ascii());
        self.told += usize::from(first.is_some());
        let rank = if first.is_some() && self.told <= TOLD { Rank::Main } else { Rank::Detail };
        if rank > Rank::Detail || self.number <= ROUNDS_SHOWN {
            let mark = first.map_or(0..0, |at| at..at + line[at..].iter().take_while(|byte| !byte.is_ascii()).count());
            self.board.checked(verdict, if verdict == LineCheck::Unchecked { State::Done } else { State::Found });
            self.step(vm, rank, (mark, Finding::Plain), Event::CheckLine { line: self.number, verdict });
        }
    }

    fn check_undeclared(&mut self, vm: &mut Machine, checked: Range<usize>, start: usize) -> Outcome<()> {
        let (profile, text) = (vm.profile, &self.text[checked.clone()]);
        let (rule, bad) = match profile.reader.assumes_ascii {
            true => (LineCheck::Ascii, text.iter().position(|byte| !byte.is_ascii())),
            false if profile.reader.checks_markers_only => (LineCheck::Utf8, first_bad_marker(text)),
            false => (LineCheck::Utf8, str::from_utf8(text).err().map(|fault| fault.valid_up_to())),
        };
        let is_in_pieces =
            text.len() > LONGEST_PIECE && !text.is_ascii() && bad.is_none_or(|at| at + 4 > LONGEST_PIECE);
        if is_in_pieces && profile.checks_long_lines_in_pieces {
            return Err(refusal(Reason::Setting, "len(line) > 8190"));
        }
        let frames = (self.number <= ROUNDS_SHOWN || bad.is_some()).then_some(Function::EnsureUtf8);
        let Some(at) = bad.map(|at| checked.start + at) else {
            vm.calls(frames.as_slice(), |vm| self.pass(vm, rule));
            return Ok(());
        };
        let (byte, is_in_string) = (self.text[at], quotes::ends_in_string(&self.text[..start]));
        if at < start {
            (self.number, self.line) = (1, 0..self.line.start);
        }
        let named = match profile.reader.line_count {
            LineCount::OneMore => self.number + 1,
            LineCount::OneMoreInString => self.number + usize::from(is_in_string),
            // It counts from the start of its buffer, as if that were still line 1.
            LineCount::Right
                if profile.reader.checks_late && self.number == 2 && checked.start > 0 && !is_in_string =>
            {
                1
            }
            LineCount::Right => self.number,
        };
        let column = at.checked_sub(start).unwrap_or(at);
        self.board.checked(rule, State::Missed);
        self.locate(vm);
        vm.calls(frames.as_slice(), |vm| {
            self.step(
                vm,
                Rank::Key,
                (column..column + 1, Finding::Invalid),
                Event::BadSource { line: self.number, byte, rule },
            );
        });
        let culprit = if profile.reader.assumes_ascii { "Non-ASCII character" } else { "Non-UTF-8 code starting with" };
        let advice = format!("but no encoding declared; see {} for details", profile.reader.pep);
        Err(error(
            ExceptionClass::SyntaxError,
            &format!("{culprit} '\\x{byte:02x}' in file demo.py on line {named}, {advice}"),
        ))
    }
}

/// Where the first sequence is whose bytes do not have the marker bits that its first byte promises.
fn first_bad_marker(text: &[u8]) -> Option<usize> {
    let mut at = 0;
    while let Some(lead) = text.get(at) {
        let len = lead.leading_ones() as usize;
        let is_whole = |rest: &[u8]| rest.iter().all(|byte| is_continuation(*byte));
        if len > 0 && !((2..=4).contains(&len) && text.get(at + 1..at + len).is_some_and(is_whole)) {
            return Some(at);
        }
        at += len.max(1);
    }
    None
}
