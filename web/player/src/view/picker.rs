//! The menus of programs and versions.

use strscope_trace::Release;
use yew::prelude::*;

use super::{Choice, View, options};
use crate::player::Action;
use crate::player::examples::EXAMPLES;

const OWN: &str = "own";

/// The user's other programs, which the page keeps.
pub struct OwnPrograms {
    pub titles: Vec<String>,
    /// The first is the one to go back to from an example or a link.
    pub leads_back: bool,
    /// Takes an index.
    pub choose: Callback<usize>,
}

fn own_id(index: usize) -> String {
    if index == 0 { OWN.to_owned() } else { format!("{OWN}-{index}") }
}

impl View<'_> {
    pub(super) fn versions(&self) -> Html {
        let mut choices = Release::all().map(|release| Choice {
            value: release.version().to_owned(),
            label: format!("CPython {}", release.version()),
            is_selected: release == self.player.request.target.release,
        });
        self.menu("version", options(&mut choices), |version| Release::named(version).map(Action::SetVersion))
    }

    pub(super) fn examples(&self) -> Html {
        if !self.language.lines().is_installed() {
            return self.menu("examples", Html::default(), |_| None);
        }
        let request = &self.player.request;
        let is_example = EXAMPLES.iter().any(|example| example.is_shown_by(request));
        let prompt = (!is_example).then(|| Choice {
            value: String::new(),
            label: self.text("examples-prompt"),
            is_selected: true,
        });
        let groups = EXAMPLES.chunk_by(|left, right| left.group == right.group).map(|group| {
            let mut choices = group.iter().map(|example| Choice {
                value: example.id.to_owned(),
                label: self.text(&format!("example-{}", example.id)),
                is_selected: example.is_shown_by(request),
            });
            html! { <optgroup label={self.text(&format!("examples-{}", group[0].group))}>{options(&mut choices)}</optgroup> }
        });
        let entries = html! { <>{options(&mut prompt.into_iter())}{self.own_entries()}{groups.collect::<Html>()}</> };
        let own = self.own_programs.map(|own| (own.titles.len(), own.choose.clone()));
        self.menu("examples", entries, move |id| {
            if let Some((count, choose)) = &own {
                (0..*count).filter(|index| own_id(*index) == id).for_each(|index| choose.emit(index));
            }
            EXAMPLES.iter().find(|example| example.id == id).map(Action::Choose)
        })
    }

    fn own_entries(&self) -> Option<Html> {
        let OwnPrograms { titles, leads_back, .. } = self.own_programs.filter(|own| !own.titles.is_empty())?;
        let mut choices = titles.iter().enumerate().map(|(index, title)| Choice {
            value: own_id(index),
            label: if index == 0 && *leads_back { self.text("examples-own") } else { title.clone() },
            is_selected: false,
        });
        // A new element for each program, since a browser would go on showing the entry that was picked.
        let key = self.player.work.number;
        Some(html! { <><optgroup {key} label={self.text("examples-mine")}>{options(&mut choices)}</optgroup></> })
    }
}
