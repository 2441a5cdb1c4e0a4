//! The generated tables in `tables/large/`.
//!
//! Without the `built-in` feature, work that needs a table goes on without it, and its result is worthless. The host
//! asks [`Table::take_missed`] afterwards, installs those, and starts again.

use std::cell::RefCell;
use std::sync::OnceLock;

use super::Profile;
use crate::trace::Release;
use crate::{Reason, Refusal};

macro_rules! tables {
    ($($variant:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Table { $($variant),* }

        impl Table {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// For a CJK map, the name of CPython's C array.
            pub fn name(self) -> &'static str {
                static NAMES: &[&str] = &[$($name),*];
                NAMES[self as usize]
            }

            #[cfg(feature = "built-in")]
            pub fn text(self) -> &'static str {
                static TEXTS: &[&str] = &[$(include_str!(concat!("../../tables/large/", $name, ".txt"))),*];
                TEXTS[self as usize]
            }
        }
    };
}

tables! {
    Names "names",
    Interned "interned",
    Signatures "signatures",
    Pages "pages",
    Letters "letters",
    Entities "entities",
    UnicodeClasses "unicode_classes",
    UnicodeCase "unicode_case",
    UnicodeProperties "unicode_properties",
    UnicodeForms "unicode_forms",
    UnicodeNames "unicode_names",
    GbEncode "gbcommon_encmap",
    Gb2312Decode "gb2312_decmap",
    GbkDecode "gbkext_decmap",
    Gb18030Encode "gb18030ext_encmap",
    Gb18030Decode "gb18030ext_decmap",
    Gb18030Ranges "gb18030_ranges",
    Big5Encode "big5_encmap",
    Big5Decode "big5_decmap",
    Cp950Encode "cp950ext_encmap",
    Cp950Decode "cp950ext_decmap",
    JisEncode "jisxcommon_encmap",
    Jis0208Decode "jisx0208_decmap",
    Jis0212Decode "jisx0212_decmap",
    Cp932Encode "cp932ext_encmap",
    Cp932Decode "cp932ext_decmap",
    KoreanEncode "cp949_encmap",
    Ksx1001Decode "ksx1001_decmap",
    Cp949Decode "cp949ext_decmap",
    Jis0213Encode "jisx0213_bmp_encmap",
    Jis0213AstralEncode "jisx0213_emp_encmap",
    Jis0213Plane1 "jisx0213_1_bmp_decmap",
    Jis0213Plane2 "jisx0213_2_bmp_decmap",
    Jis0213AstralPlane1 "jisx0213_1_emp_decmap",
    Jis0213AstralPlane2 "jisx0213_2_emp_decmap",
    HkscsEncode "big5hkscs_bmp_encmap",
    HkscsAstralEncode "big5hkscs_nonbmp_encmap",
    HkscsDecode "big5hkscs_decmap",
    HkscsAstralCodes "big5hkscs_astral",
    Combinations "combinations",
    Nameprep "nameprep",
    WindowsPages "windows_pages",
}

static ROWS: [OnceLock<Vec<&str>>; Table::ALL.len()] = [const { OnceLock::new() }; _];

thread_local! {
    static MISSED: RefCell<Vec<Table>> = const { RefCell::new(Vec::new()) };
}

impl Table {
    /// Takes the text of the table's file, and keeps it for good. Returns whether that is what it was.
    pub fn install(self, text: &'static str) -> bool {
        let is_table = text.starts_with("# Generated") && text.ends_with('\n');
        if is_table {
            ROWS[self as usize].get_or_init(|| text.lines().skip(1).collect());
        }
        is_table
    }

    pub(crate) fn rows(self) -> Result<&'static [&'static str], Refusal> {
        #[cfg(feature = "built-in")]
        if ROWS[self as usize].get().is_none() {
            self.install(self.text());
        }
        ROWS[self as usize].get().map(Vec::as_slice).ok_or_else(|| {
            MISSED.with_borrow_mut(|missed| missed.extend((!missed.contains(&self)).then_some(self)));
            Reason::Needs.about(self.name())
        })
    }

    /// Its rows, if it is installed. If not, it counts as missed.
    pub fn installed_rows(self) -> Option<&'static [&'static str]> {
        self.rows().ok()
    }

    /// Whether the work in hand is already worthless, so that trying more would only ask for tables that it may not need.
    pub fn is_any_missed() -> bool {
        MISSED.with_borrow(|missed| !missed.is_empty())
    }

    /// The tables that were asked for in vain since this was last called.
    pub fn take_missed() -> Vec<Self> {
        MISSED.take()
    }

    /// What the site calls it.
    pub fn file_name(self) -> String {
        format!("table-{}.txt", self.name())
    }

    /// The rows that hold for one release. A row that holds for only some ends with `@` and a digit for each.
    pub(crate) fn rows_for(
        self,
        profile: &Profile,
    ) -> Result<impl Iterator<Item = &'static str> + Clone + use<>, Refusal> {
        let release = profile.target.release;
        Ok(self.rows()?.iter().filter_map(move |row| row_for(release, row)))
    }

    /// What follows `prefix` in those of them that start with it. The table must be sorted.
    pub(crate) fn rows_starting(self, profile: &Profile, prefix: &str) -> Result<Vec<&'static str>, Refusal> {
        let rows = self.rows()?;
        let rests = rows[rows.partition_point(|row| *row < prefix)..].iter().map_while(|row| row.strip_prefix(prefix));
        Ok(rests.filter_map(|rest| row_for(profile.target.release, rest)).collect())
    }
}

/// The row without its list of releases, if it holds for this one.
pub(super) fn row_for(release: Release, row: &str) -> Option<&str> {
    match row.rsplit_once(" @") {
        Some((row, mask)) => (release.column(mask.bytes()) == Some(b'1')).then_some(row),
        None => Some(row),
    }
}

/// The number in `len` hex digits of a row.
pub(crate) fn hex_at(row: &str, start: usize, len: usize) -> Option<u32> {
    u32::from_str_radix(row.get(start..start + len)?, 16).ok()
}
