//! `codecs.lookup`, its `CodecInfo`, and the functions and classes that this holds.

use std::collections::BTreeMap;

use super::transformer::Transformer;
use super::{functions, incremental, own, streams};
use crate::codecs::registry::{self, CodecInfo, Direction};
use crate::codecs::transforms::Transform;
use crate::codecs::{Codec, Stream};
use crate::heap::{Machine, Outcome};
use crate::library::modules::making::{self, only, pair};
use crate::library::modules::record;
use crate::library::reprs;
use crate::target::ALL;
use crate::trace::Function;
use crate::value::table::{Row, Rows, method};
use crate::value::{Arguments, Method, Object, Owned, Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Encode,
    Decode,
    StreamReader,
    StreamWriter,
    IncrementalEncoder,
    IncrementalDecoder,
}

const ROLES: [Role; 6] = [
    Role::Encode,
    Role::Decode,
    Role::StreamReader,
    Role::StreamWriter,
    Role::IncrementalEncoder,
    Role::IncrementalDecoder,
];
/// The first roles are also its items, as a tuple.
pub(super) const ITEMS: usize = 4;

static INFO: Type = Type {
    attributes: &[
        Row::new("name", ALL, |vm, this| match made(vm, this) {
            Made { name: Some(name), .. } => Ok(vm.share(&name)),
            Made { info, .. } => Ok(Owned::existing(vm, "codecs", info.name)),
        }),
        Row::new("encode", ALL, |vm, this| Ok(part(vm, this, Role::Encode))),
        Row::new("decode", ALL, |vm, this| Ok(part(vm, this, Role::Decode))),
        Row::new("streamreader", ALL, |vm, this| Ok(part(vm, this, Role::StreamReader))),
        Row::new("streamwriter", ALL, |vm, this| Ok(part(vm, this, Role::StreamWriter))),
        Row::new("incrementalencoder", ALL, |vm, this| Ok(part(vm, this, Role::IncrementalEncoder))),
        Row::new("incrementaldecoder", ALL, |vm, this| Ok(part(vm, this, Role::IncrementalDecoder))),
    ],
    repr: Some(|vm, this, out| {
        let info = Some(made(vm, this).info).filter(|info| !info.is_own()).ok_or_else(|| reprs::unspellable(this))?;
        reprs::append(out, &format!("<codecs.CodecInfo object for encoding {} at {:#x}>", info.name, info.address()))
    }),
    ..record::like_tuple("CodecInfo")
};

/// Some are built in, some are functions and some are methods, so their own class and equality are refused.
static FUNCTION: Type = Type { methods: &[CALLING], ..Type::unplaced("function") };
static CLASS: Type = Type { methods: &[CALLING], repr: Some(spell_class), ..Type::unplaced("type") };
static CALLING: Rows<Method> = &[method("__call__", ALL, call), method("__eq__", ALL, making::refused)];

/// A `CodecInfo` as an object. Like the registry, the machine keeps each to the end.
#[derive(Clone, Copy)]
struct Made {
    info: CodecInfo,
    object: Value,
    parts: [Value; ROLES.len()],
    /// Only if the program has made it.
    name: Option<Value>,
}

#[derive(Default)]
struct AllMade {
    by_serial: BTreeMap<u64, Made>,
    /// Those of `encodings`, by the key that each was looked up with.
    by_key: BTreeMap<String, Made>,
}

struct Part(CodecInfo, Role);

impl Object for Part {}

fn made(vm: &Machine, this: &Value) -> Made {
    listed(vm, this).expect("each is listed when it is made")
}

fn listed(vm: &Machine, value: &Value) -> Option<Made> {
    vm.state::<AllMade>().by_serial.get(&vm.serial_of(value.id()?)).copied()
}

/// What the registry makes of a value, if it is a `CodecInfo`.
pub(super) fn of(vm: &Machine, value: &Value) -> Option<CodecInfo> {
    listed(vm, value).map(|made| made.info)
}

fn make(vm: &mut Machine, info: CodecInfo, parts: [Value; ROLES.len()], name: Option<Value>) -> Outcome<Made> {
    let items = vm.share_all(&parts[..ITEMS]);
    let made = Made { info, object: record::new(vm, &INFO, items)?.hand_over(), parts, name };
    let serial = made.object.id().map(|id| vm.serial_of(id));
    vm.state_mut::<AllMade>().by_serial.extend(serial.map(|serial| (serial, made)));
    Ok(made)
}

/// `codecs.CodecInfo(…)`
pub(super) fn new(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let parameters =
        ["encode", "decode", "streamreader", "streamwriter", "incrementalencoder", "incrementaldecoder", "name"];
    let given @ [Some(_), Some(_), ..] = arguments.bind(parameters)? else { return Err(arguments.refused()) };
    let [parts @ .., name] = given.map(|value| value.map_or(Value::None, |value| vm.share(value).hand_over()));
    vm.untraced("CodecInfo()", |vm| make(vm, CodecInfo::OWN, parts, Some(name)).map(|made| vm.share(&made.object)))
}

fn part(vm: &mut Machine, this: &Value, role: Role) -> Owned {
    vm.share(&made(vm, this).parts[role as usize])
}

/// Borrowed.
fn find(vm: &mut Machine, arguments: &Arguments) -> Outcome<Value> {
    let name = arguments.c_name_at(vm, 0, Some(only(arguments)?))?.unwrap_or_default();
    let info = vm.calls(&[Function::CodecsLookup, Function::CodecsLookupImpl], |vm| registry::resolve(vm, &name))?;
    let (key, all) = (registry::key(vm.profile, &name), &vm.state::<AllMade>().by_key);
    if let Some(object) = own::answer(vm, info).or(all.get(&key).map(|made| made.object)) {
        return Ok(object);
    }
    // Each spelling gets an object of its own, from the same module.
    let twin = all.values().find(|made| made.info == info).map(|made| made.parts);
    let mut parts = [Value::None; ROLES.len()];
    for (part, role) in parts.iter_mut().zip(ROLES) {
        let class = if matches!(role, Role::Encode | Role::Decode) { &FUNCTION } else { &CLASS };
        let is_method = *class == FUNCTION && matches!(info.codec(), Ok(Codec::Page(_)));
        *part = match twin.filter(|_| !is_method) {
            Some(parts) => parts[role as usize],
            None => vm.create(class, Part(info, role))?.hand_over(),
        };
    }
    let made = make(vm, info, parts, None)?;
    vm.state_mut::<AllMade>().by_key.insert(key, made);
    Ok(made.object)
}

pub(super) fn lookup(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    find(vm, arguments).map(|info| vm.share(&info))
}

pub(super) fn get(vm: &mut Machine, arguments: &Arguments, role: Role) -> Outcome<Owned> {
    let part = find(vm, arguments).and_then(|info| match listed(vm, &info).map(|made| made.parts[role as usize]) {
        None | Some(Value::None) => Err(arguments.refused()),
        Some(part) => Ok(vm.share(&part)),
    });
    // It is Python code, so its frame has the name.
    match arguments.values.first().and_then(Value::object) {
        Some(name) => vm.keep_if_raised(name, part),
        None => part,
    }
}

fn spell_class(vm: &mut Machine, this: &Value, out: &mut Vec<u32>) -> Outcome<()> {
    match *this.own(vm) {
        Part(_, Role::StreamReader | Role::StreamWriter) if vm.profile.str_is_bytes => Err(reprs::unspellable(this)),
        Part(info, role) => reprs::append(out, &format!("<class 'encodings.{}.{role:?}'>", info.module)),
    }
}

fn call(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let Part(info, role) = *this.own(vm);
    let arguments = &Arguments { name: info.name, ..*arguments };
    if let Some(transform) = Transform::of_module(info.module) {
        let transformer = |direction| Transformer { transform, name: info.name, direction };
        return match role {
            Role::Encode => transformer(Direction::Encoding).call(vm, arguments),
            Role::Decode => transformer(Direction::Decoding).call(vm, arguments),
            Role::IncrementalEncoder => transformer(Direction::Encoding).incremental(vm, arguments),
            Role::IncrementalDecoder => transformer(Direction::Decoding).incremental(vm, arguments),
            Role::StreamReader | Role::StreamWriter => Err(arguments.refused()),
        };
    }
    match role {
        Role::StreamReader | Role::StreamWriter => return streams::new(vm, info, role, arguments),
        Role::IncrementalEncoder => return incremental::new_encoder(vm, info, arguments),
        Role::IncrementalDecoder => return incremental::new_decoder(vm, info, arguments),
        Role::Encode | Role::Decode => {}
    }
    let ([Some(value), errors], codec) = (arguments.by_position()?, info.codec()?) else {
        return Err(arguments.refused());
    };
    let errors = functions::errors_of(vm, arguments, errors)?;
    if role == Role::Encode {
        return functions::encode_with(vm, arguments, (info.module, codec), value, errors.as_deref());
    }
    let mut stream = Stream::default();
    let text = functions::decode_with(vm, arguments, codec, value, errors.as_deref(), &mut stream)?;
    pair(vm, text, stream.consumed)
}
