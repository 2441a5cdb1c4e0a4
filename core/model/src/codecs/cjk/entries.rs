//! One row for each CJK codec: its loops, its tables and its quirks.

use super::charsets::Charset::*;
use super::combinations::{HKSCS, JIS};
use super::iso2022::{self, Variant};
use super::jis2004::Edition::{Of2000, Of2004};
use super::{Shift, Spelled, chinese, hong_kong, japanese, johab, korean};
use crate::codecs::mapping::{Lookahead, Reach};
use crate::codecs::working::Working;
use crate::heap::Outcome;
use crate::target::Profile;
use crate::target::Table::{self, *};
use crate::trace::Function;

/// A codec's two halves.
type Spell = fn(u32, &mut Shift, &mut Working) -> Spelled;
type Read = fn(&[u8], &mut Shift, &mut Working) -> Outcome<Lookahead>;

pub(in crate::codecs) struct Entry {
    pub name: &'static str,
    /// The C extension module that holds it.
    pub home: &'static str,
    pub encode: (Function, Spell),
    pub decode: (Function, Read),
    pub decoding_tables: &'static [Table],
    /// If it has a shift state, this gives the bytes that end a text.
    pub end: Option<fn(&mut Shift) -> Vec<u8>>,
    pub reach: Reach,
    /// It asks for two bytes of room before it consults its table.
    pub asks_for_room_first: bool,
    /// How many of these bytes Python 2 blames for an error, given how many Python 3 does. That may be past the end.
    pub python2_blames: fn(&[u8], usize) -> usize,
}

const fn usual(
    name: &'static str,
    home: &'static str,
    encode: (Function, Spell),
    decode: (Function, Read),
    decoding_tables: &'static [Table],
) -> Entry {
    Entry {
        name,
        home,
        encode,
        decode,
        decoding_tables,
        end: None,
        reach: Reach::Slot,
        asks_for_room_first: true,
        python2_blames: |_, _| 2,
    }
}

impl Entry {
    pub fn reach_in(&self, profile: &Profile) -> Reach {
        match self.reach {
            Reach::Combination(_) if self.end.is_some() && profile.misses_iso2022_marks => Reach::Character,
            reach => reach,
        }
    }
}

const JIS_COMBINATIONS: Reach = Reach::Combination(|letter, mark| JIS.has(letter, mark));
const JIS_0213: &[Table] = &[
    Jis0208Decode,
    Jis0212Decode,
    Jis0213Plane1,
    Jis0213Plane2,
    Jis0213AstralPlane1,
    Jis0213AstralPlane2,
    Combinations,
];

macro_rules! euc_jis {
    ($name:literal, $edition:expr) => {
        Entry {
            reach: JIS_COMBINATIONS,
            asks_for_room_first: false,
            python2_blames: |bytes, _| if let [0x8F, ..] = bytes { 3 } else { 2 },
            ..usual(
                $name,
                "_codecs_jp",
                (Function::EucJis2004Encode, |ch, _, working| $edition.spell_euc(ch, working)),
                (Function::EucJis2004Decode, |bytes, _, working| $edition.read_euc(bytes, working)),
                JIS_0213,
            )
        }
    };
}

macro_rules! shift_jis {
    ($name:literal, $edition:expr) => {
        Entry {
            reach: JIS_COMBINATIONS,
            ..usual(
                $name,
                "_codecs_jp",
                (Function::ShiftJis2004Encode, |ch, _, working| $edition.spell_shifted(ch, working)),
                (Function::ShiftJis2004Decode, |bytes, _, working| $edition.read_shifted(bytes, working)),
                JIS_0213,
            )
        }
    };
}

macro_rules! iso2022 {
    ($name:literal, $reach:expr, $sets:expr) => {{
        const VARIANT: Variant = Variant { sets: &$sets, locks: matches!($sets[0], Korean) };
        Entry {
            reach: $reach,
            end: Some(iso2022::end),
            asks_for_room_first: false,
            python2_blames: |_, len| len,
            ..usual(
                $name,
                "_codecs_iso2022",
                (Function::Iso2022Encode, |ch, shift, working| VARIANT.spell(ch, shift, working)),
                (Function::Iso2022Decode, |bytes, shift, working| VARIANT.read(bytes, shift, working)),
                &[],
            )
        }
    }};
}

pub(super) static CODECS: &[Entry] = &[
    usual(
        "gb2312",
        "_codecs_cn",
        (Function::Gb2312Encode, chinese::spell_gb2312),
        (Function::Gb2312Decode, chinese::read_gb2312),
        &[Gb2312Decode],
    ),
    usual(
        "gbk",
        "_codecs_cn",
        (Function::GbkEncode, chinese::spell_gbk),
        (Function::GbkDecode, chinese::read_gbk),
        &[Gb2312Decode, GbkDecode],
    ),
    Entry {
        reach: Reach::Character,
        python2_blames: |bytes, _| if let [_, b'0'..=b'9', ..] = bytes { 4 } else { 2 },
        ..usual(
            "gb18030",
            "_codecs_cn",
            (Function::Gb18030Encode, chinese::spell_gb18030),
            (Function::Gb18030Decode, chinese::read_gb18030),
            &[Gb2312Decode, GbkDecode, Gb18030Decode, Gb18030Ranges],
        )
    },
    Entry {
        end: Some(chinese::end_hz),
        asks_for_room_first: false,
        python2_blames: |bytes, _| if let [0x80..=0xFF, ..] = bytes { 1 } else { 2 },
        ..usual(
            "hz",
            "_codecs_cn",
            (Function::HzEncode, chinese::spell_hz),
            (Function::HzDecode, chinese::read_hz),
            &[Gb2312Decode],
        )
    },
    usual(
        "big5",
        "_codecs_tw",
        (Function::Big5Encode, chinese::spell_big5),
        (Function::Big5Decode, chinese::read_big5),
        &[Big5Decode],
    ),
    usual(
        "cp950",
        "_codecs_tw",
        (Function::Cp950Encode, chinese::spell_cp950),
        (Function::Cp950Decode, chinese::read_cp950),
        &[Big5Decode, Cp950Decode],
    ),
    usual(
        "shift_jis",
        "_codecs_jp",
        (Function::ShiftJisEncode, japanese::spell_shift_jis),
        (Function::ShiftJisDecode, japanese::read_shift_jis),
        &[Jis0208Decode],
    ),
    usual(
        "cp932",
        "_codecs_jp",
        (Function::Cp932Encode, japanese::spell_cp932),
        (Function::Cp932Decode, japanese::read_cp932),
        &[Jis0208Decode, Cp932Decode],
    ),
    Entry {
        asks_for_room_first: false,
        python2_blames: |bytes, _| if let [0x8F, ..] = bytes { 3 } else { 2 },
        ..usual(
            "euc_jp",
            "_codecs_jp",
            (Function::EucJpEncode, japanese::spell_euc_jp),
            (Function::EucJpDecode, japanese::read_euc_jp),
            &[Jis0208Decode, Jis0212Decode],
        )
    },
    Entry {
        python2_blames: |bytes, _| if let [0xA4, 0xD4, ..] = bytes { 8 } else { 2 },
        ..usual(
            "euc_kr",
            "_codecs_kr",
            (Function::EucKrEncode, korean::spell_euc_kr),
            (Function::EucKrDecode, korean::read_euc_kr),
            &[Ksx1001Decode],
        )
    },
    usual(
        "cp949",
        "_codecs_kr",
        (Function::Cp949Encode, korean::spell_cp949),
        (Function::Cp949Decode, korean::read_cp949),
        &[Ksx1001Decode, Cp949Decode],
    ),
    usual(
        "johab",
        "_codecs_kr",
        (Function::JohabEncode, johab::spell),
        (Function::JohabDecode, johab::read),
        &[Ksx1001Decode],
    ),
    Entry {
        reach: Reach::Combination(|letter, mark| HKSCS.has(letter, mark)),
        ..usual(
            "big5hkscs",
            "_codecs_hk",
            (Function::HkscsEncode, hong_kong::spell),
            (Function::HkscsDecode, hong_kong::read),
            &[Big5Decode, HkscsDecode, HkscsAstralCodes, Combinations],
        )
    },
    euc_jis!("euc_jis_2004", Of2004),
    euc_jis!("euc_jisx0213", Of2000),
    shift_jis!("shift_jis_2004", Of2004),
    shift_jis!("shift_jisx0213", Of2000),
    iso2022!("iso2022_kr", Reach::Slot, [Korean]),
    iso2022!("iso2022_jp", Reach::Slot, [Jis0208, Roman, Jis1978]),
    iso2022!("iso2022_jp_1", Reach::Slot, [Jis0208, Jis0212, Roman, Jis1978]),
    iso2022!("iso2022_jp_2", Reach::Slot, [Jis0208, Jis0212, Korean, Chinese, Roman, Jis1978, Latin1, Greek]),
    iso2022!("iso2022_jp_ext", Reach::Slot, [Jis0208, Jis0212, Roman, Katakana, Jis1978]),
    iso2022!("iso2022_jp_3", JIS_COMBINATIONS, [Jis0208, FirstPlane(Of2000), SecondPlane(Of2000)]),
    iso2022!("iso2022_jp_2004", JIS_COMBINATIONS, [Jis0208, FirstPlane(Of2004), SecondPlane(Of2004)]),
];
