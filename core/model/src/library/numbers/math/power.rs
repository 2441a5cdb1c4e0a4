//! `pow` and `exp`, rounded as glibc rounds them.
//!
//! About one result in a thousand is not the nearest float, and `n ** 0.5` is too common to refuse wherever that may
//! be. So this takes the same steps: the method and coefficients of Arm's Optimized Routines (MIT licence), which glibc
//! has used since 2.28, as compiled for a processor with fused multiply-add. The tables are worked out on first use.

use std::f64::consts::LOG2_E;
use std::sync::OnceLock;

use super::fixed;

/// Each table has this many rows for a factor of two.
const ROWS: usize = 128;
/// The logarithm's table covers the factor of two from here, which is about 0.706.
const FIRST_ROW: u64 = 0x3FE6_9555 << 32;
const ROW_SHIFT: u32 = 45;

/// The polynomials for `log(1 + r) - r` and `exp(r) - 1 - r`.
const LOG_TERMS: [f64; 7] = [
    -0.5,
    -0.6666666666666679,
    0.5000000000000007,
    0.7999999995323976,
    -0.6666666663487739,
    -1.142909628459501,
    1.0000415263675542,
];
const EXP_TERMS: [f64; 4] = [0.49999999999996786, 0.16666666666665886, 0.0416666808410674, 0.008333335853059549];
/// `log(2)` and `log(2) / ROWS`, each as a short head, whose multiples are exact, and a tail.
const LN_2: [f64; 2] = [0.6931471805598903, 5.497923018708371e-14];
const LN_STEP: [f64; 2] = [0.005415212348111709, 1.2864023111638346e-14];

/// A short number near `1 / x` for any `x` in the row, and minus its logarithm as a head and a tail.
fn log_row(row: usize) -> [f64; 3] {
    static TABLE: [OnceLock<[f64; 3]>; ROWS] = [const { OnceLock::new() }; _];
    *TABLE[row].get_or_init(|| {
        let [low, high] = [row, row + 1].map(|row| f64::from_bits(FIRST_ROW + ((row as u64) << ROW_SHIFT)));
        let grain = if high < 1.0 { ROWS } else { 2 * ROWS } as f64;
        let inverse = if low < 1.0 && high > 0.995 { 1.0 } else { (2.0 * grain / (low + high)).round() / grain };
        let (log, unit) = (-fixed::ln(inverse), (1u64 << 43) as f64);
        let head = (fixed::to_float(&log) * unit).round() / unit;
        [inverse, head, fixed::to_float(&(log - fixed::of(head)))]
    })
}

/// `2 ** (row / ROWS)`, and the share of it that rounding has lost.
fn exp_row(row: usize) -> [f64; 2] {
    static TABLE: [OnceLock<[f64; 2]>; ROWS] = [const { OnceLock::new() }; _];
    *TABLE[row].get_or_init(|| {
        let power = fixed::exp(&(&*fixed::LN_2 * row / ROWS));
        let head = fixed::to_float(&power);
        [head, fixed::to_float(&(fixed::over(&power, &fixed::of(head)) - fixed::one()))]
    })
}

/// `log(x)` as a head and a tail.
fn log(x: f64) -> (f64, f64) {
    let bits = if x.is_normal() { x.to_bits() as i64 } else { (x / f64::EPSILON).to_bits() as i64 - (52 << 52) };
    let offset = bits - FIRST_ROW as i64;
    let (twos, reduced) = ((offset >> 52) as f64, f64::from_bits((bits - (offset >> 52 << 52)) as u64));
    let [inverse, row_head, row_tail] = log_row((offset >> ROW_SHIFT).rem_euclid(ROWS as i64) as usize);
    let (r, [a0, a1, a2, a3, a4, a5, a6]) = (reduced.mul_add(inverse, -1.0), LOG_TERMS);

    let coarse = twos.mul_add(LN_2[0], row_head);
    let (linear, square) = (coarse + r, r * (a0 * r));
    let head = linear + square;
    let lost = twos.mul_add(LN_2[1], row_tail) + (coarse - linear + r);
    let lost = lost + (a0 * r).mul_add(r, -square) + (linear - head + square);
    let higher = square.mul_add(square.mul_add(r.mul_add(a6, a5), r.mul_add(a4, a3)), r.mul_add(a2, a1));
    let tail = (r * square).mul_add(higher, lost);
    (head + tail, head - (head + tail) + tail)
}

/// `exp(head + tail)`
pub(super) fn exp(head: f64, tail: f64) -> f64 {
    // Adding this rounds a number to a whole one.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    if head.is_nan() || head.abs() >= 1024.0 {
        return if head < 0.0 { 0.0 } else { head * f64::INFINITY };
    }
    let steps = head.mul_add(LOG2_E * ROWS as f64, ROUNDER) - ROUNDER;
    let r = steps.mul_add(-LN_STEP[1], steps.mul_add(-LN_STEP[0], head)) + tail;
    let (twos, row) = ((steps as i64).div_euclid(ROWS as i64), (steps as i64).rem_euclid(ROWS as i64));
    let ([power, lost], [c2, c3, c4, c5], square) = (exp_row(row as usize), EXP_TERMS, r * r);
    let excess = (square * square).mul_add(r.mul_add(c5, c4), square.mul_add(r.mul_add(c3, c2), lost + r));
    let shifted = |value: f64, twos: i64| f64::from_bits(value.to_bits().wrapping_add_signed(twos << 52));

    // Near either end of the floats, the work is done in the middle and moved out afterwards.
    let moved = match head {
        512.0.. => 1009,
        ..=-512.0 => -1022,
        _ => 0,
    };
    let scale = shifted(power, twos - moved);
    if moved >= 0 {
        return scale.mul_add(excess, scale) * shifted(1.0, moved);
    }
    let mut sum = scale + scale * excess;
    if sum < 1.0 {
        // A subnormal result must be rounded only once, at the place where adding one rounds it.
        let raised = 1.0 + sum;
        sum = (raised + (1.0 - raised + sum + (scale - sum + scale * excess))) - 1.0;
    }
    sum * shifted(1.0, moved)
}

/// C's `pow`.
pub(in crate::library::numbers) fn pow(base: f64, power: f64) -> f64 {
    let size = base.abs();
    let result = if power == 0.0 || base == 1.0 || (size == 1.0 && power.is_infinite()) {
        1.0
    } else if base.is_nan() || power.is_nan() {
        f64::NAN
    } else if size == 0.0 || size.is_infinite() || power.is_infinite() {
        if (size > 1.0) == (power > 0.0) { f64::INFINITY } else { 0.0 }
    } else if base < 0.0 && power.fract() != 0.0 {
        f64::NAN
    } else {
        let (head, tail) = log(size);
        exp(power * head, power.mul_add(tail, power.mul_add(head, -(power * head))))
    };
    if (power % 2.0).abs() == 1.0 { result.copysign(base) } else { result }
}
