//! How the script fares for each way of saving it and each way of declaring it.

use strscope_trace::Argument;
use strscope_trace::exchange::{Cell, Grid, Verdict};
use strscope_trace::file::Saved;
use strscope_trace::narration::legible;
use yew::prelude::*;

use super::View;
use crate::player::Action;

impl View<'_> {
    pub(super) fn grid(&self, Grid { declared, rows, .. }: &Grid) -> Html {
        let declared: Vec<_> = declared.iter().map(|name| self.encoding_label(name, "declared-none")).collect();
        let is_legacy = self.player.request.is_legacy_file();
        let row = |(saved, cells): &(Saved, Vec<Cell>)| {
            let name =
                self.encoding_label(&saved.encoding, "saved-unknown") + if saved.has_bom { " + BOM" } else { "" };
            let cells = cells.iter().zip(&declared).map(|(cell, declared)| self.cell(cell, &name, declared));
            html! { <tr><th scope="row">{&name}</th>{cells.collect::<Html>()}</tr> }
        };
        html! {
            <details class="panel grid" open={!self.player.request.program.is_ascii()}>
                <summary>{self.text("grid")}</summary>
                <div><table class={classes!(is_legacy.then_some("wide"))}>
                    <tr>
                        <th scope="col">{self.text("grid-corner")}</th>
                        {declared.iter().map(|name| html! { <th scope="col">{name}</th> }).collect::<Html>()}
                    </tr>
                    {rows.iter().map(row).collect::<Html>()}
                </table></div>
                <p class="hint">{self.rich(if is_legacy { "grid-hint-legacy" } else { "grid-hint" })}</p>
            </details>
        }
    }

    fn encoding_label(&self, name: &Option<String>, missing: &str) -> String {
        name.as_ref().map_or_else(|| self.text(missing), |name| legible(name.chars().map(u32::from), 16))
    }

    fn cell(&self, Cell { changes, verdict, detail }: &Cell, saved: &str, declared: &str) -> Html {
        let word = self.text(&format!("verdict-{}", verdict.name()));
        let arguments = [("verdict", word.as_str()), ("saved", saved), ("declared", declared), ("detail", detail)];
        let label = self.language.rich("grid-cell", &arguments.map(|(name, text)| (name, Argument::Text(text))));
        let sign = match verdict {
            Verdict::Right => "✓",
            Verdict::Reads => &legible(detail.chars().map(u32::from), 3),
            Verdict::Misread => "≠",
            Verdict::Rejected | Verdict::Fails => "✗",
            Verdict::Absent => "–",
        };
        html! {
            <td>
                <button
                    type="button" class={verdict.name()} aria-label={label.to_string()} title={detail.clone()}
                    aria-pressed={if changes.is_empty() { "true" } else { "false" }}
                    onclick={self.on_click(Action::ChangeFile(changes.clone()))}
                >
                    <b><bdi>{sign}</bdi></b>{word}
                </button>
            </td>
        }
    }
}
