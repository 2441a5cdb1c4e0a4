//! The shapes of a picture, and the canvas on which a part of one is drawn.

use std::ops::Range;

use strscope_trace::BlockId;

use super::text::Font;
use super::topics::Topic;

pub type Point = (i32, i32);

#[derive(Clone, Debug)]
pub struct Scene {
    pub width: i32,
    pub height: i32,
    pub nodes: Vec<Node>,
    pub spots: Vec<Spot>,
}

/// A node with the same key in the next scene is the same thing, and glides to its new place.
#[derive(Clone, Debug)]
pub struct Node {
    pub key: Option<String>,
    pub at: Point,
    pub class: &'static str,
    pub figure: Figure,
}

#[derive(Clone, Debug)]
pub enum Figure {
    Rect(Point),
    Text {
        text: String,
        font: Font,
        anchor: Anchor,
    },
    /// Characters that each have their own place along the line.
    Letters {
        text: String,
        font: Font,
        centres: String,
    },
    /// In the scene's own coordinates.
    Path(String),
    Group {
        nodes: Vec<Node>,
        meaning: Meaning,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    /// Its class in `diagram.css`, with a space on each side.
    pub fn class(self) -> &'static str {
        [" ", " centred ", " trailing "][self as usize]
    }
}

/// What a group is, beyond its looks.
#[derive(Clone, Debug, Default)]
pub enum Meaning {
    #[default]
    None,
    /// A screen reader says this instead of the texts inside.
    Picture(String),
    /// A button that folds or unfolds a block's header.
    Toggle { block: BlockId, is_open: bool, label: String },
    /// The step is chiefly about it.
    Focus,
    /// It slides in from this far away.
    ArrivesFrom(Point),
    /// It draws nothing, and stands for a box that can be asked about.
    Topic(Box<Topic>),
}

/// Where some bytes of a block are drawn.
#[derive(Clone, Debug)]
pub struct Spot {
    pub block: BlockId,
    pub bytes: Range<usize>,
    pub at: Point,
    pub size: Point,
    pub hex: String,
}

/// One end of a pointer. It names the block and offset pointed at.
#[derive(Clone, Debug)]
pub struct Port {
    pub target: (BlockId, usize),
    pub at: Point,
    pub side: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The arrow leaves this field to the right.
    OutRight(&'static str),
    /// It leaves this field for the gutter at this x.
    OutLeft(&'static str, i32),
    /// It leaves this field downwards, and then goes left to the gutter at this x.
    OutBelow(&'static str, i32),
    InLeft,
    /// It arrives from below, along a lane that starts at this x.
    InBelow(i32),
}

/// A part of the picture, in its own coordinates.
#[derive(Default)]
pub struct Canvas {
    pub nodes: Vec<Node>,
    pub spots: Vec<Spot>,
    pub ports: Vec<Port>,
    pub height: i32,
    pub class: &'static str,
    pub meaning: Meaning,
}

impl Canvas {
    pub fn sized(height: i32) -> Self {
        Self { height, ..Self::default() }
    }

    pub fn styled(class: &'static str) -> Self {
        Self { class, ..Self::default() }
    }

    fn push(&mut self, at: Point, class: &'static str, figure: Figure) {
        self.nodes.push(Node { key: None, at, class, figure });
    }

    pub fn rect(&mut self, at: Point, size: Point, class: &'static str) {
        self.push(at, class, Figure::Rect(size));
    }

    /// One that glides to its new place and size.
    pub fn keyed_rect(&mut self, key: &str, at: Point, size: Point, class: &'static str) {
        self.nodes.push(Node { key: Some(key.to_owned()), at, class, figure: Figure::Rect(size) });
    }

    /// A rectangle behind all that has been drawn.
    pub fn backdrop(&mut self, size: Point, class: &'static str) {
        self.nodes.insert(0, Node { key: Some("backdrop".to_owned()), at: (0, 0), class, figure: Figure::Rect(size) });
    }

    pub fn path(&mut self, key: &str, class: &'static str, path: String) {
        self.nodes.push(Node { key: Some(key.to_owned()), at: (0, 0), class, figure: Figure::Path(path) });
    }

    fn anchored(&mut self, at: Point, font: Font, class: &'static str, text: &str, anchor: Anchor) -> i32 {
        self.push(at, class, Figure::Text { text: text.to_owned(), font, anchor });
        font.width(text)
    }

    /// Draws text from `at`, which is on its baseline, and returns its width.
    pub fn text(&mut self, at: Point, font: Font, class: &'static str, text: &str) -> i32 {
        self.anchored(at, font, class, text, Anchor::Start)
    }

    pub fn centred(&mut self, at: Point, font: Font, class: &'static str, text: &str) {
        self.anchored(at, font, class, text, Anchor::Middle);
    }

    pub fn right_aligned(&mut self, at: Point, font: Font, class: &'static str, text: &str) -> i32 {
        self.anchored(at, font, class, text, Anchor::End)
    }

    /// Places a finished part, and returns its height.
    pub fn add(&mut self, key: &str, (x, y): Point, part: Self) -> i32 {
        let shift = |at: Point| (at.0 + x, at.1 + y);
        self.spots.extend(part.spots.into_iter().map(|spot| Spot { at: shift(spot.at), ..spot }));
        self.ports.extend(part.ports.into_iter().map(|port| {
            let side = match port.side {
                Side::OutLeft(field, gutter) => Side::OutLeft(field, gutter + x),
                Side::OutBelow(field, gutter) => Side::OutBelow(field, gutter + x),
                Side::InBelow(lane) => Side::InBelow(lane + x),
                side => side,
            };
            Port { at: shift(port.at), side, ..port }
        }));
        let figure = Figure::Group { nodes: part.nodes, meaning: part.meaning };
        self.nodes.push(Node { key: Some(key.to_owned()), at: (x, y), class: part.class, figure });
        part.height
    }

    pub fn into_scene(self, width: i32, height: i32) -> Scene {
        Scene { width, height, nodes: self.nodes, spots: self.spots }
    }
}

/// Places boxes left to right, and starts a new row when one would not fit.
#[derive(Clone, Copy)]
pub struct Flow {
    pub x: i32,
    pub y: i32,
    width: i32,
    row_height: i32,
}

impl Flow {
    pub fn new(width: i32, top: i32, row_height: i32) -> Self {
        Self { x: 0, y: top, width, row_height }
    }

    pub fn remaining(&self) -> i32 {
        self.width - self.x
    }

    pub fn new_row(&mut self) {
        (self.x, self.y) = (0, self.y + self.row_height);
    }

    /// Makes sure that the next `width` pixels are on one row.
    pub fn keep_together(&mut self, width: i32) {
        if self.x > 0 && width > self.remaining() {
            self.new_row();
        }
    }

    pub fn place(&mut self, width: i32, gap: i32) -> Point {
        self.keep_together(width);
        let at = (self.x, self.y);
        self.x += width + gap;
        at
    }

    pub fn bottom(&self) -> i32 {
        self.y + self.row_height
    }
}
