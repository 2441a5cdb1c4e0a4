//! `sum`.
//!
//! Adding 0.1 ten times gives 0.9999999999999999. From 3.12, `sum` also adds up what each rounding has lost, and gives
//! 1.0. It does so only for a stretch of floats that follows plain integers, and once out of that it never goes back.

use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::library::containers::unordered;
use crate::library::{numbers, operators, protocol};
use crate::syntax::tree::Operator;
use crate::value::{Arguments, Owned, Value};

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Integers,
    Floats { lost: f64 },
    Anything,
}

impl Stage {
    fn starting_at(vm: &Machine, total: &Value) -> Self {
        match total {
            Value::Int(_) if vm.profile.containers.compensates_sum => Self::Integers,
            Value::Float(_) if vm.profile.containers.compensates_sum => Self::Floats { lost: 0.0 },
            _ => Self::Anything,
        }
    }

    /// Gives the total back what it has lost.
    fn settle(self, total: &mut Owned) {
        if let (Self::Floats { lost }, Value::Float(sum)) = (self, **total)
            && lost != 0.0
            && lost.is_finite()
        {
            *total = Owned::float(sum + lost);
        }
    }
}

pub(super) fn sum(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let is_named_wrongly =
        arguments.positional().is_empty() || (vm.profile.str_is_bytes && !arguments.keywords.is_empty());
    let ([Some(iterable), start], false) = (arguments.bind(["", "start"])?, is_named_wrongly) else {
        return Err(arguments.refused());
    };
    let start = start.unwrap_or(&Value::Int(0));
    let complaint = match start {
        _ if !protocol::is_iterable(vm, iterable) => None,
        Value::Bytes(_) if !vm.profile.str_is_bytes => Some("bytes [use b"),
        Value::Str(_) | Value::Bytes(_) => Some("strings [use "),
        _ => (start.class() == "bytearray" && !vm.profile.str_is_bytes).then_some("bytearray [use b"),
    };
    if let Some(complaint) = complaint {
        return Err(error(ExceptionClass::TypeError, &format!("sum() can't sum {complaint}''.join(seq) instead]")));
    }
    let items = unordered::in_any_order(
        vm,
        iterable,
        if numbers::is_integer(start) { numbers::is_integer } else { |_| false },
    )?;
    let (mut stage, mut total) = (Stage::starting_at(vm, start), vm.share(start));
    let outcome = vm.using(items, |vm, items| {
        protocol::each(vm, items, &mut |vm, item| vm.using(item, |vm, item| add(vm, &mut stage, &mut total, item)))
    });
    stage.settle(&mut total);
    vm.filling(total, |_, _| outcome)
}

fn add(vm: &mut Machine, stage: &mut Stage, total: &mut Owned, item: &Value) -> Outcome<()> {
    let is_compensated =
        matches!(item, Value::Float(_)) || (numbers::is_integer(item) && vm.profile.containers.compensates_integers);
    match (*stage, **total) {
        (Stage::Floats { lost }, Value::Float(sum)) if is_compensated => {
            let Value::Float(term) = *operators::apply(vm, Operator::Add, &[Value::Float(-0.0), *item])? else {
                return Err(operators::unsupported(Operator::Add));
            };
            let (larger, smaller) = if sum.abs() >= term.abs() { (sum, term) } else { (term, sum) };
            (*stage, *total) =
                (Stage::Floats { lost: lost + ((larger - (sum + term)) + smaller) }, Owned::float(sum + term));
            return Ok(());
        }
        (Stage::Floats { .. }, _) if item.int().is_none() => std::mem::replace(stage, Stage::Anything).settle(total),
        _ => {}
    }
    let sum = operators::apply(vm, Operator::Add, &[**total, *item])?;
    if *stage == Stage::Integers && !(item.int().is_some() && matches!(*sum, Value::Int(_))) {
        *stage = if let Value::Float(_) = *sum { Stage::Floats { lost: 0.0 } } else { Stage::Anything };
    }
    vm.release(std::mem::replace(total, sum));
    Ok(())
}
