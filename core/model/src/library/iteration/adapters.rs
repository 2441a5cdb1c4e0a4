//! The iterators that draw on others: `enumerate`, `zip`, `map`, `filter`, and `iter` with a sentinel.

use super::{iterator, recycled};
use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::library::containers::{announced, exactly, keywords};
use crate::library::{numbers, operators, protocol};
use crate::syntax::tree::Operator;
use crate::value::{Arguments, Object, Owned, Type, Value};

pub(super) static ENUMERATE: Type =
    Type { new: Some(announced!("enumerate", enumerate)), ..iterator("enumerate", next_numbered) };
pub(super) static ZIP: Type = Type { new: Some(announced!("zip", zip)), ..iterator("zip", next_zipped) };
pub(super) static MAP: Type = Type { new: Some(announced!("map", map)), ..iterator("map", next_mapped) };
pub(super) static FILTER: Type = Type { new: Some(announced!("filter", filter)), ..iterator("filter", next_kept) };
static UNTIL: [Type; 2] = [iterator("callable_iterator", next_called), iterator("callable-iterator", next_called)];

struct Adapter {
    /// The iterators that it draws on, or the sentinel until that has come.
    sources: Vec<Owned>,
    /// The function that it calls, or the tuple in which it hands out its items.
    tool: Owned,
    /// The number that `enumerate` gives next.
    count: Owned,
    /// The sources must all end together.
    is_strict: bool,
}

impl Object for Adapter {
    fn release(self: Box<Self>, vm: &mut Machine) {
        self.sources.into_iter().chain([self.tool, self.count]).for_each(|held| vm.release(held));
    }
}

fn iterators(vm: &mut Machine, iterables: &[Value]) -> Outcome<Vec<Owned>> {
    vm.gather(|vm, all| iterables.iter().try_for_each(|one| protocol::iterate(vm, one).map(|one| all.push(one))))
}

fn blank_tuple(vm: &mut Machine, len: usize) -> Outcome<Owned> {
    Owned::tuple(vm, (0..len).map(|_| Owned::NONE).collect())
}

fn is_strict(vm: &mut Machine, arguments: &Arguments, may_be: bool) -> Outcome<bool> {
    match keywords(arguments, ["strict"])? {
        [None] => Ok(false),
        [Some(flag)] if may_be => protocol::truth(vm, flag),
        _ => Err(arguments.refused()),
    }
}

fn enumerate(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let name = if vm.profile.str_is_bytes { "sequence" } else { "iterable" };
    let [Some(iterable), start] = arguments.bind([name, "start"])? else { return Err(arguments.refused()) };
    let start = match start {
        Some(start @ Value::Object(..)) if numbers::is_integer(start) && numbers::small(vm, start).is_none() => *start,
        _ => Value::Int(start.map_or(Ok(0), |start| arguments.size(vm, 1, start))?),
    };
    let (sources, tool, count) = (iterators(vm, &[*iterable])?, blank_tuple(vm, 2)?, vm.share(&start));
    vm.create(&ENUMERATE, Adapter { sources, tool, count, is_strict: false })
}

fn zip(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let is_strict = is_strict(vm, arguments, vm.profile.containers.zips_strictly)?;
    let sources = iterators(vm, arguments.positional())?;
    let tool = blank_tuple(vm, sources.len())?;
    vm.create(&ZIP, Adapter { sources, tool, count: Owned::NONE, is_strict })
}

fn map(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let is_strict = is_strict(vm, arguments, vm.profile.containers.maps_strictly)?;
    let [function, _, ..] = arguments.positional() else {
        return Err(error(ExceptionClass::TypeError, "map() must have at least two arguments."));
    };
    let (sources, tool) = (iterators(vm, &arguments.positional()[1..])?, vm.share(function));
    vm.create(&MAP, Adapter { sources, tool, count: Owned::NONE, is_strict })
}

fn filter(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [function, iterable] = exactly(arguments)?;
    let (sources, tool) = (iterators(vm, &[*iterable])?, vm.share(function));
    vm.create(&FILTER, Adapter { sources, tool, count: Owned::NONE, is_strict: false })
}

pub(super) fn until(vm: &mut Machine, function: &Value, sentinel: &Value) -> Outcome<Owned> {
    if !protocol::is_callable(vm, function) {
        return Err(error(ExceptionClass::TypeError, "iter(v, w): v must be callable"));
    }
    let (sources, tool) = (vec![vm.share(sentinel)], vm.share(function));
    let class = &UNTIL[usize::from(vm.profile.str_is_bytes)];
    vm.create(class, Adapter { sources, tool, count: Owned::NONE, is_strict: false })
}

fn tool(vm: &Machine, adapter: &Value) -> Value {
    *adapter.own::<Adapter>(vm).tool
}

fn draw(vm: &mut Machine, adapter: &Value, source: usize) -> Outcome<Option<Owned>> {
    let source = *adapter.own::<Adapter>(vm).sources[source];
    protocol::next(vm, &source)
}

/// An item from each iterator, up to the first that has ended.
pub(super) fn one_from_each(vm: &mut Machine, iterators: &[Value]) -> Outcome<Vec<Owned>> {
    vm.gather(|vm, items| {
        while let Some(iterator) = iterators.get(items.len())
            && let Some(item) = protocol::next(vm, iterator)?
        {
            items.push(item);
        }
        Ok(())
    })
}

/// An item from each source, or `None` once one has ended.
fn draw_all(vm: &mut Machine, adapter: &Value) -> Outcome<Option<Vec<Owned>>> {
    let own = adapter.own::<Adapter>(vm);
    let (iterators, is_strict): (Vec<Value>, _) = (own.sources.iter().map(|source| **source).collect(), own.is_strict);
    let (items, sources) = (one_from_each(vm, &iterators)?, iterators.len());
    let drawn = items.len();
    if drawn == sources && drawn > 0 {
        return Ok(Some(items));
    }
    vm.release_all(items);
    let uneven = |source: usize, length: &str| {
        let others = if source == 1 { "argument 1".to_owned() } else { format!("arguments 1-{source}") };
        let message = format!("{}() argument {} is {length} than {others}", adapter.class(), source + 1);
        Err(error(ExceptionClass::ValueError, &message))
    };
    if is_strict && drawn > 0 {
        return uneven(drawn, "shorter");
    }
    for source in (1..sources).filter(|_| is_strict) {
        if let Some(extra) = draw(vm, adapter, source)? {
            vm.release(extra);
            return uneven(source, "longer");
        }
    }
    Ok(None)
}

fn next_numbered(vm: &mut Machine, adapter: &Value) -> Outcome<Option<Owned>> {
    let Some(item) = draw(vm, adapter, 0)? else { return Ok(None) };
    let count = *adapter.own::<Adapter>(vm).count;
    let following = operators::apply(vm, Operator::Add, &[count, Value::Int(1)])?;
    let count = std::mem::replace(&mut adapter.own_mut::<Adapter>(vm).count, following);
    recycled(vm, &tool(vm, adapter), vec![count, item]).map(Some)
}

fn next_zipped(vm: &mut Machine, adapter: &Value) -> Outcome<Option<Owned>> {
    draw_all(vm, adapter)?.map(|items| recycled(vm, &tool(vm, adapter), items)).transpose()
}

/// Here and below, a `StopIteration` from the function looks like the iterator's own end.
fn next_mapped(vm: &mut Machine, adapter: &Value) -> Outcome<Option<Owned>> {
    let Some(items) = draw_all(vm, adapter)? else { return Ok(None) };
    let result = vm.using_all(items, |vm, items| protocol::call(vm, &tool(vm, adapter), items));
    vm.catching(ExceptionClass::StopIteration, result)
}

fn next_kept(vm: &mut Machine, adapter: &Value) -> Outcome<Option<Owned>> {
    while let Some(item) = draw(vm, adapter, 0)? {
        let kept = sift(vm, &tool(vm, adapter), item);
        match vm.catching(ExceptionClass::StopIteration, kept)? {
            Some(None) => {}
            kept => return Ok(kept.flatten()),
        }
    }
    Ok(None)
}

/// The item, if `filter` keeps it.
pub(super) fn sift(vm: &mut Machine, function: &Value, item: Owned) -> Outcome<Option<Owned>> {
    let is_kept = match function {
        Value::None => protocol::truth(vm, &item),
        _ => protocol::call(vm, function, &[*item]).and_then(|answer| vm.using(answer, protocol::truth)),
    };
    if let Ok(true) = is_kept {
        return Ok(Some(item));
    }
    vm.release(item);
    is_kept.map(|_| None)
}

fn next_called(vm: &mut Machine, adapter: &Value) -> Outcome<Option<Owned>> {
    let Some(sentinel) = adapter.own::<Adapter>(vm).sources.first().map(|sentinel| **sentinel) else { return Ok(None) };
    let held = vm.share_all(&[tool(vm, adapter), sentinel]);
    let item = vm.using_all(held, |vm, held| {
        let result = protocol::call(vm, &held[0], &[]);
        let Some(item) = vm.catching(ExceptionClass::StopIteration, result)? else { return Ok(None) };
        vm.using(item, |vm, item| protocol::equal(vm, &sentinel, item).map(|is_end| (!is_end).then(|| vm.share(item))))
    })?;
    if item.is_none() {
        let own = adapter.own_mut::<Adapter>(vm);
        let held = [own.sources.pop(), Some(std::mem::replace(&mut own.tool, Owned::NONE))];
        vm.release_all(held.into_iter().flatten());
    }
    Ok(item)
}
