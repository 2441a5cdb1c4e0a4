//! Splits `str.format`'s template into text and fields. Models `MarkupIterator` in `stringlib/unicode_format.h`.

use super::cursor::{Cursor, is_one_of};
use super::invalid;
use crate::heap::Outcome;
use crate::target::Profile;

/// `{name!conversion:spec}`
pub(super) struct Field<'a> {
    /// All of it, with its braces.
    pub whole: &'a [u32],
    pub name: &'a [u32],
    pub conversion: Option<u32>,
    pub spec: &'a [u32],
}

pub(super) struct Markup<'a>(Cursor<'a>);

impl<'a> Markup<'a> {
    pub fn new(template: &'a [u32]) -> Self {
        Self(Cursor::new(template))
    }

    pub fn is_done(&self) -> bool {
        self.0.is_done()
    }

    /// The text up to the next field or doubled brace, and that field.
    pub fn piece(&mut self, profile: &Profile) -> Outcome<(&'a [u32], Option<Field<'a>>)> {
        let start = self.0.at;
        let text = self.0.until("{}");
        let Some(brace) = self.0.one_of("{}") else { return Ok((text, None)) };
        let with_brace = self.0.since(start);
        match self.0.rest().first() {
            Some(next) if *next == brace.into() => {
                self.0.at += 1;
                Ok((with_brace, None))
            }
            Some(_) if brace == b'{' => {
                let field = if profile.formats.has_old_fields { self.old_field() } else { self.field() }?;
                Ok((text, Some(Field { whole: self.0.since(start + text.len()), ..field })))
            }
            _ => invalid(&format!("Single '{}' encountered in format string", char::from(brace))),
        }
    }

    fn field(&mut self) -> Outcome<Field<'a>> {
        let (cursor, mut conversion) = (&mut self.0, None);
        let start = cursor.at;
        cursor.until("{}:![");
        while cursor.skip("[") {
            cursor.until("]");
            cursor.until("{}:![");
        }
        let name = cursor.since(start);
        let has_spec = match cursor.one_of("{}:!") {
            None => return invalid("expected '}' before end of string"),
            Some(b'{') => return invalid("unexpected '{' in field name"),
            Some(b'!') if cursor.is_done() => return invalid("end of string while looking for conversion specifier"),
            Some(b'!') => {
                conversion = cursor.take().filter(|letter| *letter != 0);
                match cursor.take() {
                    Some(next) if !is_one_of(next, ":}") => return invalid("expected ':' after conversion specifier"),
                    next => next != Some('}'.into()),
                }
            }
            Some(end) => end == b':',
        };
        match if has_spec { cursor.enclosed(b'{', b'}') } else { Some(&[][..]) } {
            Some(spec) => Ok(Field { whole: name, name, conversion, spec }),
            None => invalid("unmatched '{' in format spec"),
        }
    }

    fn old_field(&mut self) -> Outcome<Field<'a>> {
        let Some(inside) = self.0.enclosed(b'{', b'}') else { return invalid("unmatched '{' in format") };
        let (mut cursor, mut conversion) = (Cursor::new(inside), None);
        let name = cursor.until(":!");
        if cursor.one_of(":!") == Some(b'!') {
            if cursor.is_done() {
                return invalid("end of format while looking for conversion specifier");
            }
            conversion = cursor.take().filter(|letter| *letter != 0);
            if !cursor.is_done() && !cursor.skip(":") {
                return invalid("expected ':' after format specifier");
            }
        }
        Ok(Field { whole: inside, name, conversion, spec: cursor.rest() })
    }
}

/// What follows the argument in a field's name.
pub(super) enum Selector<'a> {
    Attribute(&'a [u32]),
    Item(&'a [u32]),
}

impl<'a> Selector<'a> {
    pub fn read(cursor: &mut Cursor<'a>) -> Outcome<Self> {
        let selector = match cursor.one_of(".[") {
            Some(b'.') => Self::Attribute(cursor.until(".[")),
            Some(_) => match (cursor.until("]"), cursor.skip("]")) {
                (key, true) => Self::Item(key),
                _ => return invalid("Missing ']' in format string"),
            },
            None => return invalid("Only '.' or '[' may follow ']' in format field specifier"),
        };
        match selector {
            Self::Attribute([]) | Self::Item([]) => invalid("Empty attribute in format string"),
            _ => Ok(selector),
        }
    }
}
