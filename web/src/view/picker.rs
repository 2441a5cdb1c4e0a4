//! The menus of examples and versions.

use strscope::Profile;
use yew::prelude::*;

use super::{Choice, View, options};
use crate::player::Action;
use crate::player::examples::EXAMPLES;

const OWN: &str = "own";

impl View<'_> {
    pub(super) fn versions(&self) -> Html {
        let mut choices = Profile::all().iter().map(|profile| Choice {
            value: profile.version.to_owned(),
            label: format!("CPython {}", profile.version),
            is_selected: profile == self.player.request.profile,
        });
        self.menu("version", options(&mut choices), |version| Profile::named(version).map(Action::SetVersion))
    }

    pub(super) fn examples(&self) -> Html {
        let request = &self.player.request;
        let is_example = EXAMPLES.iter().any(|example| example.is_shown_by(request));
        let draft = self.player.draft.clone().filter(|draft| *draft != request.program);
        let prompt = (!is_example).then(|| Choice {
            value: String::new(),
            label: self.text("examples-prompt"),
            is_selected: true,
        });
        let own = draft.is_some().then(|| Choice {
            value: OWN.to_owned(),
            label: self.text("examples-own"),
            is_selected: false,
        });
        let groups = EXAMPLES.chunk_by(|left, right| left.group == right.group).map(|group| {
            let mut choices = group.iter().map(|example| Choice {
                value: example.id.to_owned(),
                label: self.text(&format!("example-{}", example.id)),
                is_selected: example.is_shown_by(request),
            });
            html! { <optgroup label={self.text(&format!("examples-{}", group[0].group))}>{options(&mut choices)}</optgroup> }
        });
        let entries = html! { <>{options(&mut prompt.into_iter().chain(own))}{groups.collect::<Html>()}</> };
        self.menu("examples", entries, move |id| match id {
            OWN => draft.clone().map(Action::Edit),
            _ => EXAMPLES.iter().find(|example| example.id == id).map(Action::Choose),
        })
    }
}
