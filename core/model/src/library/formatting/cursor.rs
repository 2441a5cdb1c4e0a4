//! Reading a template or a specification from left to right.

use crate::heap::Outcome;

/// A place among code points or bytes.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    units: &'a [u32],
    pub at: usize,
}

/// Whether the unit is one of these ASCII characters.
pub(super) fn is_one_of(unit: u32, choices: &str) -> bool {
    choices.bytes().any(|choice| u32::from(choice) == unit)
}

pub(super) fn units_of(text: &str) -> Vec<u32> {
    text.chars().map(u32::from).collect()
}

impl<'a> Cursor<'a> {
    pub fn new(units: &'a [u32]) -> Self {
        Self { units, at: 0 }
    }

    pub fn rest(&self) -> &'a [u32] {
        &self.units[self.at..]
    }

    pub fn is_done(&self) -> bool {
        self.rest().is_empty()
    }

    /// What has been read from `start` on.
    pub fn since(&self, start: usize) -> &'a [u32] {
        &self.units[start..self.at]
    }

    pub fn take(&mut self) -> Option<u32> {
        self.rest().first().copied().inspect(|_| self.at += 1)
    }

    /// Takes the next unit if it is one of `choices`.
    pub fn one_of(&mut self, choices: &str) -> Option<u8> {
        self.rest().first().filter(|unit| is_one_of(**unit, choices))?;
        self.take().map(|unit| unit as u8)
    }

    pub fn skip(&mut self, choices: &str) -> bool {
        self.one_of(choices).is_some()
    }

    /// Takes all that comes before any of `stops`.
    pub fn until(&mut self, stops: &str) -> &'a [u32] {
        let start = self.at;
        self.at += self.rest().iter().take_while(|unit| !is_one_of(**unit, stops)).count();
        self.since(start)
    }

    /// Takes all up to the bracket that closes one already read, and gives what is between the two.
    pub fn enclosed(&mut self, open: u8, close: u8) -> Option<&'a [u32]> {
        let (start, mut depth) = (self.at, 1usize);
        while depth > 0 {
            let unit = self.take()?;
            depth = depth + usize::from(unit == open.into()) - usize::from(unit == close.into());
        }
        Some(&self.units[start..self.at - 1])
    }

    /// Takes a run of digits, whose value stops growing at `u64::MAX`.
    pub fn number(&mut self, value_of: impl Fn(u32) -> Outcome<Option<u8>>) -> Outcome<Option<u64>> {
        let mut number = None;
        while let Some(digit) = self.rest().first().map_or(Ok(None), |unit| value_of(*unit))? {
            number = Some(number.unwrap_or(0u64).saturating_mul(10).saturating_add(digit.into()));
            self.at += 1;
        }
        Ok(number)
    }
}
