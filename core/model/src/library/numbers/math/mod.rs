//! The `math` module. Models `Modules/mathmodule.c`.
//!
//! Nothing here calls the host's own C library, so that a result is the same in a browser as anywhere else.

mod counting;
mod fixed;
mod libm;
mod power;
mod real;

use std::f64::consts::{E, PI, TAU};

pub(super) use power::pow;
use real::{Domain, binary, finely, plainly, test};

use crate::target::{ALL, PYTHON2, PYTHON3};
use crate::value::table::{Row, function};
use crate::value::{Module, Owned};

pub(in crate::library) static MATH: Module = Module {
    name: "math",
    functions: &[
        function("math.floor", PYTHON3, |vm, arguments| real::to_whole(vm, arguments, "__floor__", f64::floor)),
        function("math.ceil", PYTHON3, |vm, arguments| real::to_whole(vm, arguments, "__ceil__", f64::ceil)),
        function("math.floor", PYTHON2, |vm, arguments| plainly(vm, arguments, Domain::Any, f64::floor)),
        function("math.ceil", PYTHON2, |vm, arguments| plainly(vm, arguments, Domain::Any, f64::ceil)),
        function("math.trunc", ALL, real::trunc),
        function("math.fabs", ALL, |vm, arguments| plainly(vm, arguments, Domain::Any, f64::abs)),
        function("math.sqrt", ALL, |vm, arguments| plainly(vm, arguments, Domain::NotNegative, f64::sqrt)),
        function("math.exp", ALL, |vm, arguments| plainly(vm, arguments, Domain::Any, |x| power::exp(x, 0.0))),
        function("math.degrees", ALL, real::degrees),
        function("math.radians", ALL, |vm, arguments| plainly(vm, arguments, Domain::Any, |x| x * (PI / 180.0))),
        function("math.log", ALL, real::log),
        function("math.log2", PYTHON3, |vm, arguments| real::log_in(vm, arguments, libm::log2)),
        function("math.log10", ALL, |vm, arguments| real::log_in(vm, arguments, libm::log10)),
        function("math.sin", ALL, |vm, arguments| finely(vm, arguments, Domain::Finite, libm::sin)),
        function("math.cos", ALL, |vm, arguments| finely(vm, arguments, Domain::Finite, libm::cos)),
        function("math.tan", ALL, |vm, arguments| finely(vm, arguments, Domain::Finite, libm::tan)),
        function("math.asin", ALL, |vm, arguments| finely(vm, arguments, Domain::Unit, libm::asin)),
        function("math.acos", ALL, |vm, arguments| finely(vm, arguments, Domain::Unit, libm::acos)),
        function("math.atan", ALL, |vm, arguments| finely(vm, arguments, Domain::Any, libm::atan)),
        function("math.atan2", ALL, real::atan2),
        function("math.hypot", ALL, real::hypot),
        function("math.pow", ALL, real::pow),
        function("math.fmod", ALL, |vm, arguments| binary(vm, arguments, |x, y| x % y)),
        function("math.copysign", ALL, real::copysign),
        function("math.modf", ALL, real::modf),
        function("math.frexp", ALL, real::frexp),
        function("math.ldexp", ALL, real::ldexp),
        function("math.fsum", ALL, real::fsum),
        function("math.isnan", ALL, |vm, arguments| test(vm, arguments, f64::is_nan)),
        function("math.isinf", ALL, |vm, arguments| test(vm, arguments, f64::is_infinite)),
        function("math.isfinite", PYTHON3, |vm, arguments| test(vm, arguments, f64::is_finite)),
        function("math.isclose", PYTHON3, real::is_close),
        function("math.factorial", ALL, counting::factorial),
        function("math.comb", PYTHON3, |vm, arguments| counting::choose(vm, arguments, false)),
        function("math.perm", PYTHON3, |vm, arguments| counting::choose(vm, arguments, true)),
        function("math.gcd", PYTHON3, |vm, arguments| counting::fold(vm, arguments, 0, num_integer::Integer::gcd)),
        function("math.lcm", PYTHON3, |vm, arguments| counting::fold(vm, arguments, 1, num_integer::Integer::lcm)),
        function("math.isqrt", PYTHON3, counting::root),
        function("math.prod", PYTHON3, counting::multiply_all),
    ],
    attributes: &[
        Row::new("pi", ALL, |_| Ok(Owned::float(PI))),
        Row::new("e", ALL, |_| Ok(Owned::float(E))),
        Row::new("tau", PYTHON3, |_| Ok(Owned::float(TAU))),
        Row::new("inf", PYTHON3, |_| Ok(Owned::float(f64::INFINITY))),
        Row::new("nan", PYTHON3, |_| Ok(Owned::float(f64::NAN))),
    ],
};
