//! The string from before PEP 393: a header, and a separate `wchar_t` buffer for the caller to fill.
//!
//! Models `_PyUnicode_New` in `Objects/unicodeobject.c`, which went away in 3.12. Python code cannot fill the buffer,
//! so `_PyUnicode_Ready`, which would read it, is left out.

use crate::heap::layout::{object, string};
use crate::heap::{Addr, Machine, Outcome, Shape};
use crate::trace::{Event, Function};

pub fn new(vm: &mut Machine, length: usize) -> Outcome<Addr> {
    vm.call(Function::LegacyNew, |vm| {
        let header = vm.malloc(Shape::LegacyStr, string::LEGACY_SIZE)?;
        vm.init_object(header, object::STR_TYPE);
        for field in [
            string::LENGTH,
            string::STATE,
            string::utf8_length(vm.profile),
            string::utf8(vm.profile),
            string::LEGACY_DATA,
        ] {
            vm.set(header, &field, 0);
        }
        vm.set_count(header, &string::WSTR_LENGTH, length);
        vm.tell_malloc(header);

        let unit = vm.profile.wide_unit;
        let buffer = vm.malloc(Shape::WideChars, length.saturating_add(1).saturating_mul(unit))?;
        vm.set(header, &string::WSTR, buffer.0);
        vm.write(buffer, &vec![0; unit]);
        vm.write(buffer + length * unit, &vec![0; unit]);
        vm.step(Event::Legacy { block: vm.id(header), buffer: vm.id(buffer), length });
        Ok(header)
    })
}
