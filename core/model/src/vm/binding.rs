//! Matches a call's arguments to a function's parameters. Models `initialize_locals` in `Python/ceval.c`.

use super::frame::Frame;
use super::function::Function;
use super::stack::Held;
use super::variables::Variable;
use crate::compiler::code::{Code, Local};
use crate::heap::{ExceptionClass, Machine, Outcome, Stop, error};
use crate::syntax::tree::ParameterKind::{self, *};
use crate::syntax::tree::{ComprehensionKind, Name};
use crate::value::{Owned, signatures};

/// Where one argument goes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Destination {
    Parameter(usize),
    Rest,
    RestKeywords,
}

struct Call<'a> {
    code: &'a Code,
    /// The parameters that have default values.
    optional: Vec<usize>,
    by_position: usize,
    keywords: &'a [Name],
}

pub(super) fn bind(vm: &mut Machine, frame: &mut Frame, values: Vec<Held>, keywords: &[Name]) -> Outcome<()> {
    let (code, library) = (frame.code.clone(), frame.library);
    let defaults: Vec<_> =
        frame.source.own::<Function>(vm).defaults.iter().map(|(local, value)| (*local, **value)).collect();
    let optional = defaults.iter().map(|(Local(index), _)| *index).collect();
    let call = Call { code: &code, optional, by_position: values.len() - keywords.len(), keywords };
    let plan = match call.plan(vm) {
        Ok(plan) => plan,
        Err(stop) => {
            values.into_iter().for_each(|value| value.release(vm));
            return Err(stop);
        }
    };
    let (mut rest, mut named) = (Vec::new(), Vec::new());
    for (index, (value, destination)) in values.into_iter().zip(plan).enumerate() {
        match destination {
            // A generator outlives what its caller has lent it.
            Destination::Parameter(parameter) if code.is_generator => {
                frame.variables[parameter] = Variable::Direct(Held::Owned(value.into_owned(vm)));
            }
            Destination::Parameter(parameter) => frame.variables[parameter] = Variable::Direct(value),
            Destination::Rest => rest.push(value.into_owned(vm)),
            Destination::RestKeywords => named.push((&keywords[index - call.by_position], value.into_owned(vm))),
        }
    }
    if let Some(parameter) = call.position(Rest) {
        frame.variables[parameter] = Variable::Direct(Held::Owned(Owned::tuple(vm, rest)?));
    }
    if let Some(parameter) = call.position(RestKeywords) {
        let dict = library.keyword_dict(vm)?;
        for (name, value) in named {
            let entry = vec![vm.unseen(|vm| Owned::name(vm, name))?, value];
            vm.using_all(entry, |vm, entry| library.add(vm, ComprehensionKind::Dict, &dict, entry))?;
        }
        frame.variables[parameter] = Variable::Direct(Held::Owned(dict));
    }
    for (Local(parameter), value) in defaults {
        if let Variable::Unbound = frame.variables[parameter] {
            frame.variables[parameter] = Variable::Direct(Held::Owned(vm.share(&value)));
        }
    }
    Ok(())
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

impl Call<'_> {
    fn position(&self, kind: ParameterKind) -> Option<usize> {
        self.code.parameters.iter().position(|own| *own == kind)
    }

    fn of_kinds<'k>(&'k self, kinds: &'k [ParameterKind]) -> impl Iterator<Item = usize> + 'k {
        (0..self.code.parameters.len()).filter(|index| kinds.contains(&self.code.parameters[*index]))
    }

    fn name(&self, parameter: usize) -> &str {
        &self.code.variables[parameter].name
    }

    fn positional(&self) -> usize {
        self.of_kinds(&[PositionalOnly, Ordinary]).count()
    }

    fn required(&self) -> usize {
        (0..self.positional()).filter(|index| !self.optional.contains(index)).count()
    }

    fn complain(&self, vm: &Machine, complaint: &str) -> Box<Stop> {
        let name = if vm.profile.qualifies_function_names { &self.code.path } else { &self.code.name };
        error(ExceptionClass::TypeError, &format!("{name}() {complaint}"))
    }

    fn plan(&self, vm: &Machine) -> Outcome<Vec<Destination>> {
        let (positional, is_old) = (self.positional(), vm.profile.counts_arguments_only);
        let has_too_many = self.by_position > positional && self.position(Rest).is_none();
        let given = self.by_position + self.keywords.len();
        if is_old && given > 0 && self.code.parameters.is_empty() {
            return Err(self.complain(vm, &format!("takes no arguments ({given} given)")));
        } else if is_old && has_too_many {
            return Err(self.wrong_count(
                vm,
                if self.optional.is_empty() { "exactly" } else { "at most" },
                positional,
                given,
            ));
        }
        let by_place = |index| if index < positional { Destination::Parameter(index) } else { Destination::Rest };
        let mut plan: Vec<_> = (0..self.by_position).map(by_place).collect();
        for keyword in self.keywords {
            plan.push(match self.of_kinds(&[Ordinary, KeywordOnly]).find(|index| self.name(*index) == &**keyword) {
                Some(parameter) if plan.contains(&Destination::Parameter(parameter)) => {
                    let noun = if is_old { "keyword argument" } else { "argument" };
                    return Err(self.complain(vm, &format!("got multiple values for {noun} '{keyword}'")));
                }
                Some(parameter) => Destination::Parameter(parameter),
                None if self.position(RestKeywords).is_some() => Destination::RestKeywords,
                None => return Err(self.unexpected(vm, keyword)),
            });
        }
        let is_given = |index: &usize| plan.contains(&Destination::Parameter(*index));
        if has_too_many {
            return Err(self.too_many(vm, self.of_kinds(&[KeywordOnly]).filter(is_given).count()));
        }
        for (kinds, adjective) in [(&[PositionalOnly, Ordinary][..], "positional"), (&[KeywordOnly], "keyword-only")] {
            let missing: Vec<_> =
                self.of_kinds(kinds).filter(|index| !is_given(index) && !self.optional.contains(index)).collect();
            if !missing.is_empty() && is_old {
                let is_exact = self.optional.is_empty() && self.position(Rest).is_none();
                let bound = if is_exact { "exactly" } else { "at least" };
                return Err(self.wrong_count(vm, bound, self.required(), (0..positional).filter(is_given).count()));
            } else if !missing.is_empty() {
                return Err(self.missing(vm, adjective, &missing));
            }
        }
        Ok(plan)
    }

    fn wrong_count(&self, vm: &Machine, bound: &str, wanted: usize, given: usize) -> Box<Stop> {
        self.complain(vm, &format!("takes {bound} {wanted} argument{} ({given} given)", plural(wanted)))
    }

    fn unexpected(&self, vm: &Machine, keyword: &str) -> Box<Stop> {
        let names = |kinds| self.of_kinds(kinds).map(|index| self.name(index));
        let misnamed: Vec<_> =
            names(&[PositionalOnly]).filter(|name| self.keywords.iter().any(|own| **own == **name)).collect();
        let closest = signatures::nearest(keyword, &names(&[Ordinary, KeywordOnly]).collect::<Vec<_>>())
            .filter(|_| vm.profile.suggests_keywords);
        let complaint = match closest {
            _ if !misnamed.is_empty() => {
                format!("got some positional-only arguments passed as keyword arguments: '{}'", misnamed.join(", "))
            }
            Some(meant) => format!("got an unexpected keyword argument '{keyword}'. Did you mean '{meant}'?"),
            None => format!("got an unexpected keyword argument '{keyword}'"),
        };
        self.complain(vm, &complaint)
    }

    fn too_many(&self, vm: &Machine, by_keyword: usize) -> Box<Stop> {
        let (least, most, given) = (self.required(), self.positional(), self.by_position);
        let wanted = match least < most {
            true => format!("from {least} to {most} positional arguments"),
            false => format!("{most} positional argument{}", plural(most)),
        };
        let given = match by_keyword {
            0 => format!("{given} {}", if given == 1 { "was" } else { "were" }),
            _ => format!(
                "{given} positional argument{} (and {by_keyword} keyword-only argument{}) were",
                plural(given),
                plural(by_keyword)
            ),
        };
        self.complain(vm, &format!("takes {wanted} but {given} given"))
    }

    fn missing(&self, vm: &Machine, adjective: &str, parameters: &[usize]) -> Box<Stop> {
        let names: Vec<_> = parameters.iter().map(|index| format!("'{}'", self.name(*index))).collect();
        let list = match &names[..] {
            [first @ .., last] if first.len() > 1 => format!("{}, and {last}", first.join(", ")),
            _ => names.join(" and "),
        };
        let count = names.len();
        self.complain(vm, &format!("missing {count} required {adjective} argument{}: {list}", plural(count)))
    }
}
