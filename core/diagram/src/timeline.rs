//! The two strips around the slider: each block's lifetime above it, and the turning points below.

use strscope_trace::Argument;
use strscope_trace::Playback;
use strscope_trace::Shape;
use strscope_trace::frame::{Detail, Lifetime};
use strscope_trace::narration::Language;

use super::scene::{Canvas, Scene};
use super::text::Font;

/// Half the slider's thumb, by which its two ends stand in.
const INSET: i32 = 9;
const LANE: i32 = 16;
/// Lanes get thinner to stay within this height, and in the end lose their labels.
const TALLEST: i32 = 117;
const THINNEST_LABELLED: i32 = 15;
const MOST_LANES: usize = 24;
const MOST_BARS: usize = 300;
const NARROWEST_BAR: i32 = 5;

pub struct Timeline<'a> {
    pub playback: &'a Playback,
    pub detail: Detail,
    pub language: Language,
    pub width: i32,
}

struct Bar {
    lifetime: Lifetime,
    lane: usize,
    left: i32,
    right: i32,
}

impl Timeline<'_> {
    fn x(&self, step: usize) -> i32 {
        let last = self.playback.stops(self.detail).len().saturating_sub(1).max(1);
        INSET
            + (self.playback.stop_for(self.detail, step) as i64 * i64::from(self.width - 2 * INSET) / last as i64)
                as i32
    }

    /// Each block takes the first lane that is free, and keeps it through a resize.
    fn bars(&self) -> Vec<Bar> {
        let (mut bars, mut lane_ends) = (Vec::<Bar>::new(), Vec::new());
        // A block that is born and gone between two stops is never seen, and would only be a speck here.
        let stop = |step| self.playback.stop_for(self.detail, step);
        let is_seen = |lifetime: &Lifetime| lifetime.until.is_none_or(|until| stop(until) > stop(lifetime.from));
        for lifetime in self.playback.lifetimes().filter(is_seen).take(MOST_BARS) {
            let before = bars.last().filter(|bar| bar.lifetime.id == lifetime.id);
            let left = self.x(lifetime.from).max(before.map_or(0, |bar| bar.right));
            let right =
                lifetime.until.map_or(self.width, |until| self.x(until)).max(left + NARROWEST_BAR).min(self.width);
            let lane = before
                .map(|bar| bar.lane)
                .or_else(|| lane_ends.iter().position(|end| *end < left))
                .unwrap_or(lane_ends.len());
            if lane < MOST_LANES {
                lane_ends.resize(lane_ends.len().max(lane + 1), 0);
                lane_ends[lane] = right;
                bars.push(Bar { lifetime, lane, left, right });
            }
        }
        bars
    }

    /// The fullest that fits in `room`.
    fn label(&self, &Lifetime { id, size, .. }: &Lifetime, room: i32) -> Option<String> {
        let fitting = |label: String| (Font::Tiny.width(&label) <= room).then_some(label);
        let name = fitting(id.to_string())?;
        let Some(short) = fitting(format!("{name} {size}")) else { return Some(name) };
        let size = self.language.rich("size", &[("size", Argument::Number(size as u64))]);
        fitting(format!("{name} {size}")).or(Some(short))
    }

    pub fn lifetimes(&self, step: usize) -> Scene {
        let (mut canvas, bars) = (Canvas::default(), self.bars());
        let lanes = bars.iter().map(|bar| bar.lane + 1).max().unwrap_or(1);
        let pitch = LANE.min(TALLEST / lanes as i32);
        for Bar { lifetime, lane, left, right } in bars {
            let is_alive = lifetime.from <= step && lifetime.until.is_none_or(|until| step < until);
            let mut bar = Canvas::styled(match (lifetime.shape, is_alive) {
                (_, false) => "bar",
                (Shape::Str { .. } | Shape::LegacyStr | Shape::Unicode | Shape::UnicodeBuffer, _) => "bar alive",
                _ => "bar alive other",
            });
            let top = lane as i32 * pitch + 1;
            bar.rect((left, top), (right - left, pitch - 2), "");
            if pitch >= THINNEST_LABELLED
                && let Some(label) = self.label(&lifetime, right - left - 9)
            {
                bar.text((left + 6, top + pitch / 2 + 3), Font::Tiny, "", &label);
            }
            canvas.add(&format!("{}-{}", lifetime.id, lifetime.from), (0, 0), bar);
        }
        let (mut needle, height) = (Canvas::styled("needle"), lanes as i32 * pitch + 2);
        needle.rect((-1, 0), (2, height), "");
        // Behind the bars, so that it strikes through no label.
        let mut strip = Canvas::default();
        strip.add("needle", (self.x(step), 0), needle);
        strip.add("bars", (0, 0), canvas);
        strip.into_scene(self.width, height)
    }

    pub fn landmarks(&self) -> Scene {
        let (mut canvas, mut free_from) = (Canvas::default(), 0);
        for &index in self.playback.stops(self.detail) {
            let x = self.x(index);
            let Some(label) =
                (x > free_from).then(|| self.language.landmark(&self.playback.trace.steps[index])).flatten()
            else {
                continue;
            };
            let width = Font::Small.width(label);
            let left = (x - width / 2).min(self.width - width).max(0);
            if left >= free_from {
                canvas.rect((x, 0), (1, 4), "tick");
                canvas.centred((left + width / 2, 15), Font::Small, "muted", label);
                free_from = left + width + 6;
            }
        }
        canvas.into_scene(self.width, 20)
    }
}
