//! Calls that must change nothing, since the order in which CPython would make them is unknown.

use crate::Reason;
use crate::compiler::code::{Code, Place, Role};
use crate::compiler::op::Op;
use crate::heap::{Machine, Outcome, refusal};

#[derive(Default)]
struct IsRestrained(bool);

impl Machine {
    /// Runs `work`, in which whatever could have an effect is refused.
    pub(crate) fn restrained<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.state_mut::<IsRestrained>().0, true);
        let outcome = work(self);
        self.state_mut::<IsRestrained>().0 = before;
        outcome
    }

    /// Comes before what may have an effect.
    pub(crate) fn allow(&self, is_harmless: impl FnOnce(&Self) -> bool) -> Outcome<()> {
        if self.state::<IsRestrained>().0 && !is_harmless(self) {
            Err(refusal(Reason::Unordered, "set"))
        } else {
            Ok(())
        }
    }
}

/// Whether its own instructions change nothing outside its frame. What it calls is checked when that is called.
pub(super) fn only_reads(code: &Code) -> bool {
    use Op::*;
    code.instructions.iter().all(|instruction| match instruction.op {
        Statement { .. } | Line(_) | Constant(_) | Int(_) | Float(_) | Bool(_) | None => true,
        Tuple(_) | List(_) | Format { .. } | Pieces(_) | Pop | Copy(_) | Bury(_) | Unpack { .. } | Discard => true,
        Load(_) | Attribute(_) | Operate(_) | Truth | Call { .. } | Return => true,
        Jump(_) | JumpUnless { .. } | JumpKeeping { .. } => true,
        Store(Place::Local(local)) => !matches!(code.variables[local.0].role, Role::Free(_)),
        _ => false,
    })
}
