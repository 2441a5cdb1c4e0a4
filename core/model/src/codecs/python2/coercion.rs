//! The conversions that Python 2 makes unasked, through the default encoding.
//!
//! Models `PyUnicode_FromObject`, `unicode_str` and `_PyUnicode_AsDefaultEncodedString` in `Objects/unicodeobject.c`.
//! Each takes a `cause`: what needed the other type.

use std::rc::Rc;

use crate::codecs;
use crate::heap::layout::unicode::DEFAULT_ENCODED;
use crate::heap::{Addr, Machine, Outcome};
use crate::objects::{Bytes, Str};
use crate::trace::choices::{Conversion, ImplicitCause, Title, Topic};
use crate::trace::{Event, Exhibit, Finding, Function, Item, Row, State, Tone};

/// What `sys.setdefaultencoding` has put in place of ASCII.
#[derive(Default)]
struct ChosenEncoding(Option<String>);

impl Machine {
    pub fn default_encoding(&self) -> String {
        self.state::<ChosenEncoding>().0.as_deref().unwrap_or("ascii").to_owned()
    }

    pub fn set_default_encoding(&mut self, name: String) {
        self.state_mut::<ChosenEncoding>().0 = Some(name);
    }
}

/// Shows the step that the program does not, and then takes it. Story follows the codec only past ASCII.
fn reveal<T>(vm: &mut Machine, object: Addr, cause: ImplicitCause, convert: impl FnOnce(&mut Machine) -> T) -> T {
    let (block, encoding) = (vm.id(object), vm.default_encoding());
    let (from, direction, to) = if vm.is_bytes(object) {
        ("str", Conversion::Decode, "unicode")
    } else {
        ("unicode", Conversion::Encode, "str")
    };
    let call = Item::new(Tone::Changed, &format!(".{}('{encoding}')", direction.word()));
    let chain =
        vec![Item::noted(Tone::Plain, from, &block.to_string()), call, Item::sign("→"), Item::new(Tone::Plain, to)];
    let rows = vec![
        Row::new(Topic::Default, "getdefaultencoding()", State::Done, vec![Item::new(Tone::Chosen, &encoding)]),
        Row::new(Topic::Inserted, "", State::Done, chain),
    ];
    let stranger = vm.units(object).position(|unit| unit > 0x7F);
    vm.reading(vm.as_input(object), |vm| {
        vm.mark(stranger.map_or(0..0, |at| at..at + 1), Finding::Plain);
        vm.recorder.exhibit = Some(Rc::new(Exhibit { title: Title::Hidden, rows, current: Some(1) }));
        vm.step(Event::Implicit { block, direction, encoding, cause });
        vm.recorder.exhibit = None;
    });
    vm.quietly_if(stranger.is_none(), convert)
}

/// A new reference to `object` as `unicode`.
pub fn to_unicode(vm: &mut Machine, object: Addr, cause: ImplicitCause) -> Outcome<Str> {
    if !vm.is_bytes(object) {
        vm.incref(object);
        return Ok(Str(object));
    }
    vm.call(Function::FromObject, |vm| {
        reveal(vm, object, cause, |vm| codecs::decode(vm, Bytes(object), None, Some("strict")))
    })
}

/// `str(text)`.
pub fn to_str(vm: &mut Machine, text: Str, cause: ImplicitCause) -> Outcome<Bytes> {
    vm.calls(&[Function::ObjectStr, Function::UnicodeStr], |vm| {
        reveal(vm, text.0, cause, |vm| codecs::encode(vm, text, None, None))
    })
}

/// The bytes that C code gets when it asks a `unicode` for some. `text` keeps them, and so this takes no reference.
pub fn default_encoded(vm: &mut Machine, text: Str) -> Outcome<Bytes> {
    vm.call(Function::DefaultEncoded, |vm| {
        let encoded = match vm.pointer(text.0, &DEFAULT_ENCODED) {
            Some(kept) => Bytes(kept),
            None => reveal(vm, text.0, ImplicitCause::Bytes, |vm| codecs::encode(vm, text, None, None))?,
        };
        vm.set(text.0, &DEFAULT_ENCODED, encoded.0.0);
        vm.step(Event::KeptEncoded { owner: vm.id(text.0), block: vm.id(encoded.0) });
        Ok(encoded)
    })
}

/// Gives `body` all of `objects` as `unicode`, converted in this order.
pub fn with_unicode<T>(
    vm: &mut Machine,
    objects: &[Addr],
    cause: ImplicitCause,
    body: &mut dyn FnMut(&mut Machine, &[Addr]) -> Outcome<T>,
) -> Outcome<T> {
    let mut texts = Vec::new();
    let converted = objects.iter().try_for_each(|object| to_unicode(vm, *object, cause).map(|text| texts.push(text.0)));
    let outcome = converted.and_then(|()| body(vm, &texts));
    texts.into_iter().for_each(|text| vm.discard(text));
    outcome
}

/// Whether Python 2 would have to convert some of these to use them together.
pub fn are_mixed(vm: &Machine, objects: &[Addr]) -> bool {
    vm.profile.coerces_text && objects.iter().any(|object| vm.is_bytes(*object) != vm.is_bytes(objects[0]))
}
