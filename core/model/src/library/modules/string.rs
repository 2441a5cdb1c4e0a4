//! The `string` module.

use super::making::{self, value_error};
use super::template::TEMPLATE;
use crate::heap::{Machine, Outcome};
use crate::library::protocol::{self, call_method};
use crate::target::{ALL, PYTHON2};
use crate::value::table::{Row, function};
use crate::value::{Arguments, Module, Owned, Value};

const LOWER: &str = "abcdefghijklmnopqrstuvwxyz";
const UPPER: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const DIGITS: &str = "0123456789";
const PUNCTUATION: &str = r##"!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~"##;
const WHITESPACE: &str = " \t\n\r\x0b\x0c";

pub(super) static STRING: Module = Module {
    name: "string",
    functions: &[function("string.capwords", ALL, capwords), function("string.maketrans", PYTHON2, maketrans)],
    attributes: &[
        Row::new("ascii_lowercase", ALL, |vm| constant(vm, &[LOWER])),
        Row::new("ascii_uppercase", ALL, |vm| constant(vm, &[UPPER])),
        Row::new("ascii_letters", ALL, |vm| constant(vm, &[LOWER, UPPER])),
        Row::new("digits", ALL, |vm| constant(vm, &[DIGITS])),
        Row::new("hexdigits", ALL, |vm| constant(vm, &[DIGITS, "abcdefABCDEF"])),
        Row::new("octdigits", ALL, |vm| constant(vm, &["01234567"])),
        Row::new("punctuation", ALL, |vm| constant(vm, &[PUNCTUATION])),
        Row::new("printable", ALL, |vm| constant(vm, &[DIGITS, LOWER, UPPER, PUNCTUATION, WHITESPACE])),
        Row::new("whitespace", PYTHON2, |vm| by_locale(vm, &["\t\n\x0b\x0c\r "])),
        Row::new("whitespace", ALL, |vm| constant(vm, &[WHITESPACE])),
        Row::new("lowercase", PYTHON2, |vm| by_locale(vm, &[LOWER])),
        Row::new("uppercase", PYTHON2, |vm| by_locale(vm, &[UPPER])),
        Row::new("letters", PYTHON2, |vm| by_locale(vm, &[LOWER, UPPER])),
        Row::new("Template", ALL, |_| Ok(Owned::adopt(Value::Type(&TEMPLATE)))),
    ],
};

fn constant(vm: &mut Machine, parts: &[&str]) -> Outcome<Owned> {
    Ok(Owned::existing(vm, "string", &parts.concat()))
}

/// One that Python 2 works out in C, and so is another object than its ASCII twin.
fn by_locale(vm: &mut Machine, parts: &[&str]) -> Outcome<Owned> {
    Ok(Owned::existing(vm, "strop", &parts.concat()))
}

fn capwords(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [Some(text), separator] = arguments.bind(["s", "sep"])? else { return Err(arguments.refused()) };
    if !matches!(text, Value::Str(_)) && !text.object().is_some_and(|object| vm.is_native(object)) {
        return Err(arguments.refused());
    }
    vm.untraced("string.capwords()", |vm| {
        let words = call_method(vm, text, "split", &[separator.copied().unwrap_or(Value::None)])?;
        let capitalized = vm.using(words, |vm, words| {
            vm.gather(|vm, capitalized| {
                protocol::each(vm, words, &mut |vm, word| {
                    vm.using(word, |vm, word| call_method(vm, word, "capitalize", &[]))
                        .map(|word| capitalized.push(word))
                })
            })
        })?;
        let joiner = match making::given(separator) {
            Some(separator) => vm.share(separator),
            None => Owned::from_text(vm, " ")?,
        };
        let parts = vec![joiner, Owned::list(vm, capitalized)?];
        vm.using_all(parts, |vm, parts| call_method(vm, &parts[0], "join", &parts[1..]))
    })
}

fn maketrans(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [from, to] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let (from, to) = (making::bytes_argument(vm, arguments, from)?, making::bytes_argument(vm, arguments, to)?);
    if from.len() != to.len() {
        return Err(value_error("maketrans arguments must have same length"));
    }
    let mut table: Vec<u8> = (0..=u8::MAX).collect();
    from.into_iter().zip(to).for_each(|(from, to)| table[usize::from(from)] = to);
    making::bytes_result(vm, "string.maketrans()", &table)
}
