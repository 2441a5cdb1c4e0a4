//! `str.format` and `format_map`: finding each field's value. Models `stringlib/unicode_format.h`.

use super::cursor::Cursor;
use super::markup::{Field, Markup, Selector};
use super::output::{Output, with_temporary};
use super::{invalid, python2, spec, text_of, units, values};
use crate::heap::{ExceptionClass, Machine, Outcome, error, refusal};
use crate::library::{attributes, containers, operators};
use crate::value::{Arguments, Owned, Value};
use crate::{Reason, limits};

/// A specification may have fields, but theirs may not.
const DEEPEST: usize = 1;

#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Call(&'a Arguments<'a>),
    Mapping(&'a Value),
}

#[derive(Clone, Copy)]
enum Numbering {
    Undecided,
    /// So many `{}` have been seen.
    Automatic(u64),
    Manual,
}

pub(super) struct Filler<'a> {
    source: Source<'a>,
    numbering: Numbering,
    /// The template is Python 2's `str`.
    is_bytes: bool,
}

pub(in crate::library) fn format(vm: &mut Machine, template: &Value, arguments: &Arguments) -> Outcome<Owned> {
    Output::build(vm, "format()", &mut |vm, out| Filler::fill(vm, out, template, Source::Call(arguments)))
}

pub(in crate::library) fn format_map(vm: &mut Machine, template: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [mapping] = arguments.unnamed()? else { return Err(arguments.refused()) };
    Output::build(vm, "format_map()", &mut |vm, out| Filler::fill(vm, out, template, Source::Mapping(mapping)))
}

/// What a name stands for, if it is all digits.
fn as_number(vm: &Machine, name: &[u32]) -> Outcome<Option<u64>> {
    let mut cursor = Cursor::new(name);
    Ok(spec::number(vm.profile, &mut cursor)?.filter(|_| cursor.is_done()))
}

impl<'a> Filler<'a> {
    pub fn fill(vm: &mut Machine, out: &mut Output, template: &Value, source: Source<'a>) -> Outcome<()> {
        let (text, is_bytes) = (units(vm, template)?, matches!(template, Value::Bytes(_)));
        if Cursor::new(&text).until("{}").len() == text.len() && !vm.profile.coerces_text {
            out.is_last = true;
            return out.write_whole(vm, template, &text);
        }
        Self { source, numbering: Numbering::Undecided, is_bytes }.expand(vm, out, &text, 0)
    }

    fn expand(&mut self, vm: &mut Machine, out: &mut Output, template: &[u32], depth: usize) -> Outcome<()> {
        if depth > DEEPEST {
            return invalid("Max string recursion exceeded");
        }
        let mut markup = Markup::new(template);
        while !markup.is_done() {
            let (text, field) = markup.piece(vm.profile)?;
            out.write(vm, text)?;
            if let Some(field) = field {
                vm.spend(limits::CALL_COST)?;
                out.is_last = markup.is_done() && depth == 0;
                self.with_value(vm, field.name, |filler, vm, value| filler.write(vm, out, &field, value, depth))?;
            }
        }
        Ok(())
    }

    fn write(&mut self, vm: &mut Machine, out: &mut Output, field: &Field, value: &Value, depth: usize) -> Outcome<()> {
        let is_old = vm.profile.formats.has_old_fields;
        let conversion = match field.conversion.map(|letter| (letter, char::from_u32(letter))) {
            None => None,
            Some((_, letter @ Some('r' | 's'))) => letter,
            Some((_, letter @ Some('a'))) if !is_old => letter,
            Some((_, Some(letter @ '!'..='~'))) => return invalid(&format!("Unknown conversion specifier {letter}")),
            Some((0x80.., _)) if self.is_bytes => return Err(refusal(Reason::Arguments, "format()")),
            Some((letter, _)) => return invalid(&format!("Unknown conversion specifier \\x{letter:x}")),
        };
        let spec = match field.spec.contains(&'{'.into()) {
            true => Output::gather(vm, &mut |vm, spec| self.expand(vm, spec, field.spec, depth + 1))?,
            false => field.spec.to_vec(),
        };
        if spec.len() > limits::NAME_LENGTH {
            Err(refusal(Reason::NameLimit, ""))
        } else if is_old {
            python2::field(vm, value, conversion, &spec, self.is_bytes).and_then(|units| out.write(vm, &units))
        } else {
            values::write(vm, out, value, conversion, &spec)
        }
    }

    /// Lends `body` what a name such as `0.real` or `row[1]` stands for.
    fn with_value(
        &mut self,
        vm: &mut Machine,
        name: &[u32],
        body: impl FnOnce(&mut Self, &mut Machine, &Value) -> Outcome<()>,
    ) -> Outcome<()> {
        let mut cursor = Cursor::new(name);
        let first = cursor.until(".[");
        let mut value = match self.argument(vm, first)? {
            Ok(argument) if cursor.is_done() => return body(self, vm, argument),
            Ok(argument) => vm.share(argument),
            Err(item) => item,
        };
        while !cursor.is_done() {
            value = vm.using(value, |vm, owner| self.select(vm, owner, Selector::read(&mut cursor)?))?;
        }
        vm.using(value, |vm, value| body(self, vm, value))
    }

    /// One of the call's arguments, or else an item of the mapping.
    fn argument(&mut self, vm: &mut Machine, name: &[u32]) -> Outcome<Result<&'a Value, Owned>> {
        match (self.index(vm, name)?, self.source) {
            (Some(_), Source::Mapping(_)) => invalid("Format string contains positional fields"),
            (None, Source::Mapping(mapping)) => self.select(vm, mapping, Selector::Item(name)).map(Err),
            (Some(index), Source::Call(arguments)) => {
                let found = usize::try_from(index).ok().and_then(|index| arguments.positional().get(index));
                found.map(Ok).ok_or_else(|| {
                    let message = format!("Replacement index {index} out of range for positional args tuple");
                    let is_old = vm.profile.formats.has_old_fields;
                    error(ExceptionClass::IndexError, if is_old { "tuple index out of range" } else { &message })
                })
            }
            (None, Source::Call(arguments)) => {
                vm.spend(arguments.keywords.len())?;
                match arguments
                    .keywords
                    .iter()
                    .position(|keyword| keyword.chars().map(u32::from).eq(name.iter().copied()))
                {
                    Some(index) => Ok(Ok(&arguments.values[arguments.positional().len() + index])),
                    None => with_temporary(vm, self.is_bytes, name, |vm, key| Err(containers::key_error(vm, key))),
                }
            }
        }
    }

    /// `None` for a keyword.
    fn index(&mut self, vm: &Machine, name: &[u32]) -> Outcome<Option<u64>> {
        let (index, numbering) = match (as_number(vm, name)?, self.numbering) {
            (None, _) if !name.is_empty() => return Ok(None),
            (None, Numbering::Undecided) => (0, Numbering::Automatic(1)),
            (None, Numbering::Automatic(seen)) => (seen, Numbering::Automatic(seen + 1)),
            (None, Numbering::Manual) => {
                return invalid("cannot switch from manual field specification to automatic field numbering");
            }
            (Some(_), Numbering::Automatic(_)) => {
                return invalid("cannot switch from automatic field numbering to manual field specification");
            }
            (Some(index), _) => (index, Numbering::Manual),
        };
        self.numbering = numbering;
        Ok(Some(index))
    }

    fn select(&self, vm: &mut Machine, owner: &Value, selector: Selector) -> Outcome<Owned> {
        vm.spend(limits::CALL_COST)?;
        match selector {
            Selector::Attribute(name) => match text_of(name)? {
                name if name.is_ascii() || !vm.profile.coerces_text => attributes::get(vm, owner, &name),
                _ => Err(refusal(Reason::Arguments, "format()")),
            },
            Selector::Item(key) => match as_number(vm, key)? {
                Some(index) if vm.profile.numbers.has_long => python2::item_by_number(vm, owner, index as i64),
                Some(index) => operators::item(vm, owner, &Value::Int(index as i64)),
                None => with_temporary(vm, self.is_bytes, key, |vm, key| operators::item(vm, owner, key)),
            },
        }
    }
}
