//! Nameprep, which gives all the ways to write a label of a domain name one form. Models `nameprep` in
//! `Lib/encodings/idna.py`. It follows Unicode 3.2 for good, so `Straße` is `strasse`.

use crate::heap::{Machine, Outcome};
use crate::limits::LOOK_UP_COST;
use crate::objects::repr;
use crate::target::unicode::forms::Form;
use crate::target::{Profile, Table, unicode};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Prohibited,
    RightToLeft,
    LeftToRight,
    Other,
}

fn class(ch: u32) -> Outcome<Class> {
    let (rows, key) = (Table::Nameprep.rows()?, format!("class {ch:06X} ~"));
    Ok(match rows[rows.partition_point(|row| *row < key.as_str()) - 1].bytes().last() {
        Some(b'X') => Class::Prohibited,
        Some(b'R') => Class::RightToLeft,
        Some(b'L') => Class::LeftToRight,
        _ => Class::Other,
    })
}

/// A character in small letters and split into its parts. The table has those for which that is not just its NFKD.
fn mapped(profile: &Profile, ch: u32) -> Outcome<Vec<u32>> {
    Ok(match Table::Nameprep.rows_starting(profile, &format!("map {ch:06X}:"))?.first() {
        Some(listed) => listed.split(' ').filter_map(|digits| u32::from_str_radix(digits, 16).ok()).collect(),
        None => Form::NFKD.convert(profile, &[ch])?,
    })
}

pub(super) fn prepare(vm: &mut Machine, label: &[u32]) -> Outcome<Vec<u32>> {
    let mut parts = Vec::new();
    for &ch in label {
        parts.extend(mapped(vm.profile, ch)?);
        vm.spend(LOOK_UP_COST * 16)?;
    }
    Ok(Form::NFKC.finish(vm.profile, parts)?)
}

/// Where a prepared label breaks a rule, and which.
pub(super) fn objection(profile: &Profile, label: &[u32]) -> Outcome<Option<(usize, String)>> {
    let classes = label.iter().map(|ch| class(*ch)).collect::<Outcome<Vec<_>>>()?;
    let first = |wanted: Class| classes.iter().position(|class| *class == wanted);
    if let Some(index) = first(Class::Prohibited) {
        let is_printable = |ch: u32| profile.repr_keeps_printable && unicode::is_printable(profile, ch);
        let spelled =
            repr::escape(label[index], '\'', &is_printable).or(char::from_u32(label[index]).map(String::from));
        return Ok(Some((
            index,
            format!("Invalid character {}'{}'", profile.text_prefix(), spelled.unwrap_or_default()),
        )));
    } else if first(Class::RightToLeft).is_none() {
        return Ok(None);
    }
    // A label that runs from right to left may have no letter that runs the other way, and must have its own at each end.
    let wrong_end = [0, label.len() - 1].into_iter().find(|end| classes[*end] != Class::RightToLeft);
    let broken = first(Class::LeftToRight).map(|index| (index, 2)).or(wrong_end.map(|index| (index, 3)));
    Ok(broken.map(|(index, rule)| (index, format!("Violation of BIDI requirement {rule}"))))
}
