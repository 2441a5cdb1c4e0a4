//! The `sys` module.

use super::making::{self, no_arguments};
use super::{os, record};
use crate::Reason;
use crate::heap::{ExceptionClass, Machine, Outcome, error, refusal};
use crate::library::files::standard::{self, Standard};
use crate::library::{exceptions, identity, printing, python2, reprs};
use crate::target::{ALL, PYTHON2, PYTHON3, WINDOWS};
use crate::value::table::{Row, function, method};
use crate::value::{Arguments, Module, Object, Owned, Type, Value};

pub(in crate::library) static SYS: Module = Module {
    name: "sys",
    functions: &[
        function("sys.intern", PYTHON3, identity::intern),
        function("sys.getrefcount", ALL, identity::reference_count),
        function("sys.getsizeof", ALL, identity::size_of),
        function("sys.getdefaultencoding", PYTHON3, |vm, arguments| default_encoding(vm, arguments, "utf-8")),
        function("sys.getdefaultencoding", PYTHON2, |vm, arguments| {
            let name = vm.default_encoding();
            default_encoding(vm, arguments, &name)
        }),
        function("sys.getfilesystemencoding", PYTHON3, |vm, arguments| about_file_names(vm, arguments, "utf-8")),
        function("sys.getfilesystemencoding", WINDOWS, |vm, arguments| about_file_names(vm, arguments, "mbcs")),
        function("sys.getfilesystemencoding", PYTHON2, |vm, arguments| about_file_names(vm, arguments, "UTF-8")),
        function("sys.getfilesystemencodeerrors", PYTHON3, |vm, arguments| {
            about_file_names(vm, arguments, vm.profile.file_name_errors)
        }),
        function("sys.exit", ALL, exit),
        function("sys.get_int_max_str_digits", PYTHON3, crate::library::numbers::get_most_digits),
        function("sys.set_int_max_str_digits", PYTHON3, crate::library::numbers::set_most_digits),
        function("sys.exc_info", ALL, exceptions::info),
        function("sys.exc_clear", PYTHON2, exceptions::clear),
    ],
    attributes: &[
        Row::new("stdout", ALL, standard::current),
        Row::new("stderr", ALL, |vm| Standard::Errors.original(vm)),
        Row::new("__stdout__", ALL, |vm| Standard::Output.original(vm)),
        Row::new("__stderr__", ALL, |vm| Standard::Errors.original(vm)),
        Row::new("maxunicode", ALL, |vm| Ok(Owned::number(vm.profile.max_unicode().into()))),
        Row::new("maxsize", PYTHON2.on_windows(), |vm| {
            crate::library::numbers::long_literal(vm, &i64::MAX.to_string(), 10)
        }),
        Row::new("maxsize", ALL, |_| Ok(Owned::number(i64::MAX))),
        Row::new("maxint", PYTHON2, |vm| {
            Ok(Owned::number(if vm.profile.has_short_int { i32::MAX.into() } else { i64::MAX }))
        }),
        Row::new("byteorder", ALL, |vm| Ok(Owned::existing(vm, "sys", "little"))),
        Row::new("platform", ALL, |vm| Ok(Owned::existing(vm, "sys", vm.profile.platform_name))),
        Row::new("flags", PYTHON3, |vm| vm.create(&FLAGS, Flags)),
        Row::new("version_info", ALL, version),
        Row::new("setdefaultencoding", PYTHON2, python2::builtins::default_encoding_setter),
        Row::new("setdefaultencoding", PYTHON3, |_| {
            Err(error(ExceptionClass::AttributeError, "module 'sys' has no attribute 'setdefaultencoding'"))
        }),
    ],
};

static VERSION: Type = Type {
    attributes: &[
        Row::new("major", ALL, |vm, _| Ok(Owned::number(numbers(vm)[0]))),
        Row::new("minor", ALL, |vm, _| Ok(Owned::number(numbers(vm)[1]))),
        Row::new("micro", ALL, |vm, _| Ok(Owned::number(numbers(vm)[2]))),
    ],
    repr: Some(|vm, _, out| {
        let [major, minor, micro] = numbers(vm);
        let fields = format!("major={major}, minor={minor}, micro={micro}, releaselevel='final', serial=0");
        reprs::append(out, &format!("sys.version_info({fields})"))
    }),
    ..record::like_tuple("sys.version_info")
};

static FLAGS: Type = Type {
    attributes: &[Row::new("utf8_mode", ALL, |vm, _| Ok(Owned::number(vm.locale().is_utf8_mode.into())))],
    methods: &[&[
        method("__getitem__", ALL, making::refused),
        method("__iter__", ALL, making::refused),
        method("__eq__", ALL, making::refused),
    ]],
    len: Some(|_, this| Err(reprs::unspellable(this))),
    ..Type::unplaced("sys.flags")
};

struct Flags;

impl Object for Flags {}

/// Made once, and kept to the end.
#[derive(Default)]
struct Version(Option<Value>);

/// Those of the release that the model is checked against.
fn numbers(vm: &Machine) -> [i64; 3] {
    let mut parts = vm.profile.target.release.checked().split('.');
    std::array::from_fn(|_| parts.next().and_then(|part| part.parse().ok()).unwrap_or(0))
}

fn version(vm: &mut Machine) -> Outcome<Owned> {
    if vm.state::<Version>().0.is_none() {
        let rest = [Owned::existing(vm, "sys", "final"), Owned::number(0)];
        let items = numbers(vm).map(Owned::number).into_iter().chain(rest).collect();
        vm.state_mut::<Version>().0 = Some(record::new(vm, &VERSION, items)?.hand_over());
    }
    Ok(vm.share(&vm.state::<Version>().0.unwrap_or(Value::None)))
}

fn default_encoding(vm: &mut Machine, arguments: &Arguments, name: &str) -> Outcome<Owned> {
    no_arguments(arguments)?;
    vm.untraced("sys.getdefaultencoding()", |vm| match vm.profile.keeps_default_encoding {
        true => Ok(Owned::existing(vm, "sys", name)),
        false => Owned::from_text(vm, name),
    })
}

fn about_file_names(vm: &mut Machine, arguments: &Arguments, fact: &str) -> Outcome<Owned> {
    no_arguments(arguments).and_then(|()| os::check_locale(vm, arguments))?;
    let fact = vm.untraced(arguments.name, |vm| Owned::from_text(vm, fact))?;
    Ok(making::doubted(vm, fact))
}

/// What `site` adds, which passes on even a `None`.
pub(in crate::library) fn quit(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [code] = arguments.bind(["code"])?;
    Err(exceptions::raise_new(vm, ExceptionClass::SystemExit, &[code.copied().unwrap_or(Value::None)]))
}

fn exit(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    match arguments.by_position()? {
        [Some(Value::Tuple(_) | Value::Object(..))] => Err(arguments.refused()),
        [status] => {
            Err(exceptions::raise_new(vm, ExceptionClass::SystemExit, making::given(status).copied().as_slice()))
        }
    }
}

/// `module.name = value`, if that is modelled.
pub(in crate::library) fn set(vm: &mut Machine, module: &Module, name: &str, value: &Value) -> bool {
    let is_modelled = (module.name, name) == (SYS.name, "stdout");
    if is_modelled {
        standard::redirect(vm, value);
    }
    is_modelled
}

/// `sys.displayhook`, with which the prompt echoes a value.
pub(in crate::library) fn display_hook(vm: &mut Machine, value: &Value) -> Outcome<()> {
    if let Some(stream) = standard::destination(vm, None)? {
        vm.release(stream);
        return Err(refusal(Reason::NotModelled, "sys.displayhook"));
    }
    if PYTHON2.contains(vm.profile) { python2::printing::echo(vm, value) } else { printing::echo(vm, value) }
}
