//! The program: a text box, and whatever is wrong with it.

use strscope_trace::Argument;
use strscope_trace::exchange::{Offer, Progress, Slip};
use strscope_trace::file::with_strays_escaped;
use strscope_trace::link::LinkProblem;
use strscope_trace::narration::{Rich, legible};
use strscope_trace::{Mode, Reason, Refusal, Release, Span, limits};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::{Choice, View, options, rich};
use crate::player::{Action, Outcome};

/// The most lines of an offer that are shown.
const OFFERED_LINES: usize = 4;

struct Problem {
    message: Rich,
    span: Option<Span>,
}

impl View<'_> {
    pub(super) fn editor(&self) -> Html {
        let (problem, is_editable) = (self.problem(), self.panes.has("editable"));
        let content = html! {
            <>
                {if self.panes.has("settings") { self.unhurried("menus", Self::menus) } else { self.fixed_settings() }}
                <div class={classes!("editor", (!is_editable).then_some("fixed"))}>
                    {self.marks(problem.as_ref().and_then(|problem| problem.span), is_editable)}
                    {self.pane("editable", |view| view.text_box(problem.is_some()))}
                    // `editor.js` fills this.
                    {self.pane("editable", |_| html! { <div class="rich-editor" /> })}
                </div>
                <div id="program-note">
                    {self.player.link_problem.as_ref().map(|problem| self.link_alert(problem))}
                    {match &problem {
                        Some(problem) => self.alert(problem),
                        None => self.pane("legend", |view| html! { <p class="hint">{view.text("program-hint")}</p> }),
                    }}
                    {(!self.player.notes.unrun_lines.is_empty() && self.has_further_words()).then(|| html! { <p class="hint">{self.rich("unrun-hint")}</p> })}
                    {self.player.offer.as_ref().filter(|_| is_editable && self.player.lacking_words().is_none()).map(|offer| self.offer(offer))}
                    {self.interruption()}
                    // In a challenge it would be the answer.
                    {self.rewrite().filter(|_| is_editable && !self.panes.has("brief") && !self.panes.has("lesson"))}
                    {self.part_alert()}
                    {self.prologue_switch().filter(|_| self.panes.has("examples"))}
                </div>
                {self.pane("settings", |view| view.unhurried("settings", Self::file_settings))}
            </>
        };
        self.panel("program", content)
    }

    fn text_box(&self, is_invalid: bool) -> Html {
        let act = if self.panes.has("examples") { Action::Type } else { Action::Edit };
        let oninput = self
            .dispatch
            .reform(move |event: InputEvent| act(event.target_unchecked_into::<HtmlTextAreaElement>().value()));
        // It is another element behind the editor, so that whatever still holds the first looks for the text box again.
        let is_replaced = self.panes.has("rich");
        // Typing into a file whose text has not come yet would replace it.
        let request = &self.player.request;
        let readonly =
            request.file.is_some() && request.program.is_empty() && self.player.is_busy() && !request.opened.is_edited;
        html! {
            <textarea
                key={is_replaced.to_string()} hidden={is_replaced} ref={self.text_box} {readonly} defaultvalue={request.program.clone()}
                id="program" rows="1" dir="ltr" spellcheck="false" autocapitalize="off" autocomplete="off" autocorrect="off"
                aria-label={self.text("panel-program")} aria-describedby="program-note"
                aria-invalid={is_invalid.then_some("true")} {oninput}
            />
        }
    }

    fn menus(&self) -> Html {
        let is_possible = |mode: &Mode| *mode == Mode::Script || !self.player.request.has_stray_bytes();
        let mut modes = [Mode::Prompt, Mode::Script].into_iter().filter(is_possible).map(|mode| Choice {
            value: mode.name().to_owned(),
            label: self.text(&format!("mode-{}", mode.name())),
            is_selected: mode == self.player.request.mode,
        });
        html! {
            <div class="corner">
                {self.versions()}
                {self.menu("mode", options(&mut modes), |name| Mode::named(name).map(Action::SetMode))}
            </div>
        }
    }

    /// A problem, or a long run, is shown even by a player that was asked to hide its program.
    pub(super) fn has_problem(&self) -> bool {
        let is_unrun = self.player.playback().is_some_and(|playback| playback.trace.unrun.is_some());
        let has_failed = matches!(self.player.outcome, Outcome::Refused(_) | Outcome::NotLoaded(_));
        is_unrun || has_failed || self.player.progress().is_some() || self.player.link_problem.is_some()
    }

    fn problem(&self) -> Option<Problem> {
        let language = self.language;
        let message = match &self.player.outcome {
            Outcome::Waiting | Outcome::NotLoaded(_) => return None,
            _ if self.player.lacking_words().is_some() => return None,
            Outcome::Refused(refusal) => language.refusal(refusal),
            Outcome::Traced(playback) if let Some(refusal) = &playback.trace.unrun => {
                let opening = playback.trace.is_only_read().then(|| language.rich("file-unrun", &[]));
                Rich([opening.unwrap_or_default().0, language.refusal(refusal).0].concat())
            }
            Outcome::Traced(playback) => {
                let (_, class, message) = playback.trace.syntax_errors().next()?;
                language.rich("syntax-error", &[("class", Argument::Text(class)), ("message", Argument::Text(message))])
            }
        };
        Some(Problem { message, span: self.player.faulty_span() })
    }

    fn alert(&self, problem: &Problem) -> Html {
        let position = problem.span.map(|span| {
            let (line, column) = span.position(&self.player.request.program);
            let arguments = [("line", Argument::Number(line as u64)), ("column", Argument::Number(column as u64))];
            html! { <span class="position">{self.language.rich("position", &arguments).to_string()}{" "}</span> }
        });
        html! { <p class="problem" role="alert">{position}{rich(&problem.message)}</p> }
    }

    fn link_alert(&self, problem: &LinkProblem) -> Html {
        let message = match problem {
            LinkProblem::NoProgram => self.rich("link-no-program"),
            LinkProblem::DamagedProgram => self.rich("link-damaged"),
            LinkProblem::MissingFiles => self.rich("link-no-files"),
            LinkProblem::Field(field) => rich(&self.language.rich("link-field", &[("field", Argument::Text(field))])),
        };
        html! { <p class="problem" role="alert">{message}</p> }
    }

    fn rewrite(&self) -> Option<Html> {
        let (method, program) = self.player.playback()?.trace.rewrite(&self.player.request.program)?;
        let say = |key| self.language.rich(key, &[("method", Argument::Text(method))]);
        Some(html! {
            <div class="offer">
                <p>{rich(&say("rewrite"))}</p>
                <button type="button" onclick={self.on_click(Action::Edit(program))}>{say("rewrite-accept").to_string()}</button>
            </div>
        })
    }

    fn part_alert(&self) -> Option<Html> {
        let Outcome::NotLoaded(name) = &self.player.outcome else { return None };
        let message = self.language.rich("part-failed", &[("part", Argument::Text(name))]);
        Some(html! {
            <div class="problem">
                <p role="alert">{rich(&message)}</p>
                {self.button("primary", "part-retry", Some(Action::Retry))}
            </div>
        })
    }

    /// It is offered only where the registry comes into the story.
    fn prologue_switch(&self) -> Option<Html> {
        let is_on = self.player.request.prologue;
        (is_on || self.player.playback()?.trace.asks_registry()).then(|| {
            html! {
                <label class="hint switch">
                    <input type="checkbox" checked={is_on} onclick={self.on_click(Action::SetPrologue(!is_on))} />
                    {self.text("prologue")}
                </label>
            }
        })
    }

    fn offer(&self, Offer { slip, program }: &Offer) -> Html {
        let kind = slip.name();
        let changed = program.lines().zip(self.player.request.program.lines()).filter(|(new, old)| new != old);
        let shown: Vec<_> = changed
            .take(OFFERED_LINES)
            .map(|(line, _)| legible(with_strays_escaped(line).chars().map(u32::from), 60))
            .collect();
        let oldest = (*slip == Slip::Python2).then_some(Action::SetVersion(Release::OLDEST));
        html! {
            <div class="offer">
                <p>{self.text(&format!("offer-{kind}"))}</p>
                <pre>{shown.join("\n")}</pre>
                {self.button("primary", &format!("accept-{kind}"), Some(Action::Edit(program.clone())))}
                {oldest.map(|action| self.button("", "run-python2", Some(action)))}
            </div>
        }
    }

    /// A way to stop a long run, or to start one that has been stopped.
    fn interruption(&self) -> Option<Html> {
        let content = match &self.player.outcome {
            _ if let Some(Progress { statements, work }) = self.player.progress() => {
                let count = statements as u64;
                let label = self
                    .language
                    .rich("running", &[("count", Argument::Number(count)), ("work", Argument::Number(work >> 20))]);
                // Whichever limit is nearer.
                let done = count.max(work * limits::STATEMENTS as u64 / limits::WORK_BYTES);
                html! {
                    <>
                        <label>
                            {label.to_string()}
                            <progress max={limits::STATEMENTS.to_string()} value={done.to_string()} />
                        </label>
                        {self.button("", "cancel", Some(Action::Refuse(Reason::Cancelled)))}
                    </>
                }
            }
            Outcome::Refused(Refusal { reason: Reason::Cancelled | Reason::Crashed, .. }) => {
                html! { <p class="hint">{self.button("primary", "part-retry", Some(Action::Retry))}</p> }
            }
            _ => return None,
        };
        Some(html! { <div class={classes!(self.player.is_busy().then_some("offer"))}>{content}</div> })
    }
}
