//! `str.format` and `format_map`: finding each field's value. Models `stringlib/unicode_format.h`.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::cursor::Cursor;
use super::markup::{Field, Markup, Selector};
use super::output::Output;
use super::template::Template;
use super::{invalid, python2, rendering, spec, text_of, units};
use crate::heap::{ExceptionClass, Machine, Outcome, error, refusal};
use crate::library::{attributes, containers, operators};
use crate::objects::writer::Writer;
use crate::trace::Function;
use crate::value::arguments::check_name_length;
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

/// The latest string that a field has made of each attribute's name. The interpreter's cache of methods keeps it.
#[derive(Default)]
struct CachedNames(BTreeMap<(&'static str, String), Value>);

pub(super) struct Filler<'a> {
    source: Source<'a>,
    numbering: Numbering,
    template: Template<'a>,
}

pub(in crate::library) fn format(vm: &mut Machine, template: &Value, arguments: &Arguments) -> Outcome<Owned> {
    vm.call(Function::StringFormat, |vm| Filler::build(vm, template, Source::Call(arguments)))
}

pub(in crate::library) fn format_map(vm: &mut Machine, template: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [mapping] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let functions = [Function::StringFormatMap, Function::StringFormat];
    vm.calls(&functions, |vm| Filler::build(vm, template, Source::Mapping(mapping)))
}

/// What a name stands for, if it is all digits.
fn as_number(vm: &Machine, name: &[u32]) -> Outcome<Option<u64>> {
    let mut cursor = Cursor::new(name);
    Ok(spec::number(vm.profile, &mut cursor)?.filter(|_| cursor.is_done()))
}

fn check_length(spec: &[u32]) -> Outcome<()> {
    if spec.len() > limits::NAME_LENGTH { Err(refusal(Reason::NameLimit, "")) } else { Ok(()) }
}

impl Filler<'_> {
    fn build(vm: &mut Machine, value: &Value, source: Source) -> Outcome<Owned> {
        let template = Template { value: *value, units: &units(vm, value)? };
        Filler { source, numbering: Numbering::Undecided, template }.built(vm, template.units, 0)
    }

    /// The units of Python 2's result.
    pub fn gather(vm: &mut Machine, value: &Value, source: Source) -> Outcome<Vec<u32>> {
        let template = Template { value: *value, units: &units(vm, value)? };
        Filler { source, numbering: Numbering::Undecided, template }.gathered(vm, template.units, 0)
    }

    /// Whether the template is Python 2's `str`.
    fn is_bytes(&self) -> bool {
        matches!(self.template.value, Value::Bytes(_))
    }

    /// Fills in the whole template, or a specification inside it.
    fn built(&mut self, vm: &mut Machine, part: &[u32], depth: usize) -> Outcome<Owned> {
        let template = self.template;
        let text = vm.call(Function::BuildString, |vm| {
            Output::build(vm, template, &mut |vm, out| {
                vm.call(Function::DoMarkup, |vm| self.expand(vm, out, part, depth))
            })
        });
        text.map(Owned::str)
    }

    fn gathered(&mut self, vm: &mut Machine, part: &[u32], depth: usize) -> Outcome<Vec<u32>> {
        Output::gather(vm, &mut |vm, out| self.expand(vm, out, part, depth))
    }

    fn expand(&mut self, vm: &mut Machine, out: &mut Output, part: &[u32], depth: usize) -> Outcome<()> {
        if depth > DEEPEST {
            return invalid("Max string recursion exceeded");
        }
        let mut markup = Markup::new(part);
        out.rounds(vm, &mut |vm, out| {
            let (text, field) = markup.piece(vm.profile)?;
            out.end_if(vm, markup.is_done() && field.is_none());
            out.copy(vm, self.template, text)?;
            if let Some(field) = field {
                vm.spend(limits::CALL_COST)?;
                out.end_if(vm, markup.is_done());
                match out.writer() {
                    Some(writer) => vm.call(Function::OutputMarkup, |vm| self.write(vm, writer, &field, depth))?,
                    None => self.old_field(vm, &field, depth).and_then(|units| out.write(vm, &units))?,
                }
            }
            Ok(markup.is_done())
        })
    }

    /// What goes into a specification must be short enough for one, before anything copies it.
    fn value_within(&mut self, vm: &mut Machine, field: &Field, depth: usize) -> Outcome<Owned> {
        let value = self.value(vm, field.name)?;
        if depth > 0 { check_name_length(vm, &value).map(|()| value) } else { Ok(value) }
    }

    fn write(&mut self, vm: &mut Machine, writer: Writer, field: &Field, depth: usize) -> Outcome<()> {
        let mut value = self.value_within(vm, field, depth)?;
        self.template.announce(vm, field.whole, &value);
        if field.conversion.is_some() {
            value = vm.using(value, |vm, value| {
                let conversion = self.conversion(vm, field)?.unwrap_or('s');
                rendering::convert(vm, value, conversion).map(Owned::str)
            })?;
        }
        let render = |vm: &mut Machine, value: &Value, source: Template, spec: &[u32]| {
            check_length(spec).and_then(|()| rendering::field(vm, writer, value, source, spec))
        };
        let mut expanded = None;
        let written = vm.using(value, |vm, value| {
            if !field.spec.contains(&'{'.into()) {
                return render(vm, value, self.template, field.spec);
            }
            let spec = **expanded.insert(self.built(vm, field.spec, depth + 1)?);
            let source = Template { value: spec, units: &units(vm, &spec)? };
            render(vm, value, source, source.units)
        });
        vm.release_all(expanded);
        written
    }

    fn old_field(&mut self, vm: &mut Machine, field: &Field, depth: usize) -> Outcome<Vec<u32>> {
        let value = self.value_within(vm, field, depth)?;
        vm.using(value, |vm, value| {
            let conversion = self.conversion(vm, field)?;
            let spec = match field.spec.contains(&'{'.into()) {
                true => self.gathered(vm, field.spec, depth + 1)?,
                false => field.spec.to_vec(),
            };
            check_length(&spec).and_then(|()| python2::field(vm, value, conversion, &spec, self.is_bytes()))
        })
    }

    fn conversion(&self, vm: &Machine, field: &Field) -> Outcome<Option<char>> {
        match field.conversion.map(|letter| (letter, char::from_u32(letter))) {
            None => Ok(None),
            Some((_, letter @ Some('r' | 's'))) => Ok(letter),
            Some((_, letter @ Some('a'))) if !vm.profile.formats.has_old_fields => Ok(letter),
            Some((_, Some(letter @ '!'..='~'))) => invalid(&format!("Unknown conversion specifier {letter}")),
            Some((0x80.., _)) if self.is_bytes() => Err(refusal(Reason::Arguments, "format()")),
            Some((letter, _)) => invalid(&format!("Unknown conversion specifier \\x{letter:x}")),
        }
    }

    /// What a name such as `0.real` or `row[1]` stands for.
    fn value(&mut self, vm: &mut Machine, name: &[u32]) -> Outcome<Owned> {
        let mut cursor = Cursor::new(name);
        let mut value = self.argument(vm, cursor.until(".["))?;
        while !cursor.is_done() {
            value = vm.using(value, |vm, owner| self.select(vm, owner, Selector::read(&mut cursor)?))?;
        }
        Ok(value)
    }

    /// One of the call's arguments, or else an item of the mapping.
    fn argument(&mut self, vm: &mut Machine, name: &[u32]) -> Outcome<Owned> {
        match (self.index(vm, name)?, self.source) {
            (Some(_), Source::Mapping(_)) => invalid("Format string contains positional fields"),
            (None, Source::Mapping(mapping)) => self.select(vm, mapping, Selector::Item(name)),
            (Some(index), Source::Call(arguments)) => {
                let found = usize::try_from(index).ok().and_then(|index| arguments.positional().get(index));
                found.map(|value| vm.share(value)).ok_or_else(|| {
                    let message = format!("Replacement index {index} out of range for positional args tuple");
                    let is_old = vm.profile.formats.has_old_fields;
                    error(ExceptionClass::IndexError, if is_old { "tuple index out of range" } else { &message })
                })
            }
            (None, Source::Call(arguments)) => {
                vm.spend(arguments.keywords.len())?;
                let is_named = |keyword: &Rc<str>| keyword.chars().map(u32::from).eq(name.iter().copied());
                let found = arguments.keywords.iter().position(is_named);
                self.template.with_part(vm, name, |vm, key| match found {
                    Some(index) => Ok(vm.share(&arguments.values[arguments.positional().len() + index])),
                    None => Err(containers::key_error(vm, key)),
                })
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
            Selector::Attribute(spelled) => match text_of(spelled)? {
                name if name.is_ascii() || !vm.profile.coerces_text => {
                    let key = self.template.cut(vm, spelled)?;
                    let found = attributes::get(vm, owner, &name);
                    let earlier = vm.state_mut::<CachedNames>().0.insert((owner.class(), name), key.hand_over());
                    earlier.and_then(|earlier| earlier.object()).into_iter().for_each(|earlier| vm.discard(earlier));
                    found
                }
                _ => Err(refusal(Reason::Arguments, "format()")),
            },
            Selector::Item(key) => match as_number(vm, key)? {
                Some(index) if vm.profile.numbers.has_long => python2::item_by_number(vm, owner, index as i64),
                Some(index) => operators::item(vm, owner, &Value::Int(index as i64)),
                None => self.template.with_part(vm, key, |vm, key| operators::item(vm, owner, key)),
            },
        }
    }
}
