//! A script's file: opening one, and the three encodings that are so easily confused.

use strscope_trace::Argument;
use strscope_trace::Mode;
use strscope_trace::exchange::{Change, Guess};
use strscope_trace::file::{LineEnd, Saved};
use strscope_trace::narration::legible;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Choice, View, options, with_chosen};
use crate::player::Action;
use crate::upload;

/// Any other modelled encoding can be named in a link, or in the cookie itself.
const SAVED: &str = "utf-8 gbk big5 shift_jis cp949 cp1252 cp1251 latin-1 ascii utf-16-le";
const DECLARED: &str = " utf-8 gbk big5 shift_jis cp949 cp1252 cp1251 latin-1 ascii";

fn save_as(saved: Saved) -> Action {
    Action::ChangeFile(vec![Change::SaveAs(saved)])
}

impl View<'_> {
    pub(super) fn file_settings(&self) -> Html {
        let opener = self.pane("examples", |view| view.file_opener("file-open", true));
        html! { <div class="settings">{self.computer_menus()}{self.script_settings()}{self.folder()}{opener}</div> }
    }

    fn script_settings(&self) -> Option<Html> {
        let request = &self.player.request;
        if request.mode != Mode::Script || !self.has_further_words() {
            return None;
        }
        let is_unknown = request.saved.encoding.is_none();
        let hints = [
            (is_unknown && self.player.notes.conversion.is_none(), "file-unknown"),
            (!is_unknown && request.has_stray_bytes() && self.player.notes.conversion.is_none(), "file-misfit"),
            (request.is_file_cut(), "file-cut"),
        ];
        let hints = hints.iter().filter(|hint| hint.0).map(|(_, key)| html! { <p class="hint">{self.rich(key)}</p> });
        Some(html! {
            <>
                {self.setting("saved", html! { <>{self.saved_menu()}{self.saved_extras()}</> })}
                {hints.collect::<Html>()}
                {self.conversion()}
                {self.setting("declared", self.declared_menu())}
                {self.setting("terminal", self.terminal_menu())}
            </>
        })
    }

    pub(super) fn setting(&self, id: &'static str, controls: Html) -> Html {
        html! {
            <div class="setting">
                <label for={id}>
                    {self.text(&format!("setting-{id}"))}<small>{self.text(&format!("setting-{id}.why"))}</small>
                </label>
                {controls}
            </div>
        }
    }

    fn saved_menu(&self) -> Html {
        let (request, saved) = (&self.player.request, self.player.request.saved.clone());
        let chosen = self.player.notes.conversion.as_ref().unwrap_or(&saved).encoding.clone().unwrap_or_default();
        let choose = move |name: &str| {
            let encoding = Some(name.to_owned()).filter(|name| !name.is_empty());
            Some(save_as(Saved { encoding, ..saved.clone() }))
        };
        if !request.is_legacy_file() {
            // Only all of a file's text can be saved anew.
            let usual = if request.is_file_cut() { &chosen } else { SAVED };
            return self.encodings("saved", (usual, &chosen), ("", ""), choose);
        }
        let group = |key, is_unicode| {
            let names = with_chosen(SAVED, &chosen).chain((!chosen.is_empty()).then_some(""));
            let names = names.filter(|name| Saved::new(name, false).is_unicode() == is_unicode);
            let mut choices = names.map(|name| self.encoding_choice(name, &chosen, ("", "saved-unknown")));
            html! { <optgroup label={self.text(key)}>{options(&mut choices)}</optgroup> }
        };
        let conversions = (!request.is_file_cut()).then(|| group("saved-convert", true));
        self.menu("saved", html! { <>{group("saved-keep", false)}{conversions}</> }, choose)
    }

    /// Asks what a file is in, once the user wants it in something else.
    fn conversion(&self) -> Option<Html> {
        let (to, guesses) = (self.player.notes.conversion.as_ref()?, &self.player.notes.grid.as_ref()?.guesses);
        let choice = |Guess { encoding, sample }: &Guess| {
            let from = Saved { encoding: Some((*encoding).to_owned()), ..self.player.request.saved.clone() };
            let convert = self.on_click(Action::ChangeFile(vec![Change::SaveAs(from), Change::SaveAs(to.clone())]));
            let sample = legible(sample.chars().map(u32::from), 16);
            html! { <button type="button" onclick={convert}><bdi>{sample}</bdi>{" "}<small>{*encoding}</small></button> }
        };
        let key = if guesses.is_empty() { "convert-impossible" } else { "convert-from" };
        let question = self.language.rich(key, &[("name", Argument::Text(to.encoding.as_deref()?))]);
        Some(html! {
            <div class="offer readings" aria-live="polite">
                <p>{question.to_string()}</p>{guesses.iter().map(choice).collect::<Html>()}
            </div>
        })
    }

    fn saved_extras(&self) -> Option<Html> {
        let saved = Some(self.player.request.saved.clone()).filter(|saved| saved.encoding.is_some());
        let saved = saved.filter(|_| !self.player.request.is_file_cut())?;
        let toggle = self.on_click(save_as(Saved { has_bom: !saved.has_bom, ..saved.clone() }));
        let (may_have_bom, has_bom, line_end) = (saved.is_unicode(), saved.has_bom, saved.line_end);
        let mut ends = LineEnd::ALL.into_iter().map(|end| Choice {
            value: end.name().to_owned(),
            label: self.text(&format!("line-end-{}", end.name())),
            is_selected: end == line_end,
        });
        let choose = move |name: &str| Some(save_as(Saved { line_end: LineEnd::named(name)?, ..saved.clone() }));
        Some(html! {
            <div class="extras">
                <label class="switch">
                    <input type="checkbox" checked={has_bom && may_have_bom} disabled={!may_have_bom} onclick={toggle} />
                    {self.text("saved-bom")}
                </label>
                {self.menu("line-ends", options(&mut ends), choose)}
            </div>
        })
    }

    fn declared_menu(&self) -> Html {
        let chosen = self.player.notes.declared.clone().unwrap_or_default();
        self.encodings("declared", (DECLARED, &chosen), ("", "declared-none"), |name| {
            Some(Action::ChangeFile(vec![Change::Declare(Some(name.to_owned()).filter(|name| !name.is_empty()))]))
        })
    }

    pub(super) fn file_opener(&self, key: &str, is_script: bool) -> Html {
        let dispatch = self.dispatch.clone();
        let onchange = move |event: Event| {
            let input = event.target_unchecked_into::<HtmlInputElement>();
            if let Some(file) = input.files().and_then(|files| files.get(0)) {
                upload::read(&file, is_script, dispatch.clone());
            }
            // So that the same file can be chosen again.
            input.set_value("");
        };
        html! { <label class="opener"><input type="file" {onchange} />{self.text(key)}</label> }
    }
}
