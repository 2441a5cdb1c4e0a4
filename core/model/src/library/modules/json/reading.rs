//! `json.loads` and `json.load`.

use std::collections::BTreeMap;

use super::check_encoding;
use super::strings::{Complaint, Scanner};
use crate::codecs;
use crate::heap::{ExceptionClass, Machine, Outcome, Stop};
use crate::library::modules::making::{self, given, type_error, value_error};
use crate::library::{containers, exceptions, numbers, protocol, text};
use crate::limits::LOOK_UP_COST;
use crate::objects::Bytes;
use crate::value::{Arguments, Owned, Sequence, Value};

const OPTIONS: [&str; 7] =
    ["object_hook", "object_pairs_hook", "parse_float", "parse_int", "parse_constant", "strict", "encoding"];

struct Reader<'a> {
    document: Value,
    units: &'a [u32],
    at: usize,
    /// In the order of [`OPTIONS`].
    hooks: [Option<&'a Value>; 5],
    is_strict: bool,
    /// Equal keys are one object.
    keys: BTreeMap<Vec<u32>, Owned>,
}

pub(super) fn loads(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [document] = arguments.positional() else { return Err(arguments.refused()) };
    read(vm, arguments, |vm| Ok(vm.share(document)))
}

pub(super) fn load(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [file] = arguments.positional() else { return Err(arguments.refused()) };
    read(vm, arguments, |vm| protocol::call_method(vm, file, "read", &[]))
}

fn read(vm: &mut Machine, arguments: &Arguments, get: impl FnOnce(&mut Machine) -> Outcome<Owned>) -> Outcome<Owned> {
    let mut options = [None; OPTIONS.len()];
    arguments.bind_after(1, &OPTIONS, &mut options)?;
    let [hooks @ .., strict, encoding] = options;
    let is_strict = strict.is_none() || arguments.flag(strict)?;
    let document = get(vm)?;
    let document = vm.using(document, as_text)?;
    let made = vm.using(document, |vm, document| {
        check_encoding(vm, arguments, encoding, "JSONDecoder")?;
        let units = making::units(vm, document)?;
        vm.spend(units.len() * LOOK_UP_COST)?;
        let (document, hooks, keys) = (*document, hooks.map(given), BTreeMap::new());
        let mut reader = Reader { document, units: &units, at: 0, hooks, is_strict, keys };
        let made = reader.whole(vm);
        vm.release_all(reader.keys.into_values());
        made
    })?;
    vm.skip_temporaries();
    vm.computed("json.loads()", made)
}

fn as_text(vm: &mut Machine, document: &Value) -> Outcome<Owned> {
    match *document {
        Value::Str(text) if !vm.profile.str_is_bytes && text.chars(vm).next() == Some(0xFEFF) => {
            Err(decode_error(vm, document, ("Unexpected UTF-8 BOM (decode using utf-8-sig)", 0)))
        }
        Value::Str(_) => Ok(vm.share(document)),
        Value::Bytes(_) if vm.profile.str_is_bytes => Ok(vm.share(document)),
        _ => match text::bytes_like(vm, document).map(<[u8]>::to_vec) {
            Some(_) if vm.profile.str_is_bytes => Err(Arguments { name: "json.loads", ..Arguments::of(&[]) }.refused()),
            Some(bytes) => decoded(vm, &bytes, detected(&bytes), Some("surrogatepass")),
            None if vm.profile.str_is_bytes => Err(type_error("expected string or buffer")),
            None => Err(type_error(&format!(
                "the JSON object must be str, bytes or bytearray, not {}",
                making::class_name(vm, document)
            ))),
        },
    }
}

fn decoded(vm: &mut Machine, bytes: &[u8], encoding: &str, errors: Option<&str>) -> Outcome<Owned> {
    let bytes = vm.silently(|vm| Bytes::from_slice(vm, bytes))?;
    let text = codecs::decode(vm, bytes, Some(encoding), errors);
    vm.discard(bytes.0);
    text.map(Owned::str)
}

/// A document starts with ASCII, so its zeros give its encoding away.
fn detected(bytes: &[u8]) -> &'static str {
    match bytes {
        [0, 0, 0xFE, 0xFF, ..] | [0xFF, 0xFE, 0, 0, ..] => "utf-32",
        [0xFE, 0xFF, ..] | [0xFF, 0xFE, ..] => "utf-16",
        [0xEF, 0xBB, 0xBF, ..] => "utf-8-sig",
        [0, 0, _, _, ..] => "utf-32-be",
        [0, _, _, _, ..] | [0, _] => "utf-16-be",
        [_, 0, 0, 0, ..] => "utf-32-le",
        [_, 0, _, _, ..] | [_, 0] => "utf-16-le",
        _ => "utf-8",
    }
}

/// The line and the column of a position.
fn place(vm: &Machine, document: &Value, at: usize) -> [usize; 2] {
    let before = document.object().into_iter().flat_map(|object| vm.units(object)).take(at);
    before.fold([1, 1], |[line, column], unit| if unit == '\n'.into() { [line + 1, 1] } else { [line, column + 1] })
}

fn decode_error(vm: &mut Machine, document: &Value, (problem, at): Complaint) -> Box<Stop> {
    let [line, column] = place(vm, document, at);
    let message = format!("{problem}: line {line} column {column} (char {at})");
    if vm.profile.str_is_bytes {
        return value_error(&message);
    }
    let [at, line, column] = [at, line, column].map(|number| Owned::number(number as i64));
    let attributes = match vm.silently(|vm| Owned::from_text(vm, problem)) {
        Ok(problem) => {
            vec![("msg", problem), ("doc", vm.share(document)), ("pos", at), ("lineno", line), ("colno", column)]
        }
        Err(stop) => return stop,
    };
    exceptions::raise_with(vm, ExceptionClass::JSONDecodeError, &message, attributes)
}

impl Reader<'_> {
    fn byte(&self) -> Option<u8> {
        self.units.get(self.at).map(|unit| u8::try_from(*unit).unwrap_or(u8::MAX))
    }

    fn skip(&mut self, is_skipped: impl Fn(u8) -> bool) -> usize {
        let start = self.at;
        while self.byte().is_some_and(&is_skipped) {
            self.at += 1;
        }
        self.at - start
    }

    /// Moves to the next byte that is not white space.
    fn peek(&mut self) -> Option<u8> {
        self.skip(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r'));
        self.byte()
    }

    fn eat(&mut self, word: &str) -> bool {
        let is_there = self.units[self.at..].starts_with(&making::widened(word.as_bytes()));
        self.at += if is_there { word.len() } else { 0 };
        is_there
    }

    /// The error for what is missing here. Python 2 has `old` words for it in bytes.
    fn expecting(&self, vm: &mut Machine, wanted: &'static str, old: &'static str) -> Box<Stop> {
        decode_error(vm, &self.document, (if let Value::Bytes(_) = self.document { old } else { wanted }, self.at))
    }

    /// Python 2 has one error for all the places where a container can be cut off.
    fn peek_inside(&mut self, vm: &mut Machine) -> Outcome<Option<u8>> {
        match self.peek() {
            None if vm.profile.str_is_bytes => Err(decode_error(vm, &self.document, ("Expecting object", self.at - 1))),
            next => Ok(next),
        }
    }

    fn whole(&mut self, vm: &mut Machine) -> Outcome<Owned> {
        let made = self.value(vm)?;
        vm.filling(made, |vm, _| match self.peek() {
            None => Ok(()),
            Some(_) if vm.profile.str_is_bytes => {
                let (at, end) = (self.at, self.units.len());
                let [[line, column], [last_line, last_column]] = [at, end].map(|at| place(vm, &self.document, at));
                Err(value_error(&format!(
                    "Extra data: line {line} column {column} - line {last_line} column {last_column} (char {at} - {end})"
                )))
            }
            Some(_) => Err(decode_error(vm, &self.document, ("Extra data", self.at))),
        })
    }

    fn value(&mut self, vm: &mut Machine) -> Outcome<Owned> {
        let (first, start) = (self.peek(), self.at);
        let constant = |reader: &Self, vm: &mut Machine, number| match reader.hooks[4] {
            Some(hook) => reader.convert(vm, hook, start),
            None => Ok(Owned::float(number)),
        };
        match first {
            Some(b'"') => self.string(vm).and_then(|chars| making::string(vm, &chars, true)),
            Some(b'[') => vm.deeper(|vm| self.array(vm)),
            Some(b'{') => vm.deeper(|vm| self.object(vm)),
            _ if self.eat("null") => Ok(Owned::NONE),
            _ if self.eat("true") => Ok(Owned::bool(true)),
            _ if self.eat("false") => Ok(Owned::bool(false)),
            _ if self.eat("NaN") => constant(self, vm, f64::NAN),
            _ if self.eat("Infinity") => constant(self, vm, f64::INFINITY),
            _ if self.eat("-Infinity") => constant(self, vm, f64::NEG_INFINITY),
            _ => self.number(vm),
        }
    }

    /// Calls `converter` with the text from `start` up to here.
    fn convert(&self, vm: &mut Machine, converter: &Value, start: usize) -> Outcome<Owned> {
        if vm.profile.str_is_bytes && matches!(self.document, Value::Str(_)) && converter.id().is_some() {
            return Err(Arguments { name: "json.loads", ..Arguments::of(&[]) }.refused());
        }
        let text = making::string(vm, &self.units[start..self.at], matches!(self.document, Value::Str(_)))?;
        vm.using(text, |vm, text| protocol::call(vm, converter, &[*text]))
    }

    fn number(&mut self, vm: &mut Machine) -> Outcome<Owned> {
        let (start, is_digit) = (self.at, |byte: u8| byte.is_ascii_digit());
        self.eat("-");
        if !self.eat("0") && self.skip(is_digit) == 0 {
            return Err(match vm.profile.str_is_bytes {
                true => value_error("No JSON object could be decoded"),
                false => decode_error(vm, &self.document, ("Expecting value", start)),
            });
        }
        let (whole, mut end) = (self.at, self.at);
        if self.eat(".") && self.skip(is_digit) > 0 {
            end = self.at;
        }
        self.at = end;
        if self.eat("e") || self.eat("E") {
            let _ = self.eat("+") || self.eat("-");
            end = if self.skip(is_digit) > 0 { self.at } else { end };
        }
        self.at = end;
        let (hook, class) = if end > whole { (self.hooks[2], &numbers::FLOAT) } else { (self.hooks[3], &numbers::INT) };
        match hook {
            Some(hook) => self.convert(vm, hook, start),
            None => vm.silently(|vm| self.convert(vm, &Value::Type(class), start)),
        }
    }

    fn string(&mut self, vm: &mut Machine) -> Outcome<Vec<u32>> {
        if vm.profile.str_is_bytes && self.at + 1 == self.units.len() {
            return Err(value_error("end is out of bounds"));
        }
        let mut scanner = Scanner { units: self.units, start: self.at, at: self.at + 1, is_strict: self.is_strict };
        let mut chars = Vec::new();
        loop {
            let plain = scanner.plain().map_err(|fault| decode_error(vm, &self.document, fault))?;
            if matches!(self.document, Value::Bytes(_)) && plain.iter().any(|unit| *unit >= 0x80) {
                let text = decoded(vm, &vm.memory.pack(plain, 1), "utf-8", None)?;
                chars.extend(vm.using(text, making::units)?);
            } else {
                chars.extend(plain);
            }
            let escape = scanner.escape(vm.profile).map_err(|fault| decode_error(vm, &self.document, fault))?;
            let Some(ch) = escape else { break };
            chars.push(ch);
        }
        self.at = scanner.at;
        Ok(chars)
    }

    /// Reads from an opening bracket to its `closing` one, with `item` for what is between the commas.
    fn items(
        &mut self,
        vm: &mut Machine,
        closing: u8,
        item: fn(&mut Self, &mut Machine, &mut Vec<Owned>) -> Outcome<()>,
    ) -> Outcome<Vec<Owned>> {
        self.at += 1;
        let items = vm.gather(|vm, items| {
            while !items.is_empty() || self.peek_inside(vm)? != Some(closing) {
                item(self, vm, items)?;
                Sequence::afford(vm, items.len(), 1)?;
                match self.peek_inside(vm)? {
                    Some(b',') => self.at += 1,
                    Some(byte) if byte == closing => break,
                    _ => return Err(self.expecting(vm, "Expecting ',' delimiter", "Expecting , delimiter")),
                }
                let comma = self.at - 1;
                if self.peek_inside(vm)? == Some(closing) && vm.profile.modules.names_trailing_comma {
                    let problem = match closing {
                        b']' => "Illegal trailing comma before end of array",
                        _ => "Illegal trailing comma before end of object",
                    };
                    return Err(decode_error(vm, &self.document, (problem, comma)));
                }
            }
            Ok(())
        });
        self.at += 1;
        items
    }

    fn array(&mut self, vm: &mut Machine) -> Outcome<Owned> {
        let items = self.items(vm, b']', |reader, vm, items| reader.value(vm).map(|item| items.push(item)))?;
        making::grown_list(vm, items)
    }

    fn entry(&mut self, vm: &mut Machine, entries: &mut Vec<Owned>) -> Outcome<()> {
        if self.byte() != Some(b'"') {
            let wanted = "Expecting property name enclosed in double quotes";
            return Err(self.expecting(vm, wanted, "Expecting property name"));
        }
        let chars = self.string(vm)?;
        let key = match self.keys.get(&chars) {
            Some(known) => vm.share(known),
            None => making::string(vm, &chars, true)?,
        };
        if !vm.profile.str_is_bytes {
            self.keys.entry(chars).or_insert_with(|| vm.share(&key));
        }
        entries.push(key);
        if self.peek() != Some(b':') {
            return Err(self.expecting(vm, "Expecting ':' delimiter", "Expecting : delimiter"));
        }
        self.at += 1;
        self.value(vm).map(|value| entries.push(value))
    }

    fn object(&mut self, vm: &mut Machine) -> Outcome<Owned> {
        let [object_hook, pairs_hook, ..] = self.hooks;
        let entries = self.items(vm, b'}', Self::entry)?;
        let made = vm.using_all(entries, |vm, entries| {
            if pairs_hook.is_some() {
                let pairs = entries.chunks(2).map(|pair| {
                    let pair = vm.share_all(pair);
                    Owned::tuple(vm, pair)
                });
                return pairs.collect::<Outcome<_>>().and_then(|pairs| Owned::list(vm, pairs));
            }
            let dict = containers::new_dict(vm, 0)?;
            vm.filling(dict, |vm, dict| {
                entries.chunks(2).try_for_each(|pair| containers::dict_store(vm, dict, &pair[0], &pair[1]))
            })
        })?;
        match pairs_hook.or(object_hook) {
            Some(hook) => vm.using(made, |vm, made| protocol::call(vm, hook, &[*made])),
            None => Ok(made),
        }
    }
}
