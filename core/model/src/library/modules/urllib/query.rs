//! `urlencode`, which makes a query of pairs.

use super::{PARSE, Quoting, Spaces, encoded, making, type_error};
use crate::heap::{Machine, Outcome};
use crate::library::{containers, protocol, reprs};
use crate::value::table::find;
use crate::value::{Arguments, Owned, Value};

struct Query<'a> {
    arguments: &'a Arguments<'a>,
    quoting: Quoting,
    /// The encoding and the error handler.
    options: [Option<&'a Value>; 2],
    spreads_sequences: bool,
    made: Vec<u8>,
}

pub(super) fn urlencode(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let bound = arguments.bind(["query", "doseq", "safe", "encoding", "errors", "quote_via"])?;
    let [Some(pairs), doseq, safe, encoding, errors, via] = bound else { return Err(arguments.refused()) };
    let is =
        |via: &Value, name| find(PARSE.functions, vm.profile, name).is_some_and(|own| via.is(&Value::Builtin(own)));
    let spaces = match via {
        _ if vm.profile.str_is_bytes && bound[2..].iter().any(Option::is_some) => return Err(arguments.refused()),
        Some(via) if is(via, "quote") => Spaces::Escaped,
        Some(via) if !is(via, "quote_plus") => return Err(arguments.refused()),
        _ => Spaces::Plus,
    };
    let quoting = Quoting { spaces, ..Quoting::new(vm, arguments, safe, Spaces::Plus)? };
    let spreads_sequences = arguments.flag(doseq)?;
    let mut query = Query { arguments, quoting, options: [encoding, errors], spreads_sequences, made: Vec::new() };
    let entries = entries(vm, arguments, pairs)?;
    vm.using_all(entries, |vm, entries| entries.chunks(2).try_for_each(|pair| query.add(vm, &pair[0], &pair[1])))?;
    vm.untraced("urlencode()", |vm| making::native(vm, &query.made))
}

/// Each key and its value in turn.
fn entries(vm: &mut Machine, arguments: &Arguments, pairs: &Value) -> Outcome<Vec<Owned>> {
    if let Some(entries) = containers::dict_entries(vm, pairs)? {
        return Ok(entries);
    }
    let items = pairs.sequence().map(|pairs| pairs.items(vm).to_vec());
    match items.as_deref() {
        _ if pairs.len(vm) == Some(0) => Ok(Vec::new()),
        Some(items @ [Value::Tuple(_), ..])
            if items.iter().all(|pair| pair.id().is_some() && pair.len(vm) == Some(2)) =>
        {
            Ok(items.iter().filter_map(Value::sequence).flat_map(|pair| pair.shared(vm)).collect())
        }
        Some([Value::Tuple(_), ..]) => Err(arguments.refused()),
        _ if pairs.len(vm).is_none() => Err(arguments.refused()),
        _ => Err(type_error("not a valid non-string sequence or mapping object")),
    }
}

impl Query<'_> {
    fn quoted(&self, vm: &mut Machine, value: &Value) -> Outcome<Vec<u8>> {
        let text = match value {
            Value::Bytes(_) => vm.share(value),
            _ => reprs::to_str(vm, value).map(|text| Owned::of(vm, text))?,
        };
        let options = if let Value::Bytes(_) = *text { [None; 2] } else { self.options };
        let bytes = vm.using(text, |vm, text| encoded(vm, self.arguments, text, options))?;
        self.quoting.apply(vm, &bytes)
    }

    fn add(&mut self, vm: &mut Machine, key: &Value, value: &Value) -> Outcome<()> {
        let (key, spreads) = (self.quoted(vm, key)?, self.spreads_sequences);
        let mut add = |vm: &mut Machine, value: &Value| {
            let (value, gap): (_, &[u8]) = (self.quoted(vm, value)?, if self.made.is_empty() { b"" } else { b"&" });
            self.made.extend([gap, &key, b"=", &value].concat());
            vm.afford(self.made.len())
        };
        match value {
            // Python 2 puts `?` for what ASCII lacks.
            Value::Str(_) if spreads && vm.profile.str_is_bytes => {
                let units = making::units(vm, value)?.into_iter().map(|ch| if ch < 0x80 { ch as u8 } else { b'?' });
                let bytes = making::bytes(vm, &units.collect::<Vec<_>>())?;
                vm.using(bytes, add)
            }
            _ if spreads && value.object().is_none() && protocol::len_if_any(vm, value)?.is_some() => {
                protocol::each(vm, value, &mut |vm, item| vm.using(item, &mut add))
            }
            _ => add(vm, value),
        }
    }
}
