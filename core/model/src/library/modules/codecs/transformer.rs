//! What the `CodecInfo` of a codec such as `hex` holds. Its incremental classes take each chunk for a whole.

use super::incremental::errors_or_strict;
use crate::codecs::registry::Direction;
use crate::codecs::transforms::Transform;
use crate::heap::{Machine, Outcome};
use crate::library::modules::making::{no_arguments, pair};
use crate::target::ALL;
use crate::value::table::method;
use crate::value::{Arguments, Object, Owned, Type, Value};

static ENCODER: Type = Type {
    methods: &[&[method("IncrementalEncoder.encode", ALL, feed), method("IncrementalEncoder.reset", ALL, reset)]],
    ..Type::unplaced("IncrementalEncoder")
};

static DECODER: Type = Type {
    methods: &[&[method("IncrementalDecoder.decode", ALL, feed), method("IncrementalDecoder.reset", ALL, reset)]],
    ..Type::unplaced("IncrementalDecoder")
};

#[derive(Clone, Copy)]
pub(super) struct Transformer {
    pub transform: Transform,
    pub name: &'static str,
    pub direction: Direction,
}

impl Object for Transformer {}

impl Transformer {
    fn apply(self, vm: &mut Machine, arguments: &Arguments, input: &Value, errors: &str) -> Outcome<Owned> {
        let input = input.object().ok_or_else(|| arguments.refused())?;
        self.transform.apply(vm, self.name, self.direction, input, Some(errors)).map(|made| Owned::of(vm, made))
    }

    /// `encode` or `decode`, which also says how much it used.
    pub fn call(self, vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
        let [Some(input), errors] = arguments.by_position()? else { return Err(arguments.refused()) };
        let errors = errors_or_strict(vm, arguments, errors)?;
        let made = self.apply(vm, arguments, input, &errors)?;
        pair(vm, made, input.len(vm).unwrap_or(0))
    }

    pub fn incremental(self, vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
        if errors_or_strict(vm, arguments, arguments.bind(["errors"])?[0])? != "strict" {
            return Err(arguments.refused());
        }
        let class = if self.direction == Direction::Encoding { &ENCODER } else { &DECODER };
        vm.untraced(class.name, |vm| vm.create(class, self))
    }
}

fn feed(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [Some(input), _] = arguments.bind(["input", "final"])? else { return Err(arguments.refused()) };
    let own = *this.own::<Transformer>(vm);
    own.apply(vm, arguments, input, "strict")
}

fn reset(_: &mut Machine, _: &Value, arguments: &Arguments) -> Outcome<Owned> {
    no_arguments(arguments).map(|()| Owned::NONE)
}
