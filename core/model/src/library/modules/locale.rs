//! The part of `locale` that tells which encoding the system suggests.

use super::making::{attribute, no_arguments};
use crate::target::{ALL, since};
use crate::value::Module;
use crate::value::table::function;

pub(super) static LOCALE: Module = Module {
    name: "locale",
    functions: &[
        function("locale.getpreferredencoding", ALL, |vm, arguments| {
            // Python 2 has not set the locale unless it is asked to.
            if !arguments.flag(arguments.bind(["do_setlocale"])?[0].or(Some(&crate::value::Value::Bool(true))))?
                && !vm.profile.has_utf8_mode
                && !vm.profile.has_code_pages
            {
                return Err(arguments.refused());
            }
            let encoding = vm.locale().preferred(vm.profile).to_owned();
            attribute(vm, &encoding)
        }),
        function("locale.getencoding", since(3, 11), |vm, arguments| {
            no_arguments(arguments).and_then(|()| attribute(vm, &vm.locale().encoding.clone()))
        }),
    ],
    attributes: &[],
};
