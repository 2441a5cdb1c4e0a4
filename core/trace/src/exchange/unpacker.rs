//! Reads what `postcard` has packed, for a player.
//!
//! postcard's own reader can fail at every field, and the code that cleans up after it is most of a derived
//! `Deserialize`. Replies come from the same build as their reader, so this one panics instead.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

/// The bytes that are still to be read.
pub(super) struct Unpacker<'de>(pub &'de [u8]);

#[derive(Debug)]
pub(super) enum Never {}

impl fmt::Display for Never {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        match *self {}
    }
}

impl std::error::Error for Never {}

impl de::Error for Never {
    fn custom<T: fmt::Display>(_: T) -> Self {
        damaged()
    }
}

fn damaged() -> ! {
    panic!("the bytes are not a reply of this build")
}

impl<'de> Unpacker<'de> {
    pub fn read<T: Deserialize<'de>>(&mut self) -> T {
        let Ok(value) = T::deserialize(self);
        value
    }

    fn byte(&mut self) -> u8 {
        *self.0.split_off_first().unwrap_or_else(|| damaged())
    }

    /// Seven bits to a byte, low ones first. The top bit says that more follow.
    fn number(&mut self) -> u64 {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.byte();
            number |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return number;
            }
        }
        damaged()
    }

    /// The sign is in the lowest bit.
    fn signed(&mut self) -> i64 {
        let number = self.number();
        (number >> 1).cast_signed() ^ -(number & 1).cast_signed()
    }

    fn bytes(&mut self) -> &'de [u8] {
        let length = self.number() as usize;
        self.0.split_off(..length).unwrap_or_else(|| damaged())
    }

    fn text(&mut self) -> &'de str {
        str::from_utf8(self.bytes()).unwrap_or_else(|_| damaged())
    }
}

/// Each row is a method, its other parameters' types, and what it does with the unpacker and the visitor.
macro_rules! methods {
    ($packed:ident, $visitor:ident: $($method:ident($($type:ty),*) => $value:expr;)*) => {$(
        #[inline(always)]
        fn $method<V: Visitor<'de>>(self, $(_: $type,)* $visitor: V) -> Result<V::Value, Never> {
            let $packed = self;
            $value
        }
    )*};
}

type Names = &'static [&'static str];

impl<'de> Deserializer<'de> for &mut Unpacker<'de> {
    type Error = Never;

    methods! { packed, visitor:
        deserialize_bool() => visitor.visit_bool(packed.byte() != 0);
        deserialize_u8() => visitor.visit_u8(packed.byte());
        deserialize_u16() => visitor.visit_u16(packed.number() as u16);
        deserialize_u32() => visitor.visit_u32(packed.number() as u32);
        deserialize_u64() => visitor.visit_u64(packed.number());
        deserialize_i8() => visitor.visit_i8(packed.byte().cast_signed());
        deserialize_i16() => visitor.visit_i16(packed.signed() as i16);
        deserialize_i32() => visitor.visit_i32(packed.signed() as i32);
        deserialize_i64() => visitor.visit_i64(packed.signed());
        deserialize_char() => visitor.visit_borrowed_str(packed.text());
        deserialize_str() => visitor.visit_borrowed_str(packed.text());
        deserialize_string() => visitor.visit_borrowed_str(packed.text());
        deserialize_bytes() => visitor.visit_borrowed_bytes(packed.bytes());
        deserialize_byte_buf() => visitor.visit_borrowed_bytes(packed.bytes());
        deserialize_option() => if packed.byte() == 0 { visitor.visit_none() } else { visitor.visit_some(packed) };
        deserialize_seq() => visitor.visit_seq(Items { left: packed.number() as usize, packed });
        deserialize_newtype_struct(&'static str) => visitor.visit_newtype_struct(packed);
        deserialize_tuple(usize) => visitor.visit_seq(packed);
        deserialize_tuple_struct(&'static str, usize) => visitor.visit_seq(packed);
        deserialize_struct(&'static str, Names) => visitor.visit_seq(packed);
        deserialize_enum(&'static str, Names) => visitor.visit_enum(packed);
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Never> {
        panic!("a reply has a kind of value that the unpacker has no row for")
    }

    serde::forward_to_deserialize_any!(f32 f64 unit unit_struct map identifier ignored_any);

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// The fields of a struct or a tuple, which knows how many it has.
impl<'de> de::SeqAccess<'de> for &mut Unpacker<'de> {
    type Error = Never;

    #[inline(always)]
    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Never> {
        seed.deserialize(&mut **self).map(Some)
    }

    #[inline(always)]
    fn next_element<T: Deserialize<'de>>(&mut self) -> Result<Option<T>, Never> {
        Ok(Some(self.read()))
    }
}

struct Items<'a, 'de> {
    packed: &'a mut Unpacker<'de>,
    left: usize,
}

impl<'de> de::SeqAccess<'de> for Items<'_, 'de> {
    type Error = Never;

    #[inline(always)]
    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Never> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        seed.deserialize(&mut *self.packed).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.left)
    }
}

impl<'de> de::EnumAccess<'de> for &mut Unpacker<'de> {
    type Error = Never;
    type Variant = Self;

    #[inline(always)]
    fn variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<(T::Value, Self), Never> {
        let index = self.number() as u32;
        seed.deserialize(index.into_deserializer()).map(|variant| (variant, self))
    }
}

impl<'de> de::VariantAccess<'de> for &mut Unpacker<'de> {
    type Error = Never;

    fn unit_variant(self) -> Result<(), Never> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Never> {
        seed.deserialize(self)
    }

    methods! { packed, visitor:
        tuple_variant(usize) => visitor.visit_seq(packed);
        struct_variant(Names) => visitor.visit_seq(packed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reads_what_postcard_packs() {
        let numbers = (u8::MAX, 128_u16, u32::MAX, u64::MAX, i8::MIN, -64_i16, i32::MAX, i64::MIN);
        let others = (true, '我', "é".to_owned(), vec![None, Some(3_usize..300)], Err::<u8, _>(7_u32));
        let packed = postcard::to_allocvec(&(&numbers, &others)).unwrap();
        let mut unpacker = Unpacker(&packed);
        assert_eq!((numbers, others), unpacker.read());
        assert!(unpacker.0.is_empty());
    }
}
