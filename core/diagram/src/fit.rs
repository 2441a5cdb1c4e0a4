//! How much of a step is drawn. The stage has a fixed size, so the painter gives up one thing after another until it fits.

/// How an exhibit shows the rows that the step is not about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rows {
    Whole,
    /// As labels alone.
    Folded,
    /// The same, and only those beside the current one.
    Near,
    /// Only the strip of a mask that a probe lands on.
    Probed,
    None,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Fit {
    pub blocks: usize,
    /// How many of those are opened into cells.
    pub lenses: usize,
    /// There is room for headings, labels and second rows.
    pub is_roomy: bool,
    pub rows: Rows,
}

const fn fit(blocks: usize, lenses: usize, is_roomy: bool, rows: Rows) -> Fit {
    Fit { blocks, lenses, is_roomy, rows }
}

/// From the fullest picture to the barest.
pub(super) const FITS: [Fit; 14] = [
    fit(5, 2, true, Rows::Whole),
    fit(4, 1, true, Rows::Whole),
    fit(3, 1, true, Rows::Whole),
    fit(3, 1, false, Rows::Whole),
    fit(2, 1, false, Rows::Whole),
    fit(1, 1, false, Rows::Whole),
    fit(0, 0, false, Rows::Whole),
    fit(1, 1, false, Rows::Folded),
    fit(2, 0, false, Rows::Folded),
    fit(1, 0, false, Rows::Folded),
    fit(1, 0, false, Rows::Near),
    fit(1, 0, false, Rows::Probed),
    fit(1, 0, false, Rows::None),
    fit(0, 0, false, Rows::None),
];
