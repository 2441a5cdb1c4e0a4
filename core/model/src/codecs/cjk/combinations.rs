//! The letters that have one code together with a mark, in JIS X 0213 and in Hong Kong's Big5.
//!
//! `か` is A4 AB in EUC-JIS-2004, but `か` and then `゚` is A4 F7. So an encoder must look ahead before it writes `か`.

use crate::codecs::mapping::Lookahead;
use crate::codecs::working::{Working, code_point};
use crate::heap::Outcome;
use crate::narration::hex;
use crate::objects::string::MAX_UNICODE;
use crate::target::Table;
use crate::target::table::hex_at;
use crate::trace::choices::Idea;

/// What an encoding map holds for such a letter: `MULTIC`.
pub(super) const LOOK_AHEAD: u32 = 0xFFFE;

/// The start of a standard's rows in the table.
#[derive(Clone, Copy)]
pub(super) struct Combinations(&'static str);

pub(super) const JIS: Combinations = Combinations("jis ");
pub(super) const HKSCS: Combinations = Combinations("hkscs ");

fn both([letter, mark]: [u32; 2]) -> String {
    format!("{} {}", code_point(letter), code_point(mark))
}

impl Combinations {
    /// Each letter, mark and code. The mark is 0 for the letter alone.
    fn all(self) -> Outcome<impl Iterator<Item = [u32; 3]>> {
        let rows = Table::Combinations.rows()?.iter().filter_map(move |row| row.strip_prefix(self.0));
        Ok(rows.map(|row| [0, 4, 8].map(|start| hex_at(row, start, 4).unwrap_or(0))))
    }

    /// With a mark of 0, this asks whether the letter combines with any.
    pub fn has(self, letter: u32, mark: u32) -> Outcome<bool> {
        Ok(self.all()?.any(|row| row[..2] == [letter, mark]))
    }

    /// The code of `letter << 16 | mark`, or of such a letter alone.
    pub fn code(self, ch: u32, working: &mut Working) -> Outcome<Option<u32>> {
        let wanted = if ch > MAX_UNICODE { [ch >> 16, ch & 0xFFFF] } else { [ch, 0] };
        let code = self.all()?.find(|row| row[..2] == wanted).map(|row| row[2]);
        if let Some(code) = code.filter(|_| ch > MAX_UNICODE) {
            working.rule(Idea::Combined, || vec![both(wanted), format!("{code:04X}")]);
        }
        Ok(code)
    }

    /// The letter and mark that a code of two bytes stands for.
    pub fn read(self, code: [u8; 2], working: &mut Working) -> Outcome<Option<Lookahead>> {
        let row = self.all()?.find(|row| row[1] != 0 && row[2] == u16::from_be_bytes(code).into());
        Ok(row.map(|[letter, mark, _]| {
            working.rule(Idea::Combined, || vec![hex(&code), both([letter, mark])]);
            Lookahead::Pair { chars: [letter, mark], len: 2 }
        }))
    }
}
