//! A code object's constants: equal ones are merged, and those that look like names are interned.
//!
//! Models the compiler's constant cache, and `intern_string_constants` in `Objects/codeobject.c`.

use std::collections::BTreeMap;

use super::code::CodeId;
use super::generate::Site;
use crate::heap::{Addr, Machine, Outcome};
use crate::objects::interning;
use crate::trace::Event;
use crate::trace::choices::{InternCause, ReuseCause};
use crate::value::{Owned, Value};

/// The constants that are in use, by their hashes. It holds a reference to each until compiling ends.
struct Cache {
    entries: Vec<(u64, Owned)>,
    /// Python 2 merges only within a code object. These are each entry's, and the one that is being filled.
    codes: Vec<CodeId>,
    code: CodeId,
    /// Which of them stands for each of the arena's values.
    filed: Vec<Option<usize>>,
    /// Python 2 folds after it has merged, so equal results stay apart. These are its literals.
    only: Option<Vec<Addr>>,
    /// Where folding comes late, the literals that it has used up. CPython filed them before there were any results.
    used_up: Vec<Addr>,
}

/// The constants as they stood before folding.
#[derive(Default)]
pub(super) struct Written {
    /// How many of the arena's values they are.
    pub literals: usize,
    /// Each code object's very first constant, if that is one of them.
    pub firsts: Vec<usize>,
    /// Each operand, with the result that has taken its place. Results come in order.
    pub used_up: Vec<(usize, usize)>,
}

impl Written {
    /// The code object that each of the arena's values was written in.
    fn homes(&self, sites: &[Site], values: usize) -> Vec<CodeId> {
        let mut homes = vec![CodeId::MODULE; values];
        sites.iter().for_each(|site| homes[site.index] = site.code);
        self.used_up.iter().rev().for_each(|&(operand, result)| homes[operand] = homes[result]);
        homes
    }
}

/// The constants of all the code objects that were compiled together.
#[derive(Default)]
struct Table {
    /// Each with the code object that holds it.
    constants: Vec<(CodeId, Owned)>,
    /// Where a code object has an entry of the cache, if equal constants may share that place.
    places: BTreeMap<(usize, usize), usize>,
}

impl Table {
    /// Where `code` has that entry of the cache, which is added if need be.
    fn place(&mut self, vm: &mut Machine, cache: &Cache, code: CodeId, entry: usize, is_apart: bool) -> usize {
        let next = self.constants.len();
        let place = if is_apart { next } else { *self.places.entry((code.0, entry)).or_insert(next) };
        if place == next {
            self.constants.push((code, vm.share(&cache.entries[entry].1)));
        }
        place
    }
}

/// A constant, and the code object that holds it.
type Kept = (CodeId, Owned);

/// The table of constants, and each site's place in it.
pub(super) fn keep(
    vm: &mut Machine,
    sites: &[Site],
    arena: &mut [Owned],
    written: &Written,
) -> Outcome<(Vec<Kept>, Vec<usize>)> {
    let (literals, is_peephole) = (written.literals, vm.profile.has_peephole_folding);
    let only = is_peephole.then(|| arena[..literals].iter().filter_map(|literal| literal.object()).collect());
    let (homes, filed, code) = (written.homes(sites, arena.len()), vec![None; arena.len()], CodeId::MODULE);
    let mut cache = Cache { entries: Vec::new(), codes: Vec::new(), code, filed, only, used_up: Vec::new() };
    let mut table = Table::default();
    if is_peephole {
        intern_from_the_end(vm, arena, literals)?;
    }
    if vm.profile.folds_late {
        // The first constant stays even if it was folded away, in case it is a docstring.
        for &first in &written.firsts {
            vm.spend(sites.len())?;
            let is_used = sites.iter().any(|site| site.index == first);
            let entry = vm.quietly_if(!is_used, |vm| cache.merge(vm, &arena[first]))?;
            cache.filed[first] = Some(entry);
            table.place(vm, &cache, homes[first], entry, false);
        }
        // Literals are filed before any result of folding.
        cache.file(vm, sites, &mut arena[..literals])?;
        let unfiled = arena[..literals].iter().zip(&cache.filed).filter(|(_, entry)| entry.is_none());
        cache.used_up = unfiled.filter_map(|(literal, _)| literal.object()).collect();
    }
    cache.file(vm, sites, arena)?;
    let mut places = Vec::new();
    for Site { index, code, .. } in sites {
        let entry = cache.filed[*index].unwrap_or_default();
        places.push(table.place(vm, &cache, *code, entry, is_peephole && *index >= literals));
    }
    // Python 2 keeps even the constants that folding has used up.
    for (index, value) in arena.iter().enumerate() {
        if is_peephole && cache.filed[index].is_none() {
            cache.code = homes[index];
            let entry = vm.quietly(|vm| cache.merge(vm, value))?;
            table.place(vm, &cache, homes[index], entry, index >= literals);
        }
    }
    cache.entries.into_iter().for_each(|(_, value)| vm.release(value));
    Ok((table.constants, places))
}

/// Python 2 appends each result of folding to the table, and interns the table backwards. So where a result equals a
/// literal, the one that is interned is whichever comes last, alone or in a tuple.
fn intern_from_the_end(vm: &mut Machine, arena: &[Owned], literals: usize) -> Outcome<()> {
    let objects = |values: &[Owned]| values.iter().filter_map(|value| value.object()).collect::<Vec<_>>();
    let (written, results) = (objects(&arena[..literals]), objects(&arena[literals..]));
    let mut pending: Vec<Value> = arena[literals..].iter().map(|result| **result).collect();
    while let Some(value) = pending.pop() {
        if let Value::Tuple(tuple) = value {
            pending.extend(tuple.items(vm));
        }
        let Some(object) = value.object().filter(|object| vm.is_native(*object)) else { continue };
        vm.spend(written.len() + results.len())?;
        let twin = |among: &[Addr]| among.iter().copied().find(|other| interning::equal(vm, *other, object));
        if let (Some(literal), Some(_), None) = (twin(&written), twin(&results), interning::unlike_a_name(vm, object)) {
            let last = if written.contains(&object) { literal } else { object };
            vm.quietly(|vm| {
                interning::hash(vm, last);
                interning::intern(vm, last, InternCause::Name)
            });
        }
    }
    Ok(())
}

fn is_same_constant(vm: &Machine, left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Tuple(left), Value::Tuple(right)) => {
            !vm.profile.has_peephole_folding
                && left.len(vm) == right.len(vm)
                && left.items(vm).iter().zip(right.items(vm)).all(|(left, right)| is_same_constant(vm, left, right))
        }
        _ if let Some((left, right)) = left.object().zip(right.object()) => interning::equal(vm, left, right),
        _ => left.is(right),
    }
}

impl Cache {
    /// Merges each of `arena`'s values that some site loads, and that has not been merged yet.
    fn file(&mut self, vm: &mut Machine, sites: &[Site], arena: &mut [Owned]) -> Outcome<()> {
        let before = (vm.recorder.line, vm.recorder.span);
        for site in sites {
            let Some(value) = arena.get_mut(site.index).filter(|_| self.filed[site.index].is_none()) else { continue };
            (vm.recorder.line, vm.recorder.span, self.code) = (site.line, site.span, site.code);
            let (known, entry) = (self.entries.len(), self.merge(vm, value)?);
            self.filed[site.index] = Some(entry);
            // CPython swaps a tuple's items in place, so the syntax tree holds the very tuple that the code does.
            if entry >= known && matches!(**value, Value::Tuple(_)) {
                let merged = vm.share(&self.entries[entry].1);
                vm.release(std::mem::replace(value, merged));
            }
        }
        (vm.recorder.line, vm.recorder.span) = before;
        Ok(())
    }

    /// Where the one object that stands for `value` is.
    fn merge(&mut self, vm: &mut Machine, value: &Value) -> Outcome<usize> {
        if let (Some(literals), Some(object)) = (&self.only, value.object())
            && !literals.contains(&object)
        {
            vm.spend(literals.len())?;
            if vm.is_native(object) && interning::unlike_a_name(vm, object).is_none() {
                interning::hash(vm, object);
            }
            return Ok(self.add(0, intern_if_name(vm, object)));
        }
        let hash = value.object().map_or(0, |object| {
            let hash = interning::hash(vm, object);
            vm.step(Event::Hash { block: vm.id(object) });
            hash
        });
        vm.spend(self.entries.len())?;
        let is_visible = |entry: &usize| self.only.is_none() || self.codes[*entry] == self.code;
        let is_equal =
            |entry: &usize| self.entries[*entry].0 == hash && is_same_constant(vm, &self.entries[*entry].1, value);
        if let Some(entry) = (0..self.entries.len()).filter(is_visible).find(is_equal) {
            announce_reuse(vm, value.object(), self.entries[entry].1.object(), ReuseCause::Constant);
            return Ok(entry);
        }
        let kept = match *value {
            _ if let Some(object) = value.object() => {
                vm.spend(self.used_up.len())?;
                let first = self.used_up.iter().copied().find(|literal| interning::equal(vm, *literal, object));
                if let Some(literal) = first.filter(|literal| *literal != object) {
                    interning::hash(vm, literal);
                    announce_reuse(vm, Some(object), first, ReuseCause::Constant);
                }
                intern_if_name(vm, first.unwrap_or(object))
            }
            Value::Tuple(tuple) => {
                let mut items = Vec::new();
                for item in &tuple.items(vm).to_vec() {
                    let entry = self.merge(vm, item)?;
                    items.push(vm.share(&self.entries[entry].1));
                }
                Owned::constant_tuple(vm, items)?
            }
            _ => vm.share(value),
        };
        Ok(self.add(hash, kept))
    }

    fn add(&mut self, hash: u64, value: Owned) -> usize {
        self.entries.push((hash, value));
        self.codes.push(self.code);
        self.entries.len() - 1
    }
}

fn announce_reuse(vm: &mut Machine, made: Option<Addr>, used: Option<Addr>, cause: ReuseCause) {
    if let Some((made, used)) = made.zip(used).filter(|(made, used)| made != used) {
        vm.step(Event::Reuse { block: vm.id(used), made: vm.id(made), cause });
    }
}

/// A new reference to the object, or to its interned twin.
fn intern_if_name(vm: &mut Machine, object: Addr) -> Owned {
    let kept = match interning::unlike_a_name(vm, object) {
        _ if !vm.is_native(object) => object,
        Some(_) if interning::is_interned(vm, object) => object,
        Some(ch) => {
            vm.step(Event::NotInterned { block: vm.id(object), ch });
            object
        }
        None => interning::intern(vm, object, InternCause::Name),
    };
    announce_reuse(vm, Some(object), Some(kept), ReuseCause::Interned);
    vm.share(&Value::of(vm, kept))
}
