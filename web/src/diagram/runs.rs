//! Merges each long run of like cells into a few shapes, since a browser's time goes by the number of elements.

use std::fmt::Write;

use super::scene::{Anchor, Figure, Meaning, Node, Point};

const CLASSES: [&str; 6] = ["slot", "slot unwritten", "slot changed", "cell", "cell read", "cell marked"];
/// Shorter runs stay apart, so that their cells can glide.
const SHORTEST: usize = 10;
const RADIUS: i32 = 4;

/// Whether a character is one unit in a browser's count, and is drawn the same whatever its neighbours are.
fn stands_alone(ch: char) -> bool {
    matches!(ch, ' '..='~' | '¡'..='ſ' | 'Ѐ'..='џ' | 'ぁ'..='ゖ' | 'ァ'..='ヺ' | '一'..='鿿' | '가'..='힣')
}

fn parts(cell: &Node) -> Option<&[Node]> {
    let is_simple = |part: &Node| match &part.figure {
        Figure::Rect(_) => part.class.is_empty(),
        Figure::Text { text, font, anchor } => {
            *anchor == Anchor::Middle
                && text.chars().all(stands_alone)
                && (text.chars().count() == 1 || (font.is_monospace() && text.is_ascii()))
        }
        _ => false,
    };
    match &cell.figure {
        Figure::Group { nodes, meaning: Meaning::None }
            if CLASSES.contains(&cell.class) && nodes.iter().all(is_simple) =>
        {
            Some(nodes)
        }
        _ => None,
    }
}

pub fn merge(nodes: &mut Vec<Node>) {
    let is_alike = |one: &Node, next: &Node| {
        one.class == next.class && one.at.1 == next.at.1 && parts(one).and(parts(next)).is_some()
    };
    let lengths: Vec<usize> = nodes.chunk_by(is_alike).map(<[Node]>::len).collect();
    let mut rest = std::mem::take(nodes).into_iter();
    for length in lengths {
        if length >= SHORTEST {
            nodes.push(merged(&rest.as_slice()[..length]));
            rest.nth(length - 1);
            continue;
        }
        for mut node in rest.by_ref().take(length) {
            if let Figure::Group { nodes, .. } = &mut node.figure {
                merge(nodes);
            }
            nodes.push(node);
        }
    }
}

fn merged(run: &[Node]) -> Node {
    let (mut outlines, mut nodes) = (String::new(), Vec::<Node>::new());
    for (cell, part) in run.iter().flat_map(|cell| parts(cell).unwrap_or_default().iter().map(move |part| (cell, part)))
    {
        let x = cell.at.0 + part.at.0;
        match &part.figure {
            Figure::Text { text, font, .. } => {
                let is_its_line = |line: &Node| {
                    (line.at.1, line.class) == (part.at.1, part.class)
                        && matches!(line.figure, Figure::Letters { font: own, .. } if own == *font)
                };
                let index = nodes.iter().position(is_its_line).unwrap_or_else(|| {
                    let figure = Figure::Letters { text: String::new(), font: *font, centres: String::new() };
                    nodes.push(Node { key: None, at: (0, part.at.1), class: part.class, figure });
                    nodes.len() - 1
                });
                if let Figure::Letters { text: line, centres, .. } = &mut nodes[index].figure {
                    for (ch, tenths) in font.centres(text) {
                        line.push(ch);
                        let _ = write!(centres, "{}.{} ", (x * 10 + tenths) / 10, (x * 10 + tenths) % 10);
                    }
                }
            }
            Figure::Rect(size) => outline(&mut outlines, (x, part.at.1), *size),
            _ => {}
        }
    }
    nodes.insert(0, Node { key: None, at: (0, 0), class: "boxes", figure: Figure::Path(outlines) });
    let key = run[0].key.as_ref().map(|key| format!("{key}…"));
    Node { key, at: (0, run[0].at.1), class: run[0].class, figure: Figure::Group { nodes, meaning: Meaning::None } }
}

fn outline(path: &mut String, (x, y): Point, (width, height): Point) {
    let (left, across, down, r) = (x + RADIUS, width - 2 * RADIUS, height - 2 * RADIUS, RADIUS);
    let _ = write!(
        path,
        "M{left} {y}h{across}q{r} 0 {r} {r}v{down}q0 {r}-{r} {r}h-{across}q-{r} 0-{r}-{r}v-{down}q0-{r} {r}-{r}z"
    );
}
