//! A scene as SVG, at rest or on its way from the scene before.

use super::markup::Markup;
use super::motion::{self, END};
use crate::flights::{self, Flight};
use crate::scene::{Figure, Node};

fn rect((x, y): (i32, i32), (width, height): (i32, i32)) -> String {
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}

impl Markup {
    /// `before` is the same group in the last scene. A group that is new has none, and comes in as one.
    pub(super) fn nodes(&mut self, nodes: &[Node], before: Option<&[Node]>, time: f32, is_awaiting: bool) {
        let mut unnamed = before.into_iter().flatten().filter(|old| old.key.is_none());
        for node in nodes {
            let old = match (&node.key, before) {
                (_, None) => Some(node),
                (Some(_), Some(before)) => before.iter().find(|old| old.key == node.key),
                (None, _) => unnamed.next(),
            };
            self.node(node, old, time, is_awaiting);
        }
    }

    fn node(&mut self, node: &Node, before: Option<&Node>, time: f32, is_awaiting: bool) {
        let pose = motion::pose(node, before, time);
        let ((x, y), class) = (pose.at, node.class.trim_end_matches(" vanishing"));
        if pose.opacity == 0.0 {
            return;
        } else if pose.opacity < 1.0 {
            self.open("g", "", &format!(r#"opacity="{:.2}""#, pose.opacity));
        }
        match &node.figure {
            Figure::Rect((width, height)) if *width <= 0 || *height <= 0 => {}
            Figure::Rect(size) => self.leaf("rect", class, &rect(pose.at, pose.size.unwrap_or(*size)), ""),
            Figure::Path(path) => {
                self.leaf("path", class, &format!(r#"d="{}""#, pose.path.as_ref().unwrap_or(path)), "")
            }
            Figure::Text { text, font, anchor } if !is_awaiting => {
                self.leaf(
                    "text",
                    &[font.class(), anchor.class(), class].concat(),
                    &format!(r#"x="{x}" y="{y}""#),
                    text,
                );
            }
            // Only the player merges letters.
            Figure::Text { .. } | Figure::Letters { .. } => {}
            Figure::Group { nodes, .. } => {
                let inside = before.and_then(|old| {
                    if let Figure::Group { nodes, .. } = &old.figure { Some(&nodes[..]) } else { None }
                });
                self.open(
                    "g",
                    class,
                    &if pose.at == (0, 0) { String::new() } else { format!(r#"transform="translate({x} {y})""#) },
                );
                self.nodes(nodes, inside, time, pose.is_awaiting);
                self.close();
            }
        }
        if pose.opacity < 1.0 {
            self.close();
        }
    }

    pub(super) fn flights(&mut self, flights: &[Flight], time: f32) {
        for (index, flight) in flights.iter().enumerate().filter(|_| time < END) {
            let Some((x, y)) = motion::in_flight(flight, index, flights.len(), time) else { continue };
            self.open("g", "flight", "");
            self.leaf(
                "rect",
                "",
                &rect((x - flight.width / 2, y - flights::HEIGHT / 2), (flight.width, flights::HEIGHT)),
                "",
            );
            self.leaf("text", "code centred", &format!(r#"x="{x}" y="{}""#, y + 4), &flight.hex);
            self.close();
        }
    }
}
