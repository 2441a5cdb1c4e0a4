//! International domain names, as IDNA 2003 has them. Models `Lib/encodings/idna.py`.
//!
//! `Bücher.de` is cut at its dots into *labels*. `de` is ASCII, and stays. `Bücher` goes through nameprep to `bücher`,
//! through Punycode to `bcher-kva`, and is marked with a prefix: `xn--bcher-kva.de`.

use std::ops::Range;

use super::decode_errors::Source;
use super::exception::{self, Subject, describe};
use super::handlers::{self, Errors};
use super::registry::{Direction, calls};
use super::working::{Stretches, brief};
use super::{Descriptor, Stream, nameprep, punycode, untraced};
use crate::Reason;
use crate::heap::{Exception, ExceptionClass, Machine, Outcome, Stop, error, refusal};
use crate::objects::{Bytes, Str, repr};
use crate::target::unicode;
use crate::trace::Function;
use crate::trace::choices::Idea;

const PREFIX: &[u8] = b"xn--";
/// The most bytes that DNS allows a label.
const LONGEST: usize = 63;
/// The decoder does not even try a longer one.
const LONGEST_TRIED: usize = 1024;
/// The full stop, and its ideographic, full-width and half-width forms.
const DOTS: [u32; 4] = [0x2E, 0x3002, 0xFF0E, 0xFF61];
const BAD_LENGTH: &str = "label empty or too long";

pub(super) struct Idna;

/// What is wrong with one label.
struct Objection {
    /// The label, as far as it had been prepared.
    label: Vec<u32>,
    at: Range<usize>,
    reason: String,
    /// The reason in the releases that give no place, if that is different.
    older: Option<&'static str>,
}

impl Objection {
    fn length(label: &[u32]) -> Self {
        let reason = if label.is_empty() { "label empty" } else { "label too long" }.to_owned();
        Self { label: label.to_vec(), at: 0..label.len().max(1), reason, older: Some(BAD_LENGTH) }
    }

    fn plain(&self) -> Box<Stop> {
        error(ExceptionClass::UnicodeError, self.older.unwrap_or(&self.reason))
    }

    /// The exception that was raised for the label alone.
    fn inner(&self) -> (ExceptionClass, String) {
        let first = self.label.get(self.at.start).map(|ch| format!("character '{}'", unicode::escape(*ch)));
        let words = describe("encode", (first.as_deref(), "characters"), &self.at, &self.reason);
        (ExceptionClass::UnicodeEncodeError, format!("'idna' codec {words}"))
    }
}

fn with_earlier(mut stop: Box<Stop>, earlier: Vec<(ExceptionClass, String)>) -> Box<Stop> {
    if let Stop::Raised(exception) = &mut *stop {
        exception.earlier = earlier;
    }
    stop
}

fn as_ascii(label: &[u32]) -> Option<Vec<u8>> {
    label.iter().map(|ch| u8::try_from(*ch).ok().filter(u8::is_ascii)).collect()
}

/// Where each label is. A dot at the end has none after it.
fn labels<T>(name: &[T], is_dot: impl Fn(&T) -> bool) -> Vec<Range<usize>> {
    let mut start = 0;
    let place = |label: &[T]| {
        let range = start..start + label.len() - usize::from(label.last().is_some_and(&is_dot));
        start += label.len();
        range
    };
    name.split_inclusive(&is_dot).map(place).collect()
}

/// `ToASCII`
fn to_ascii(
    vm: &mut Machine,
    label: &[u32],
    at: &Range<usize>,
    stretches: &mut Stretches,
) -> Outcome<Result<Vec<u8>, Objection>> {
    let fitting = |label: &[u32], bytes: Vec<u8>| {
        if (1..=LONGEST).contains(&bytes.len()) { Ok(bytes) } else { Err(Objection::length(label)) }
    };
    if let Some(bytes) = as_ascii(label) {
        return Ok(fitting(label, bytes));
    }
    let prepared = nameprep::prepare(vm, label)?;
    if prepared != label {
        stretches.show(vm, at.clone(), |working| working.rule(Idea::Nameprep, || vec![brief(label), brief(&prepared)]));
    }
    let (place, reason) = match (nameprep::objection(vm.profile, &prepared)?, as_ascii(&prepared)) {
        (Some((index, reason)), _) => (index..index + 1, reason),
        (_, Some(bytes)) => return Ok(fitting(&prepared, bytes)),
        _ if prepared.get(..PREFIX.len()).and_then(as_ascii).is_some_and(|start| has_prefix(vm, &start)) => {
            (0..PREFIX.len(), "Label starts with ACE prefix".to_owned())
        }
        _ => {
            let spelled = punycode::encode(vm, &prepared, at)?;
            let marked = [PREFIX, &spelled].concat();
            stretches
                .show(vm, at.clone(), |working| working.rule(Idea::Prefix, || vec![brief(&spelled), brief(&marked)]));
            return Ok(fitting(&prepared, marked));
        }
    };
    Ok(Err(Objection { label: prepared, at: place, reason, older: None }))
}

fn has_prefix(vm: &Machine, label: &[u8]) -> bool {
    let start = &label[..label.len().min(PREFIX.len())];
    start == PREFIX || (vm.profile.places_idna_errors && start.eq_ignore_ascii_case(PREFIX))
}

fn show_labels<T: Copy + Into<u32>>(vm: &mut Machine, name: &[T], labels: &[Range<usize>], stretches: &mut Stretches) {
    if labels.len() > 1 {
        let each = labels.iter().take(4).map(|label| brief(&name[label.clone()]));
        let apart = || each.chain((labels.len() > 4).then(|| "…".to_owned())).collect::<Vec<_>>().join(" | ");
        stretches.show(vm, 0..name.len(), |working| working.rule(Idea::Labels, || vec![brief(name), apart()]));
    }
}

/// A name that is all ASCII is only measured.
fn check_ascii(vm: &mut Machine, text: Str, labels: &[Range<usize>]) -> Outcome<()> {
    let is_long = |label: &&Range<usize>| label.len() > LONGEST;
    if !vm.profile.places_idna_errors {
        let Some(wrong) = labels.iter().find(|label| label.is_empty() || is_long(label)) else { return Ok(()) };
        return Err(error(
            ExceptionClass::UnicodeError,
            if wrong.end == text.len(vm) { "label too long" } else { BAD_LENGTH },
        ));
    }
    let empty = labels.iter().find(|label| label.is_empty()).map(|label| (label.start..label.start + 1, "label empty"));
    match empty.or(labels.iter().find(is_long).map(|label| (label.clone(), "label too long"))) {
        Some((at, reason)) => Err(exception::raise_about(vm, "idna", Subject::Text(text), at, reason)),
        None => Ok(()),
    }
}

/// Encodes the first `length` characters.
fn encode(vm: &mut Machine, text: Str, length: usize, errors: Errors, is_whole: bool) -> Outcome<Bytes> {
    vm.call(Function::IdnaEncode, |vm| {
        if handlers::name(errors) != "strict" {
            return Err(punycode::unsupported(vm, "unsupported error handling", handlers::name(errors)));
        }
        let (name, mut stretches) = (text.chars(vm).take(length).collect::<Vec<_>>(), Stretches::default());
        let (labels, mut encoded) = (labels(&name, |ch| DOTS.contains(ch)), Vec::new());
        vm.spend(length * size_of::<Range<usize>>())?;
        if is_whole && vm.profile.passes_ascii_domains && text.is_ascii(vm) {
            check_ascii(vm, text, &labels)?;
        }
        show_labels(vm, &name, &labels, &mut stretches);
        for label in &labels {
            match to_ascii(vm, &name[label.clone()], label, &mut stretches)? {
                Ok(bytes) => encoded.extend(bytes.into_iter().chain((label.end < length).then_some(b'.'))),
                Err(objection) if vm.profile.places_idna_errors => {
                    let at = label.start + objection.at.start..label.start + objection.at.end;
                    let raised = exception::raise_about(vm, "idna", Subject::Text(text), at, &objection.reason);
                    return Err(with_earlier(raised, vec![objection.inner()]));
                }
                Err(objection) => return Err(objection.plain()),
            }
        }
        untraced::bytes(vm, "idna", &encoded).inspect(|made| vm.doubt_if_single(made.0))
    })
}

/// One part of a stream, and the unfinished label that is left of it.
pub(super) fn encode_part(vm: &mut Machine, text: Str, errors: Errors, is_final: bool) -> Outcome<(Bytes, Vec<u32>)> {
    let mut chars: Vec<u32> = text.chars(vm).collect();
    let length =
        if is_final { chars.len() } else { chars.iter().rposition(|ch| DOTS.contains(ch)).map_or(0, |dot| dot + 1) };
    let bytes = vm.reading(text.as_input(vm), |vm| encode(vm, text, length, errors, false))?;
    Ok((bytes, chars.split_off(length)))
}

/// One label of a name that is being decoded.
struct Label<'a> {
    source: &'a Source,
    at: Range<usize>,
    bytes: &'a [u8],
}

impl Label<'_> {
    /// Raises about the whole name, after the `earlier` exceptions about this label.
    fn fail(
        &self,
        vm: &mut Machine,
        at: &Range<usize>,
        reason: &str,
        earlier: Vec<(ExceptionClass, String)>,
    ) -> Box<Stop> {
        let (whole, offset) = (Subject::Bytes { start: self.source.start, len: self.source.len }, self.at.start);
        with_earlier(exception::raise_about(vm, "idna", whole, offset + at.start..offset + at.end, reason), earlier)
    }

    /// Where there is only the label's own exception before it.
    fn reject(&self, vm: &mut Machine, codec: &str, at: Range<usize>, reason: &str) -> Box<Stop> {
        self.fail(vm, &at, reason, vec![decode_error(codec, self.bytes, &at, reason)])
    }

    fn check_ascii(&self, vm: &mut Machine) -> Outcome<()> {
        let Some(index) = self.bytes.iter().position(|byte| !byte.is_ascii()) else { return Ok(()) };
        let (own, reason) = (self.source.start + self.at.start, "ordinal not in range(128)");
        Err(match vm.profile.places_idna_errors {
            true => self.reject(vm, "ascii", index..index + 1, reason),
            false => exception::raise_about(
                vm,
                "ascii",
                Subject::Bytes { start: own, len: self.bytes.len() },
                index..index + 1,
                reason,
            ),
        })
    }

    fn bad_punycode(&self, vm: &mut Machine, flaw: &punycode::Flaw) -> Outcome<Box<Stop>> {
        let (spelled, (codec, at, reason)) = (&self.bytes[PREFIX.len()..], flaw.placed());
        if vm.profile.places_idna_errors {
            let in_label = PREFIX.len() + at.start..PREFIX.len() + at.end;
            let earlier =
                vec![decode_error(codec, spelled, &at, &reason), decode_error("idna", self.bytes, &in_label, &reason)];
            return Ok(self.fail(vm, &in_label, &reason, earlier));
        }
        let older = flaw.older(vm, spelled, self.source.start + self.at.start + PREFIX.len());
        calls::call(vm, Direction::Decoding, "punycode", None, true, |_, _| Err(older)).or_else(Ok)
    }

    /// `ToUnicode`
    fn decode(&self, vm: &mut Machine, stretches: &mut Stretches) -> Outcome<Vec<u32>> {
        let (whole, is_placed) = (0..self.bytes.len(), vm.profile.places_idna_errors);
        if vm.profile.limits_idna_labels && self.bytes.len() > LONGEST_TRIED {
            let reason = "label way too long";
            return Err(if is_placed {
                self.reject(vm, "idna", whole, reason)
            } else {
                error(ExceptionClass::UnicodeError, reason)
            });
        } else if !has_prefix(vm, self.bytes) {
            return self.check_ascii(vm).map(|()| self.bytes.iter().copied().map(u32::from).collect());
        }
        let spelled = &self.bytes[PREFIX.len()..];
        stretches.show(vm, self.at.clone(), |working| {
            working.rule(Idea::Prefix, || vec![brief(self.bytes), brief(spelled)])
        });
        let chars = match punycode::decode(vm, spelled, "strict", &self.at)? {
            Ok(chars) => chars,
            Err(flaw) => return Err(self.bad_punycode(vm, &flaw)?),
        };
        // A name has only one right spelling, so it is encoded again to see that this was it.
        let again = match vm.unseen(|vm| to_ascii(vm, &chars, &self.at, &mut Stretches::default()))? {
            Ok(again) if again == self.bytes.to_ascii_lowercase() => return Ok(chars),
            Ok(again) => again,
            Err(objection) if is_placed => {
                return Err(self.fail(vm, &objection.at, &objection.reason, vec![objection.inner()]));
            }
            Err(objection) => return Err(objection.plain()),
        };
        let [own, again] = [self.bytes, &again].map(|bytes| quoted(vm, bytes));
        Err(if is_placed {
            self.reject(vm, "idna", whole, &format!("IDNA does not round-trip, '{own}' != '{again}'"))
        } else {
            let message = format!("('IDNA does not round-trip', {own}, {again})");
            Exception { is_compound: true, ..Exception::new(ExceptionClass::UnicodeError, &message) }.into()
        })
    }
}

fn decode_error(codec: &str, bytes: &[u8], at: &Range<usize>, reason: &str) -> (ExceptionClass, String) {
    let first = bytes.get(at.start).map(|byte| format!("byte 0x{byte:02x}"));
    let words = describe("decode", (first.as_deref(), "bytes"), at, reason);
    (ExceptionClass::UnicodeDecodeError, format!("'{codec}' codec {words}"))
}

fn quoted(vm: &Machine, bytes: &[u8]) -> String {
    let quote = repr::quote_for(&mut bytes.iter().copied().map(u32::from));
    let spell = |byte: &u8| repr::escape((*byte).into(), quote, &|_| false).unwrap_or_else(|| char::from(*byte).into());
    format!("{}{quote}{}{quote}", vm.profile.bytes_prefix(), bytes.iter().map(spell).collect::<String>())
}

impl Descriptor for Idna {
    fn encode_text(&self, vm: &mut Machine, text: Str, errors: Errors) -> Outcome<Bytes> {
        encode(vm, text, text.len(vm), errors, true)
    }

    fn decode_bytes(&self, vm: &mut Machine, source: Source, errors: Errors, stream: &mut Stream) -> Outcome<Str> {
        vm.call(Function::IdnaDecode, |vm| {
            if handlers::name(errors) != "strict" {
                return Err(punycode::unsupported(vm, "Unsupported error handling", handlers::name(errors)));
            }
            let mut name = source.rest(vm).to_vec();
            vm.spend(name.len() * size_of::<Range<usize>>())?;
            if !name.is_ascii() && stream.is_incremental {
                return Err(refusal(Reason::Arguments, "idna"));
            } else if !vm.profile.passes_ascii_domains {
                Label { source: &source, at: 0..name.len(), bytes: &name }.check_ascii(vm)?;
            }
            if stream.more_may_follow {
                name.truncate(name.iter().rposition(|byte| *byte == b'.').map_or(0, |dot| dot + 1));
            }
            let (labels, mut stretches, mut chars) =
                (labels(&name, |byte| *byte == b'.'), Stretches::default(), Vec::new());
            let is_plain =
                name.is_ascii() && !stream.is_incremental && !(0..name.len()).any(|at| has_prefix(vm, &name[at..]));
            show_labels(vm, &name, &labels, &mut stretches);
            for at in labels {
                let (bytes, dot) = (&name[at.clone()], (at.end < name.len()).then_some(DOTS[0]));
                match is_plain {
                    true => chars.extend(bytes.iter().copied().map(u32::from)),
                    false => chars.extend(Label { source: &source, at, bytes }.decode(vm, &mut stretches)?),
                }
                chars.extend(dot);
            }
            stream.consumed = name.len();
            untraced::text(vm, "idna", &chars)
        })
    }

    fn decodes_alike(&self) -> bool {
        true
    }

    fn has_python_frame(&self, _: Direction) -> bool {
        true
    }
}
