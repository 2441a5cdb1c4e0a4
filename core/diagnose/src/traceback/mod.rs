//! Reads what a traceback says about an encoding problem, however it was wrapped or retyped.

mod frames;
mod lines;
mod message;
mod mixes;

use std::ops::Range;

pub(super) use frames::{Frame, statement};
use lines::CLASSES;
pub(super) use message::{Complaint, Problem, hex_after};
use message::{between, is_in_name};
pub(super) use mixes::Mix;
use strscope_model::Habits;
use strscope_trace::Release;

const OTHERS: [&str; 6] = ["TypeError", "AttributeError", "ValueError", "NameError", "KeyError", "SyntaxError"];
/// How a message starts when it has been logged without its class.
const BARE_MESSAGES: [&str; 5] =
    ["codec can", "unknown encoding:", "unknown error handler", "not a text encoding", "no encoding declared"];
const OPENINGS: [&str; 3] = ["Traceback (most recent", "During handling of", "The above exception"];
/// A wrapped message is followed over this many lines.
const MESSAGE_LINES: usize = 4;
/// Releases that are not modelled, and have neither UTF-8 mode nor `reconfigure`.
const BEFORE_UTF8_MODE: [&str; 7] = ["3.0", "3.1", "3.2", "3.3", "3.4", "3.5", "3.6"];

pub(super) struct Report {
    pub problem: Problem,
    pub release: Release,
    /// The error's own frames, the innermost last.
    pub frames: Vec<Frame>,
    /// The lines above its traceback, which may be the program.
    pub listing: Vec<String>,
    /// The codecs that failed earlier in a chain of exceptions.
    pub tried: Vec<String>,
    /// The whole paste, in lower case and with straight quotes.
    pub all: String,
    /// The same for the error's own message.
    pub message: String,
}

/// One place where a paste gives an error.
struct Mention {
    problem: Problem,
    message: String,
    /// The lines between the error before it and its own.
    lead: Range<usize>,
}

fn flattened(lines: &[String]) -> String {
    let text = lines::straightened(&lines.join(" ")).to_lowercase().replace('`', "'").replace(" : ", ": ");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn has_class(line: &str) -> bool {
    let line = line.trim_start().to_ascii_lowercase();
    CLASSES.iter().any(|class| line.starts_with(class))
}

fn mentions(lines: &[String]) -> Vec<Mention> {
    let (mut found, mut lead_start, mut message_end) = (Vec::new(), 0, 0);
    for (index, line) in lines.iter().enumerate() {
        let is_bare = || index >= message_end && BARE_MESSAGES.iter().any(|words| line.to_lowercase().contains(words));
        // IPython names the class above the frames too.
        if line.contains(OPENINGS[0]) && !line.contains("codec can") || !(has_class(line) || is_bare()) {
            continue;
        }
        let is_wrapped = |line: &&String| !has_class(line) && !line.contains(OPENINGS[0]);
        // An encoding's name may be empty.
        let more = if line.ends_with("unknown encoding:") { 0 } else { MESSAGE_LINES - 1 };
        let end = index + 1 + lines[index + 1..].iter().take(more).take_while(is_wrapped).count();
        let message = flattened(&lines[index..end]);
        if let Some(problem) = Problem::parse(&message) {
            found.push(Mention { problem, message, lead: lead_start..index });
            (lead_start, message_end) = (index + 1, end);
        }
    }
    found
}

impl Mention {
    /// A summary may stop in the middle of the message.
    fn is_whole(&self) -> bool {
        !matches!(&self.problem, Problem::Decode(complaint) | Problem::Encode(complaint) if complaint.reason.is_empty())
    }

    /// Where its traceback starts.
    fn start(&self, lines: &[String]) -> usize {
        let is_opening = |index: &usize| OPENINGS.iter().any(|words| lines[*index].contains(words));
        self.lead.clone().rfind(is_opening).unwrap_or(self.lead.start)
    }

    fn frames(&self, lines: &[String]) -> Vec<Frame> {
        // pytest names the last frame's file under the error.
        let footing = lines[self.lead.end..].iter().take(MESSAGE_LINES).find(|line| frames::footing(line).is_some());
        frames::read(lines[self.start(lines)..self.lead.end].iter().chain(footing))
    }

    /// When a library catches the error and raises its own, the way there is in the next traceback.
    fn outer_frames(&self, lines: &[String]) -> Vec<Frame> {
        let after = lines[self.lead.end..].iter();
        frames::read(after.skip_while(|line| !OPENINGS[1..].iter().any(|words| line.contains(words))))
    }
}

impl Report {
    /// The last such error in the text, which is the one that ended the program.
    pub fn find(text: &str) -> Option<Self> {
        let lines = lines::restored(text);
        let mut mentions = mentions(&lines);
        let last = mentions.iter().rfind(|mention| mention.is_whole()).or(mentions.last())?;
        // A title, a summary or a wrapping exception repeats the error. The best copy has the frames that raised it.
        let copies = mentions.iter().enumerate().filter(|(_, mention)| mention.problem == last.problem);
        let (best, _) =
            copies.max_by_key(|(_, mention)| (!mention.frames(&lines).is_empty(), has_class(&mention.message)))?;
        let mention = mentions.remove(best);
        let (start, mut frames) = (mention.start(&lines), mention.frames(&lines));
        if lacks_own_code(&frames) {
            let above = if start > mention.lead.start { start } else { mention.lead.end };
            frames.splice(..frames.len().min(1), Frame::typed(&lines[..above]));
        }
        if frames.iter().all(|frame| frame.library().is_some()) {
            frames.splice(..0, mention.outer_frames(&lines));
        }
        let all = flattened(&lines);
        let codec = |earlier: Mention| {
            if let Problem::Decode(complaint) = earlier.problem { Some(complaint.codec) } else { None }
        };
        let tried = mentions.into_iter().take(best).filter(|_| all.contains("during handling of")).filter_map(codec);
        Some(Self {
            release: version(&all, &mention.message, &frames),
            problem: mention.problem,
            message: mention.message,
            listing: lines[..start].to_vec(),
            tried: tried.collect(),
            frames,
            all,
        })
    }

    pub fn is_from_a_codec(&self) -> bool {
        !matches!(self.problem, Problem::Mixed(_) | Problem::HostName)
    }

    pub fn mentions(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.all.contains(word))
    }

    pub fn passes_through(&self, libraries: &[&str]) -> bool {
        self.frames.iter().filter_map(Frame::library).any(|library| libraries.contains(&library))
    }

    /// The innermost frame of the user's own code, and the frames of libraries that it led to.
    pub fn own_frame(&self) -> (Option<&Frame>, &[Frame]) {
        let own = self.frames.iter().rposition(|frame| frame.library().is_none());
        (own.map(|index| &self.frames[index]), &self.frames[own.map_or(0, |index| index + 1)..])
    }

    /// The module of the `encodings` package that the traceback passes through.
    pub fn code_page(&self) -> Option<&str> {
        let module = |folder| between(&self.all[self.all.rfind(folder)?..], folder, is_in_name)?.strip_suffix(".py");
        ["encodings\\", "encodings/"].into_iter().find_map(module)
    }

    /// The codec's name, or the code page that `charmap` stands for.
    pub fn codec<'a>(&'a self, complaint: &'a Complaint) -> &'a str {
        self.code_page().filter(|_| complaint.codec == "charmap").unwrap_or(&complaint.codec)
    }

    pub fn is_from_windows(&self) -> bool {
        self.mentions(&[":\\", "\\lib\\", "\\site-packages\\", "\\appdata\\", "encodings\\"])
    }

    pub fn habits(&self) -> Habits {
        Habits::of(self.release)
    }

    /// The function that opens a file with an encoding.
    pub fn text_opener(&self) -> &'static str {
        if self.habits().open_decodes { "open" } else { "io.open" }
    }

    pub fn has_utf8_mode(&self) -> bool {
        !self.release.is_python2() && !BEFORE_UTF8_MODE.iter().any(|version| is_named(&self.all, version))
    }

    /// Whether nothing tells Python 3 from Python 2, which would have put a `u` before a character.
    pub fn may_be_python2(&self) -> bool {
        let has_carets = self.frames.iter().any(|frame| frame.marked.is_some());
        let is_python3 = has_carets || self.mentions(&["python3", "python 3", "<frozen ", "character '"]);
        self.release.is_python2() || !is_python3
    }

    /// The byte that a `SyntaxError` blames.
    pub fn source_byte(&self) -> Option<u8> {
        hex_after(&self.message, "'\\x").or_else(|| Complaint::parse(&self.message)?.unit).map(|byte| byte as u8)
    }

    /// The name in a coding comment that a `SyntaxError` blames.
    pub fn declared_encoding(&self) -> Option<&str> {
        ["problem: ", "unknown encoding: "].iter().find_map(|before| between(&self.message, before, |ch| ch != ' '))
    }
}

/// The prompt, up to 3.12, does not show what was typed at it.
fn lacks_own_code(frames: &[Frame]) -> bool {
    let Some((first, rest)) = frames.split_first() else { return true };
    first.path == "<stdin>" && first.code.text.is_empty() && rest.iter().all(|frame| frame.library().is_some())
}

fn is_named(all: &str, version: &str) -> bool {
    let joined = version.replace('.', "");
    let names = [format!("python{version}"), format!("python{joined}"), format!("python {version}")];
    let ends = names.iter().flat_map(|name| all.match_indices(name).map(|(at, name)| &all[at + name.len()..]));
    ends.into_iter().any(|rest| !rest.starts_with(|ch: char| ch.is_ascii_digit()))
}

/// The release that a path names, or else the newest that words its errors so.
fn version(all: &str, message: &str, frames: &[Frame]) -> Release {
    let is_old_wording = ["character u'", "'utf8' codec", "'utf16' codec", "non-ascii character"]
        .iter()
        .any(|words| message.contains(words));
    let is_old_code = |frame: &Frame| {
        let is_statement = frame.code.text.strip_prefix("print ").is_some_and(|rest| !rest.starts_with('('));
        is_statement || frame.code.calls().any(|call| call.callee() == "unicode")
    };
    let is_old = is_old_wording || (!message.starts_with("syntaxerror") && frames.iter().any(is_old_code));
    let named_in = |text: &str| Release::all().find(|release| is_named(text, release.version()));
    (Release::all().find(|release| is_old && release.is_python2()))
        .or_else(|| frames.iter().rev().find_map(|frame| named_in(&frame.path)))
        .or_else(|| named_in(all))
        .unwrap_or(Release::NEWEST)
}

/// The class of an error that is not about an encoding.
pub(super) fn other_error(text: &str) -> Option<&str> {
    let class = text
        .lines()
        .rev()
        .find_map(|line| line.trim().split_once(':').filter(|(class, _)| class.ends_with("Error")))?
        .0;
    (text.is_ascii() && (text.contains("Traceback") || OTHERS.contains(&class))).then_some(class)
}
