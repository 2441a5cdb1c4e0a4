//! Where the encoding that failed was chosen, which is the place to change.
//!
//! That is often not where the error is raised: `f.read()` fails because of an `open` that no frame shows.

use super::calls::{Coder, Role};
use crate::snippet::{Call, Snippet};
use crate::traceback::{Complaint, Frame, Problem, Report, statement};

/// Libraries that only pass on a file or an encoding that their caller chose.
const CARRIERS: &str = "codecs encodings json csv pathlib fileinput gzip bz2 lzma tempfile configparser pickle \
                        subprocess threading shutil pprint yaml ruamel simplejson bs4 tqdm pandas parsers numpy \
                        colorama";
const READING: [&str; 10] =
    ["read", "readline", "readlines", "next", "for", "load", "safe_load", "reader", "DictReader", "list"];
const WRITING: [&str; 8] =
    ["print", "write", "writelines", "writerow", "writerows", "writeheader", "dump", "safe_dump"];
/// Functions that encode nothing but a path.
const ON_PATHS: [&str; 10] =
    ["stat", "listdir", "scandir", "mkdir", "makedirs", "remove", "unlink", "rename", "chdir", "fsencode"];
/// So many lines above a statement are searched for the call that opened its file.
const LOOK_BACK: usize = 200;

pub enum Site<'a> {
    /// A call of the user's, and whether its line has another that may be the one.
    Call {
        coder: Coder<'a>,
        has_rival: bool,
    },
    /// A call of the user's that is not shown, by its usual name.
    Elsewhere(&'static str),
    Stdin,
    Stdout,
    LogHandler,
    FileName,
    /// Code that is not the user's to change, and its call if that is shown.
    Library {
        name: &'a str,
        coder: Option<Coder<'a>>,
    },
    Unknown,
}

/// The statements shown above the user's failing one, the nearest first.
pub fn earlier_statements(report: &Report) -> Vec<Snippet> {
    let before = report.own_frame().0.map_or(&[][..], |frame| &frame.before);
    let statements = [before, &report.listing].into_iter().flat_map(|lines| {
        (0..lines.len())
            .rev()
            .take(LOOK_BACK)
            .filter(|index| lines[*index].contains('('))
            .map(|index| statement(&lines[index..]))
    });
    statements.filter(|code| !code.is_prose()).collect()
}

/// The name that `name = call(…)` or `with call(…) as name` gives to the result.
fn bound_name<'a>(call: &Call<'a>) -> Option<&'a str> {
    let is_in_name = |ch: char| ch.is_alphanumeric() || ch == '_';
    let assigned = || {
        call.snippet.text[..call.span.start]
            .trim_end()
            .strip_suffix('=')?
            .trim_end()
            .rsplit(|ch| !is_in_name(ch))
            .next()
    };
    match call.after().strip_prefix("as ") {
        Some(rest) => rest.split(|ch| !is_in_name(ch)).next(),
        None => assigned().filter(|_| !call.after().starts_with('.')),
    }
}

struct Search<'a> {
    report: &'a Report,
    complaint: &'a Complaint,
    is_decoding: bool,
}

impl<'a> Site<'a> {
    pub fn find(report: &'a Report, complaint: &'a Complaint, earlier: &'a [Snippet]) -> Self {
        let search = Search { report, complaint, is_decoding: matches!(report.problem, Problem::Decode(_)) };
        let (own, below) = report.own_frame();
        let is_carrier = |frame: &&Frame| CARRIERS.split(' ').any(|name| frame.library() == Some(name));
        let library =
            below.iter().rfind(|frame| !is_carrier(frame)).or(own.filter(|frame| is_being_installed(report, frame)));
        let is_logging = report.passes_through(&["logging"]) || report.mentions(&["--- logging error ---"]);
        if is_logging && !search.is_decoding {
            return Self::LogHandler;
        } else if search.is_about_a_path() {
            return Self::FileName;
        }
        let own = own.filter(|frame| !frame.code.is_prose() && !is_being_installed(report, frame));
        let is_print = |frame: &Frame| !search.is_decoding && prints(&frame.code);
        if let Some(library) = library {
            // The user may have handed it a file or an encoding, unless it is seen to choose its own.
            let coder = search.culprit(library, &[]).map(|(coder, _)| coder);
            let handed = own
                .and_then(|frame| search.culprit(frame, below))
                .filter(|(own, _)| coder.is_none() || own.role() != Role::Opens);
            return match handed {
                Some((coder, has_rival)) => Self::Call { coder, has_rival },
                None if coder.is_none() && own.is_some_and(|own| is_print(own) || is_print(library)) => Self::Stdout,
                None => Self::Library { name: library.library().unwrap_or("setup.py"), coder },
            };
        }
        match own {
            Some(frame) if let Some((coder, has_rival)) = search.culprit(frame, below) => {
                Self::Call { coder, has_rival }
            }
            Some(frame) if is_print(frame) => Self::Stdout,
            Some(frame) if let Some(coder) = search.opener(&frame.code, earlier) => {
                Self::Call { coder, has_rival: false }
            }
            _ => search.unshown(own.map(|frame| &frame.code)),
        }
    }

    pub fn coder(&self) -> Option<&Coder<'a>> {
        if let Self::Call { coder, .. } = self { Some(coder) } else { None }
    }
}

/// A package's `setup.py`, as pip runs it.
fn is_being_installed(report: &Report, frame: &Frame) -> bool {
    let is_script = frame.path.ends_with("setup.py") || frame.path == "<string>";
    let is_unpacked = ["/pip-install", "/pip-build", "/pip-req-build"].iter().any(|folder| frame.path.contains(folder));
    is_unpacked || (is_script && report.mentions(&["problem with pip", "egg_info", "build_meta", "[end of output]"]))
}

fn prints(code: &Snippet) -> bool {
    let has_file =
        code.calls().any(|call| call.argument("file", None).is_some() || call.argument("stream", None).is_some());
    let is_redirected = has_file || code.text.starts_with("print >>");
    code.text.contains("sys.stdout") || ((code.has_word(&["print", "pprint"]) || asks(code)) && !is_redirected)
}

fn asks(code: &Snippet) -> bool {
    code.calls().any(|call| call.callee() == "input")
}

impl<'a> Search<'a> {
    fn coders(&self, code: &'a Snippet) -> impl Iterator<Item = Coder<'a>> {
        let coders = code.calls().filter_map(|call| Coder::new(call, self.report));
        coders.filter(|coder| coder.can_raise(self.report, self.complaint))
    }

    /// The call in a frame's own statement that raised the error, and whether another is as likely.
    fn culprit(&self, frame: &'a Frame, below: &[Frame]) -> Option<(Coder<'a>, bool)> {
        // `encode` and `decode` reach a codec with no file's machinery in between.
        let is_direct =
            |frame: &Frame| frame.library() == Some("encodings") && !frame.code.text.contains("self.errors");
        let is_in_file = !below.iter().all(is_direct);
        let mut coders: Vec<_> =
            self.coders(&frame.code).filter(|coder| !(is_in_file && coder.role() == Role::Converts)).collect();
        if let Some(marked) = &frame.marked {
            let is_inside = |coder: &Coder| marked.start <= coder.call.span.start && coder.call.span.end <= marked.end;
            let is_exact = |coder: &Coder| coder.role() == Role::Converts && coder.call.span == *marked;
            if coders.iter().any(is_exact) {
                coders.retain(is_exact);
            } else if coders.iter().any(is_inside) {
                coders.retain(is_inside);
            }
        }
        // In `read_csv(open(…))`, it is `open` that decodes.
        let opener = coders.iter().position(|coder| coder.role() == Role::Opens);
        let role = coders.get(opener.unwrap_or(0))?.role();
        let has_rival = coders.iter().filter(|coder| coder.role() == role).count() > 1;
        Some((coders.swap_remove(opener.unwrap_or(0)), has_rival))
    }

    /// The earlier call that opened a file which `code` uses, directly or through a reader or writer.
    fn opener(&self, code: &'a Snippet, earlier: &'a [Snippet]) -> Option<Coder<'a>> {
        let mut used: Vec<&str> = code.words().collect();
        for statement in earlier {
            let is_used = |call: &Call| bound_name(call).is_some_and(|name| used.contains(&name));
            let Some(span) = statement.calls().filter(is_used).map(|call| call.span).last() else { continue };
            let is_source = |coder: &Coder| is_used(&coder.call) || span.contains(&coder.call.span.start);
            let opens = |coder: &Coder| matches!(coder.role(), Role::Opens | Role::Spawns);
            if let Some(coder) = self.coders(statement).filter(opens).find(is_source) {
                return Some(coder);
            }
            used.extend(statement.words());
        }
        None
    }

    /// Opening a file writes no text, so an error at that moment is about its name.
    fn is_about_a_path(&self) -> bool {
        let Some(frame) = self.report.frames.iter().rfind(|frame| frame.library() != Some("encodings")) else {
            return false;
        };
        let Some(first) = frame.code.calls().next().filter(|call| call.is_closed) else { return false };
        let is_alone = first.after().is_empty() || (first.after().starts_with("as ") && first.after().ends_with(':'));
        let is_bare_open = matches!(first.callee(), "open" | "io.open") && is_alone;
        let converts = self.coders(&frame.code).any(|coder| coder.role() == Role::Converts);
        let is_on_path = matches!(first.receiver(), None | Some("os")) && ON_PATHS.contains(&first.name());
        let name = first.positional(0).and_then(|name| name.literal());
        let is_plain = name.is_some_and(|name| name.is_ascii() && !name.contains(['\\', '{']));
        // Windows takes any name.
        let can_fail = !is_plain && !self.report.is_from_windows();
        !self.is_decoding && !converts && can_fail && (is_bare_open || is_on_path)
    }

    fn unshown(&self, code: Option<&Snippet>) -> Site<'a> {
        let report = self.report;
        let has_word = |words: &[&str]| code.is_some_and(|code| code.has_word(words));
        let pipes: &[&str] = if self.is_decoding { &[".stdout", ".stderr"] } else { &[".stdin"] };
        if has_word(&["fileinput"]) || report.passes_through(&["fileinput"]) {
            Site::Elsewhere("fileinput.input")
        } else if self.is_decoding && (has_word(&["stdin"]) || code.is_some_and(asks)) {
            Site::Stdin
        } else if has_word(&["popen", "getoutput", "getstatusoutput"]) {
            Site::Library { name: if has_word(&["popen"]) { "os.popen" } else { "subprocess" }, coder: None }
        } else if has_word(&["read_csv", "read_table", "to_csv"]) {
            // It has been ruled out, so it was given an open file.
            Site::Elsewhere("open")
        } else if has_word(&["communicate"])
            || pipes.iter().any(|pipe| code.is_some_and(|code| code.text.contains(pipe)))
        {
            Site::Elsewhere("subprocess.Popen")
        } else if self.is_decoding
            && self.complaint.codec == "ascii"
            && report.mentions(&["pickle"])
            && !report.habits().str_is_bytes
        {
            Site::Elsewhere("pickle.load")
        } else if report.passes_through(&["subprocess"]) {
            Site::Elsewhere("subprocess.run")
        } else if self.is_decoding
            && self.complaint.is_utf8()
            && report.mentions(&["parsers.textreader", "_libs.parsers", "read_csv"])
        {
            Site::Elsewhere("pd.read_csv")
        } else if has_word(if self.is_decoding { &READING } else { &WRITING }) || has_word(&["open"]) {
            Site::Elsewhere(report.text_opener())
        } else if self.is_decoding && report.passes_through(&["codecs", "csv"]) {
            Site::Elsewhere("open")
        } else {
            Site::Unknown
        }
    }
}
