//! The usual hashes of `hashlib`, which are where many a program first has to encode its text.

use sha2::Digest;

use super::making::{self, no_arguments, only, type_error};
use crate::codecs::radix;
use crate::heap::{Machine, Outcome};
use crate::target::ALL;
use crate::value::table::{function, method};
use crate::value::{Arguments, Module, Object, Owned, Type, Value};

pub(super) static HASHLIB: Module = Module {
    name: "hashlib",
    functions: &[
        function("hashlib.md5", ALL, |vm, arguments| new(vm, arguments, digest::<md5::Md5>)),
        function("hashlib.sha1", ALL, |vm, arguments| new(vm, arguments, digest::<sha1::Sha1>)),
        function("hashlib.sha256", ALL, |vm, arguments| new(vm, arguments, digest::<sha2::Sha256>)),
    ],
    attributes: &[],
};

static HASH: Type = Type {
    methods: &[&[
        method("HASH.update", ALL, |vm, this, arguments| {
            update(vm, this, arguments, only(arguments)?).and_then(|()| vm.untraced("update()", |_| Ok(Owned::NONE)))
        }),
        method("HASH.digest", ALL, |vm, this, arguments| {
            finish(vm, this, arguments).and_then(|digest| making::bytes_result(vm, "digest()", &digest))
        }),
        method("HASH.hexdigest", ALL, |vm, this, arguments| {
            let digits = radix::to_hex(&finish(vm, this, arguments)?);
            vm.untraced("hexdigest()", |vm| making::native(vm, &digits))
        }),
    ]],
    ..Type::unplaced("_hashlib.HASH")
};

struct Hash {
    digest: fn(&[u8]) -> Vec<u8>,
    data: Vec<u8>,
}

impl Object for Hash {}

fn digest<T: Digest>(data: &[u8]) -> Vec<u8> {
    T::digest(data).to_vec()
}

fn new(vm: &mut Machine, arguments: &Arguments, digest: fn(&[u8]) -> Vec<u8>) -> Outcome<Owned> {
    let [data] = arguments.by_position()?;
    let made = vm.create(&HASH, Hash { digest, data: Vec::new() })?;
    let made = vm.filling(made, |vm, this| data.map_or(Ok(()), |data| update(vm, this, arguments, data)))?;
    vm.untraced(arguments.name, |_| Ok(made))
}

fn update(vm: &mut Machine, this: &Value, arguments: &Arguments, data: &Value) -> Outcome<()> {
    let Some(bytes) = making::buffer(vm, data)? else {
        return Err(match data {
            _ if vm.profile.coerces_text => arguments.refused(),
            Value::Str(_) => type_error("Strings must be encoded before hashing"),
            _ => type_error("object supporting the buffer API required"),
        });
    };
    vm.afford(this.own::<Hash>(vm).data.len() + bytes.len())?;
    this.own_mut::<Hash>(vm).data.extend(bytes);
    Ok(())
}

fn finish(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Vec<u8>> {
    no_arguments(arguments).and_then(|()| vm.spend(this.own::<Hash>(vm).data.len()))?;
    let Hash { digest, data } = this.own(vm);
    Ok(digest(data))
}
