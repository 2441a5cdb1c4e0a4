//! The parts of the library that only Python 2 has.

pub(super) mod builtins;
pub(super) mod printing;
