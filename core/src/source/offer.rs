//! What to offer in place of a program that has failed because of how it was typed or pasted.

use super::bare_text::quote;
use super::repair::{Damage, repair};
use super::{Cleaned, parse};
use crate::trace::Effect;
use crate::{Reason, Refusal, Request, Trace, limits};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    /// `offer-<kind>` in the catalogues.
    pub kind: &'static str,
    pub program: String,
}

impl Offer {
    pub fn after(request: &Request, outcome: Result<&Trace, &Refusal>) -> Option<Self> {
        use Reason::*;
        if request.file.is_some() || request.program.len() > limits::PROGRAM_BYTES {
            return None;
        }
        let is_misread = |effect: &Effect| matches!(effect, Effect::Raise { class: "SyntaxError" | "NameError", .. });
        let fails_at_once = match outcome.and_then(|trace| trace.unrun.as_ref().map_or(Ok(trace), Err)) {
            Ok(trace) if !trace.effects().any(is_misread) => return None,
            Ok(trace) => trace
                .effects()
                .find(|effect| matches!(effect, Effect::Raise { .. } | Effect::Bind { .. } | Effect::Output { .. }))
                .is_some_and(is_misread),
            Err(Refusal { reason: FileLimit | FileEncoding | Version | Setting | Terminal | Locale, .. }) => {
                return None;
            }
            Err(refusal) => !matches!(refusal.reason, Arguments | Path),
        };
        let text = quote(&request.program).filter(|_| fails_at_once).map(|program| Self { kind: "text", program });
        let Some((program, damage)) = repair(&request.program, request.profile) else { return text };
        let mended = Request { program, ..request.clone() };
        let parses = || {
            parse(&mended, &Cleaned::new(&mended.program))
                .is_ok_and(|units| units.iter().all(|unit| unit.error.is_none()))
        };
        // A sentence has commas and quotation marks too.
        if text.is_some() && (damage == Damage::Punctuation || !parses()) {
            return text;
        }
        Some(Self { kind: ["punctuation", "quotes", "python2"][damage as usize], program: mended.program })
    }
}
