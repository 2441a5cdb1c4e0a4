//! A modelled codec with no trace, for callers that want only its results.

use super::{Codec, Stream, registry};
use crate::Refusal;
use crate::heap::{Machine, Outcome, Shape, Stop};
use crate::objects::Str;
use crate::target::{Profile, unicode};
use crate::trace::Target;

#[derive(Clone, Copy, Debug)]
pub struct Converter {
    profile: &'static Profile,
    codec: Codec,
}

/// A name that the registry knows, whether or not its codec is modelled.
#[derive(Clone, Copy, Debug)]
pub struct CodecName {
    /// In the `encodings` package.
    pub module: &'static str,
    /// What the codec calls itself.
    pub name: &'static str,
    pub is_text: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Utf8,
    Latin1,
    CodePage,
    /// UTF-16 and UTF-32.
    Wide,
    Other,
}

/// Where and why a decoder stops.
#[derive(Debug, Default)]
pub struct DecodeFailure {
    pub position: usize,
    pub reason: String,
}

impl CodecName {
    pub fn look_up(target: impl Into<Target>, name: &str) -> Option<Self> {
        let info = registry::resolve(&mut Machine::unrecorded(Profile::of(target.into())), name).ok()?;
        Some(Self { module: info.module, name: info.name, is_text: info.is_text })
    }

    /// The names that are spelled most like an unknown one.
    pub fn near(target: impl Into<Target>, name: &str) -> Vec<&'static str> {
        registry::near(Profile::of(target.into()), name).unwrap_or_default()
    }
}

impl Converter {
    pub fn named(target: impl Into<Target>, name: &str) -> Result<Self, Refusal> {
        let profile = Profile::of(target.into());
        let codec = registry::resolve(&mut Machine::unrecorded(profile), name).and_then(|info| info.codec());
        codec.map(|codec| Self::new(profile, codec)).map_err(|stop| match *stop {
            Stop::Refused(refusal) => refusal,
            Stop::Raised(_) => crate::Reason::Codec.about(name),
        })
    }

    pub(crate) fn new(profile: &'static Profile, codec: Codec) -> Self {
        Self { profile, codec }
    }

    pub fn family(self) -> Family {
        self.codec.family()
    }

    /// The code points, and how many bytes they took. If more bytes may follow, the last character may be unfinished.
    pub fn decode_strictly(self, bytes: &[u8], may_go_on: bool) -> Result<(Vec<u32>, usize), DecodeFailure> {
        let mut stream = Stream::new(may_go_on);
        match self.decoded(bytes, "strict", &mut stream).map_err(|stop| *stop) {
            Ok(chars) => Ok((chars, stream.consumed)),
            Err(Stop::Raised(raised)) => {
                let position = raised.start();
                Err(DecodeFailure { position, reason: raised.failure.map_or(raised.message, |failure| failure.reason) })
            }
            Err(Stop::Refused(_)) => Err(DecodeFailure::default()),
        }
    }

    /// The bytes, or the exception as Python would print it.
    pub fn encode(self, chars: &[u32], errors: &str) -> Result<Vec<u8>, String> {
        printed(self.encoded(chars, errors))
    }

    pub(crate) fn encoded(self, chars: &[u32], errors: &str) -> Outcome<Vec<u8>> {
        let vm = &mut Machine::unrecorded(self.profile);
        let text = Str::from_chars(vm, chars)?;
        self.codec.encode(vm, text, Some(errors)).map(|bytes| bytes.read(vm).to_vec())
    }

    /// The code points, or the exception as Python would print it.
    pub fn decode(self, bytes: &[u8], errors: &str) -> Result<Vec<u32>, String> {
        printed(self.decoded(bytes, errors, &mut Stream::default()))
    }

    pub(crate) fn decoded(self, bytes: &[u8], errors: &str, stream: &mut Stream) -> Outcome<Vec<u32>> {
        Machine::unrecorded(self.profile).borrowing(Shape::CString, &[bytes, &[0]].concat(), |vm, start| {
            let text = self.codec.decode(vm, start, bytes.len(), Some(errors), stream)?;
            Ok(if vm.profile.is_narrow { unicode::join_pairs(text.chars(vm)) } else { text.chars(vm).collect() })
        })
    }
}

fn printed<T>(outcome: Outcome<T>) -> Result<T, String> {
    outcome.map_err(|stop| match *stop {
        Stop::Raised(exception) => format!("{}: {}", exception.kind.name(), exception.message),
        Stop::Refused(refusal) => refusal.reason.key().to_owned(),
    })
}
