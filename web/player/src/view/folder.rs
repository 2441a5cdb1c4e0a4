//! What `open` works with: the locale, and the files that it can find.

use strscope_trace::Argument;
use strscope_trace::exchange::LocaleUse;
use strscope_trace::{Platform, Request};
use yew::prelude::*;

use super::{View, rich};
use crate::player::Action;
use crate::player::work::has_large_data;

/// Any other modelled encoding can be named in a link.
const LOCALES: &str = "utf-8 cp1252 cp936 cp950 cp932 cp949 cp1251 cp1250 ascii";
const ANSI_PAGES: &str = "cp1252 cp936 cp950 cp932 cp949 cp1251 cp1250 utf-8";

impl View<'_> {
    pub(super) fn folder(&self) -> Option<Html> {
        let Request { program, locale, files, target, .. } = &self.player.request;
        let is_windows = target.platform == Platform::Windows;
        if !program.contains("open") && files.is_empty() && (is_windows || locale == Request::USUAL_LOCALE) {
            return None;
        }
        let menu =
            self.encodings("locale", (if is_windows { ANSI_PAGES } else { LOCALES }, locale), ("", ""), |name| {
                Some(Action::SetLocale(name.to_owned()))
            });
        let files = files.iter().map(|(name, content)| {
            let values = [("name", Argument::Text(name)), ("count", Argument::Number(content.len() as u64))];
            let (label, remove) =
                (self.language.rich("data-remove", &values).to_string(), Action::SetFile(name.clone(), None));
            html! {
                <p class="data">
                    <span>{rich(&self.language.rich("data-file", &values))}</span>
                    <button type="button" aria-label={label} onclick={self.on_click(remove)}>{"×"}</button>
                </p>
            }
        });
        let hint = |applies: bool, key| applies.then(|| html! { <p class="hint">{self.rich(key)}</p> });
        Some(html! {
            <div class="folder">
                {(self.player.notes.locale != LocaleUse::Needless).then(|| self.setting("locale", menu))}
                {hint(self.player.notes.locale == LocaleUse::Ignored, "locale-unused")}
                {files.collect::<Html>()}
                {hint(has_large_data(&self.player.request), "data-unlinked")}
                {self.file_opener("data-add", false)}
            </div>
        })
    }
}
