//! Story: the steps of a trace that are worth stopping at. It is a selection, never a second trace.

use crate::limits::STORY_STEPS;
use crate::{Function, Kind, Phase, Rank, Step};

/// A line longer than this loses its asides.
const COMFORTABLE: usize = 13;

pub(super) fn tell(steps: &[Step]) -> Vec<usize> {
    let mut lines = vec![Vec::new(); steps.iter().map(|step| step.line as usize + 1).max().unwrap_or(0)];
    for (index, step) in steps.iter().enumerate() {
        // The last step is always a stop, so that the story ends in the final state.
        if step.rank > Rank::Detail || index + 1 == steps.len() {
            lines[step.line as usize].push(index);
        }
    }
    let mut told = vec![false; steps.len()];
    let is_about_identity = steps.iter().any(|step| {
        matches!(step.kind, Kind::Is | Kind::Id | Kind::RefCount) || step.function() == Function::SysIntern
    });
    for mut line in lines {
        shorten(steps, &mut line, is_about_identity);
        line.into_iter().for_each(|index| told[index] = true);
    }
    (0..steps.len()).filter(|index| told[*index]).collect()
}

/// Gives up the least telling steps of one line until it is short enough.
fn shorten(steps: &[Step], line: &mut Vec<usize>, is_about_identity: bool) {
    let runs_c_code = line.iter().map(|index| &steps[*index]).any(|step| {
        let is_call = step.phase == Phase::Run && step.rank == Rank::Key && step.stack.len() > 1;
        (is_call && !matches!(step.kind, Kind::Output | Kind::ToConsole))
            || matches!(step.kind, Kind::RetryEcho | Kind::LinedUp | Kind::FoundAt | Kind::NotFound | Kind::Decomposed)
    });
    let is_literal_work = |step: &Step| match step.kind {
        Kind::Constant | Kind::Fold | Kind::Unfolded | Kind::Warn => false,
        Kind::Typed | Kind::ReEncode | Kind::Unrun => false,
        _ if step.is_reading() => false,
        Kind::Intern | Kind::NotInterned | Kind::Reuse if is_about_identity => false,
        _ => step.phase == Phase::Compile,
    };
    let mut drop_if_over = |limit: usize, unwanted: &dyn Fn(&Step, bool) -> bool| {
        if line.len() > limit {
            let mut seen = Vec::new();
            line.retain(|index| {
                let step = &steps[*index];
                let is_repeat = seen.contains(&step.kind.key());
                seen.extend((!is_repeat).then_some(step.kind.key()));
                index + 1 == steps.len() || !unwanted(step, is_repeat)
            });
        }
    };
    // When a line goes on to call something, or the program asks which object is which, literals are one step each.
    drop_if_over(0, &|step, _| (runs_c_code || is_about_identity) && is_literal_work(step));
    drop_if_over(0, &|step, _| !is_about_identity && matches!(step.kind, Kind::NotInterned));
    drop_if_over(0, &|step, is_repeat| step.rank == Rank::Aside && is_repeat);
    drop_if_over(COMFORTABLE, &|step, _| step.rank == Rank::Aside);
    drop_if_over(COMFORTABLE + 2, &|step, is_repeat| matches!(step.kind, Kind::Constant) && is_repeat);
    let is_afterword = |step: &Step| matches!(step.kind, Kind::Value | Kind::Repr | Kind::Discard);
    drop_if_over(STORY_STEPS, &|step, _| is_afterword(step));
    drop_if_over(STORY_STEPS, &|step, _| step.rank == Rank::Main && step.stack.contains(&Function::Lookup));
    drop_if_over(STORY_STEPS, &|step, is_repeat| step.rank == Rank::Main && is_repeat);
    drop_if_over(STORY_STEPS, &|step, _| step.rank == Rank::Main);
    drop_if_over(STORY_STEPS, &|step, is_repeat| is_repeat && step.stack.contains(&Function::Lookup));
    if line.len() > STORY_STEPS {
        let ending = STORY_STEPS / 4;
        line.drain(STORY_STEPS - ending..line.len() - ending);
    }
}
