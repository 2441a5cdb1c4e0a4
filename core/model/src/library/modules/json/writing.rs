//! `json.dumps` and `json.dump`. The second writes each piece as it is made, so the pieces are CPython's own.

use super::{check_encoding, strings};
use crate::codecs;
use crate::heap::{Machine, Outcome, Stop};
use crate::library::modules::making::{self, given, type_error, value_error, widened};
use crate::library::{containers, names, numbers, protocol, reprs};
use crate::limits::LOOK_UP_COST;
use crate::value::{Arguments, Owned, Value};

const OPTIONS: [&str; 8] =
    ["skipkeys", "ensure_ascii", "allow_nan", "sort_keys", "indent", "separators", "default", "encoding"];

struct Dumper<'a> {
    arguments: &'a Arguments<'a>,
    file: Option<&'a Value>,
    skips_keys: bool,
    only_ascii: bool,
    allows_nan: bool,
    sorts_keys: bool,
    indent: Option<Vec<u32>>,
    /// After an item, and after a key.
    separators: [Vec<u32>; 2],
    default: Option<&'a Value>,
    is_in_c: bool,
    /// The containers and other objects that it is inside.
    open: Vec<Value>,
    level: usize,
    /// What has not been written, whether any of it is text, and whether any is bytes beyond ASCII.
    made: Vec<u32>,
    has_text: bool,
    has_high_bytes: bool,
    /// An error of the file's is not the encoder's.
    has_failed_to_write: bool,
}

pub(super) fn dumps(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [value] = arguments.positional() else { return Err(arguments.refused()) };
    let mut writer = Dumper::new(vm, arguments, None)?;
    writer.value(vm, value)?;
    let made = vm.untraced("json.dumps()", |vm| writer.take(vm))?;
    // A document of one piece may be a constant.
    Ok(if made.len(vm) <= Some("-Infinity".len()) { making::doubted(vm, made) } else { made })
}

pub(super) fn dump(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [value, file] = arguments.positional() else { return Err(arguments.refused()) };
    Dumper::new(vm, arguments, Some(file))?.value(vm, value).map(|()| Owned::NONE)
}

impl<'a> Dumper<'a> {
    fn new(vm: &mut Machine, arguments: &'a Arguments<'a>, file: Option<&'a Value>) -> Outcome<Self> {
        let mut options = [None; OPTIONS.len()];
        arguments.bind_after(arguments.positional().len(), &OPTIONS, &mut options)?;
        let [skipkeys, ensure_ascii, allow_nan, sort_keys, indent, separators, default, encoding] = options;
        check_encoding(vm, arguments, encoding, "JSONEncoder")?;
        let is_old = vm.profile.str_is_bytes;
        let is_plain = |value: &Value| {
            value.object().is_some_and(|text| vm.is_native(text) && (!is_old || vm.units(text).all(|unit| unit < 0x80)))
        };
        let spell = |value: &Value| value.object().into_iter().flat_map(|text| vm.units(text)).collect::<Vec<_>>();
        let indent = match given(indent) {
            None => None,
            Some(text @ Value::Str(_)) if !is_old => Some(spell(text)),
            Some(&Value::Int(width @ ..=1000)) => Some(vec![' '.into(); width.max(0) as usize]),
            Some(_) => return Err(arguments.refused()),
        };
        let separators = match given(separators).map(|pair| pair.sequence().map(|pair| pair.items(vm))) {
            None => [widened(if indent.is_some() && !is_old { b"," } else { b", " }), widened(b": ")],
            Some(Some([item, key])) if is_plain(item) && is_plain(key) => [item, key].map(spell),
            Some(_) => return Err(arguments.refused()),
        };
        let sorts_keys = arguments.flag(sort_keys)?;
        let suits_c = (indent.is_none() || vm.profile.modules.indents_json_in_c) && !(is_old && sorts_keys);
        Ok(Self {
            arguments,
            file,
            skips_keys: arguments.flag(skipkeys)?,
            only_ascii: ensure_ascii.is_none() || arguments.flag(ensure_ascii)?,
            allows_nan: allow_nan.is_none() || arguments.flag(allow_nan)?,
            sorts_keys,
            indent,
            separators,
            default: given(default),
            is_in_c: file.is_none() && suits_c,
            open: Vec::new(),
            level: 0,
            made: Vec::new(),
            has_text: false,
            has_high_bytes: false,
            has_failed_to_write: false,
        })
    }

    fn take(&mut self, vm: &mut Machine) -> Outcome<Owned> {
        let (has_text, has_high_bytes) = (std::mem::take(&mut self.has_text), std::mem::take(&mut self.has_high_bytes));
        if has_text && has_high_bytes {
            return Err(self.arguments.refused());
        }
        making::string(vm, &std::mem::take(&mut self.made), has_text || !vm.profile.str_is_bytes)
    }

    /// Ends a piece with `units`.
    fn emit(&mut self, vm: &mut Machine, units: &[u32]) -> Outcome<()> {
        self.made.extend(units);
        vm.afford(self.made.len()).and_then(|()| vm.spend(LOOK_UP_COST * (1 + units.len())))?;
        let Some(file) = self.file else { return Ok(()) };
        let piece = self.take(vm)?;
        let written = vm.using(piece, |vm, piece| protocol::call_method(vm, file, "write", &[*piece]));
        self.has_failed_to_write = written.is_err();
        written.map(|count| vm.release(count))
    }

    fn new_line(&self, vm: &mut Machine) -> Outcome<Vec<u32>> {
        let Some(indent) = &self.indent else { return Ok(Vec::new()) };
        vm.afford(indent.len().saturating_mul(self.level))?;
        Ok([vec!['\n'.into()], indent.repeat(self.level)].concat())
    }

    /// The spelling of anything that has no parts.
    fn scalar(&mut self, vm: &mut Machine, value: &Value) -> Outcome<Option<Vec<u32>>> {
        let word = match *value {
            Value::Str(_) => return self.quoted(vm, value).map(Some),
            Value::Bytes(_) if vm.profile.str_is_bytes => return self.quoted(vm, value).map(Some),
            Value::None => "null",
            Value::Bool(truth) => ["false", "true"][usize::from(truth)],
            Value::Float(number) if number.is_finite() => return reprs::converted(vm, value, 'r').map(Some),
            Value::Float(number) if !self.allows_nan => {
                let is_named = !self.is_in_c || vm.profile.modules.names_json_float;
                let named = if is_named { format!(": {number}").to_lowercase() } else { String::new() };
                return Err(value_error(&format!("Out of range float values are not JSON compliant{named}")));
            }
            Value::Float(number) if number.is_nan() => "NaN",
            Value::Float(number) => ["Infinity", "-Infinity"][usize::from(number < 0.0)],
            _ if numbers::is_number(value) => return reprs::converted(vm, value, 's').map(Some),
            _ => return Ok(None),
        };
        Ok(Some(widened(word.as_bytes())))
    }

    fn quoted(&mut self, vm: &mut Machine, value: &Value) -> Outcome<Vec<u32>> {
        let mut units = making::units(vm, value)?;
        vm.spend(units.len() * LOOK_UP_COST)?;
        match *value {
            Value::Bytes(_) if units.iter().all(|unit| *unit < 0x80) => {}
            Value::Bytes(bytes) if self.only_ascii => {
                let text = codecs::decode(vm, bytes, Some("utf-8"), None)?;
                units = vm.using(Owned::str(text), making::units)?;
            }
            Value::Bytes(_) => self.has_high_bytes = true,
            _ => self.has_text |= !self.only_ascii,
        }
        Ok(strings::quote(&units, self.only_ascii))
    }

    fn value(&mut self, vm: &mut Machine, value: &Value) -> Outcome<()> {
        if let Some(spelled) = self.scalar(vm, value)? {
            return self.emit(vm, &spelled);
        } else if self.open.iter().any(|outer| outer.is(value)) {
            return Err(value_error("Circular reference detected"));
        }
        self.open.push(*value);
        vm.deeper(|vm| match containers::dict_entries(vm, value)? {
            Some(entries) => vm.using_all(entries, |vm, entries| self.object(vm, value, entries)),
            None if value.sequence().is_some() => self.array(vm, value),
            None => self.other(vm, value),
        })?;
        self.open.pop();
        Ok(())
    }

    /// Writes a part of `whole`. An exception is told which part that was.
    fn part(&mut self, vm: &mut Machine, whole: &Value, key: Option<&Value>, part: &Value) -> Outcome<()> {
        let Err(mut stop) = self.value(vm, part) else { return Ok(()) };
        if let Stop::Raised(raised) = &mut *stop
            && vm.profile.modules.notes_json_path
            && !self.has_failed_to_write
        {
            let place = match key {
                Some(key) => format!("item {}", spelled(vm, key)?),
                None => "object".to_owned(),
            };
            let note = format!("when serializing {} {place}", making::class_name(vm, whole));
            raised.note = Some(raised.note.take().map_or(note.clone(), |earlier| format!("{earlier}\n{note}")));
        }
        Err(stop)
    }

    fn close(&mut self, vm: &mut Machine, bracket: char) -> Outcome<()> {
        self.level -= 1;
        if self.indent.is_some() {
            self.new_line(vm).and_then(|line| self.emit(vm, &line))?;
        }
        self.emit(vm, &[bracket.into()])
    }

    fn array(&mut self, vm: &mut Machine, whole: &Value) -> Outcome<()> {
        if whole.len(vm) == Some(0) {
            return self.emit(vm, &widened(b"[]"));
        }
        self.level += 1;
        let (line, mut index) = (self.new_line(vm)?, 0);
        protocol::each(vm, whole, &mut |vm, item| {
            self.made.extend(if index == 0 { &['[' as u32][..] } else { &self.separators[0] }.iter().chain(&line));
            index += 1;
            vm.using(item, |vm, item| {
                let is_string = matches!(item, Value::Str(_)) || item.object().is_some_and(|text| vm.is_native(text));
                if !(is_string || numbers::is_number(item) || matches!(item, Value::None)) {
                    self.emit(vm, &[])?;
                }
                self.part(vm, whole, Some(&Value::Int(index - 1)), item)
            })
        })?;
        self.close(vm, ']')
    }

    fn object(&mut self, vm: &mut Machine, whole: &Value, entries: &[Value]) -> Outcome<()> {
        if entries.is_empty() {
            return self.emit(vm, &widened(b"{}"));
        }
        self.emit(vm, &['{'.into()])?;
        self.level += 1;
        let (line, mut is_first) = (self.new_line(vm)?, true);
        if !line.is_empty() {
            self.emit(vm, &line)?;
        }
        for pair in self.ordered(vm, entries)? {
            let Some(key) = self.key(vm, &pair[0])? else { continue };
            if !std::mem::take(&mut is_first) {
                self.emit(vm, &[&self.separators[0][..], &line].concat())?;
            }
            let key = key.map_or_else(|| self.quoted(vm, &pair[0]), Ok)?;
            self.emit(vm, &key)?;
            self.emit(vm, &self.separators[1].clone())?;
            self.part(vm, whole, Some(&pair[0]), &pair[1])?;
        }
        self.close(vm, '}')
    }

    fn ordered(&self, vm: &mut Machine, entries: &[Value]) -> Outcome<Vec<[Value; 2]>> {
        let pairs = entries.as_chunks::<2>().0;
        if !self.sorts_keys {
            return Ok(pairs.to_vec());
        }
        let numbered = pairs.iter().zip(0..).map(|([key, _], index)| {
            let pair = vec![vm.share(key), Owned::number(index)];
            Owned::tuple(vm, pair)
        });
        let numbered = numbered.collect::<Outcome<_>>()?;
        let call = vec![names::builtin(vm, "sorted")?.unwrap_or(Owned::NONE), Owned::list(vm, numbered)?];
        let sorted = vm.using_all(call, |vm, call| vm.silently(|vm| protocol::call(vm, &call[0], &call[1..])))?;
        Ok(vm.using(sorted, |vm, sorted| {
            let items = sorted.sequence().into_iter().flat_map(|sorted| sorted.items(vm));
            items.filter_map(|pair| Some(pairs[pair.sequence()?.items(vm)[1].int()? as usize])).collect()
        }))
    }

    /// `None` to skip it, and then its spelling unless it is a string already.
    fn key(&mut self, vm: &mut Machine, key: &Value) -> Outcome<Option<Option<Vec<u32>>>> {
        let is_old = vm.profile.str_is_bytes;
        let spelling = match key {
            Value::Str(_) => return Ok(Some(None)),
            Value::Bytes(_) if is_old => return Ok(Some(None)),
            Value::Bool(_) if is_old && self.is_in_c => Some(reprs::converted(vm, key, 's')?),
            _ => self.scalar(vm, key)?,
        };
        Err(match spelling {
            Some(spelling) => return Ok(Some(Some(strings::quote(&spelling, true)))),
            // Where the line ends go then differs from one release to the next.
            None if self.skips_keys && self.indent.is_some() => self.arguments.refused(),
            None if self.skips_keys => return Ok(None),
            None if is_old && self.is_in_c => type_error("keys must be a string"),
            None if is_old => type_error(&format!("key {} is not a string", spelled(vm, key)?)),
            None => {
                let class = if self.is_in_c { vm.class_of(key).to_owned() } else { making::class_name(vm, key) };
                type_error(&format!("keys must be str, int, float, bool or None, not {class}"))
            }
        })
    }

    fn other(&mut self, vm: &mut Machine, value: &Value) -> Outcome<()> {
        let stand_in = match self.default {
            Some(default) => protocol::call(vm, default, &[*value])?,
            None if vm.profile.str_is_bytes => {
                return Err(type_error(&format!("{} is not JSON serializable", spelled(vm, value)?)));
            }
            None => {
                let class = making::class_name(vm, value);
                return Err(type_error(&format!("Object of type {class} is not JSON serializable")));
            }
        };
        vm.using(stand_in, |vm, stand_in| self.part(vm, value, None, stand_in))
    }
}

fn spelled(vm: &mut Machine, value: &Value) -> Outcome<String> {
    Ok(reprs::converted(vm, value, 'r')?.into_iter().filter_map(char::from_u32).collect())
}
