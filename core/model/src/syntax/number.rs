//! Number tokens.

use super::lexer::{Lexer, is_ascii_in_name};
use super::parser::Parsed;
use super::{Mistake, ParseError};
use crate::Reason;

/// Python 3 makes no integer of more decimal digits than this.
const MOST_DIGITS: usize = 4300;
/// The keywords that valid code can have straight after a number.
const FOLLOWERS: [&str; 8] = ["and", "else", "for", "if", "in", "is", "not", "or"];

#[derive(Clone, Debug)]
pub(super) enum Number {
    Int(i64),
    Long { digits: String, radix: u32 },
    Float(f64),
}

impl Lexer<'_> {
    pub fn number(&mut self) -> Parsed<Number> {
        let (start, is_old) = (self.at, self.profile.has_old_grammar);
        let mut radix = match self.rest().as_bytes() {
            [b'0', b'x' | b'X', ..] => 16,
            [b'0', b'o' | b'O', ..] => 8,
            [b'0', b'b' | b'B', ..] => 2,
            _ => 10,
        };
        self.at += if radix == 10 { 0 } else { 2 };
        let digits = self.digits(radix);
        let is_float = radix == 10 && self.fraction_and_exponent();
        let written = self.source.text[start..self.at].replace('_', "");
        if radix == 10 && self.skip(&['j', 'J']) {
            return Err(ParseError::refused(Reason::NotModelled, "complex", self.span_from(start)));
        }
        let is_long = is_old && !is_float && self.skip(&['l', 'L']);
        if digits.is_empty() && !is_float {
            return Err(self.bad_number(start, radix));
        }
        self.check_end(start, radix)?;
        if is_float {
            return written.parse().map(Number::Float).map_err(|_| self.bad_number(start, radix));
        } else if radix == 10 && digits.starts_with('0') && digits.contains(|digit| digit != '0') {
            radix = 8;
            if !is_old || digits.contains(['8', '9']) {
                return Err(Mistake::LeadingZero.at(self.span_from(start)).into());
            }
        }
        match i64::from_str_radix(&digits, radix) {
            Ok(value) if !is_long && self.profile.is_plain_int(value) => Ok(Number::Int(value)),
            _ if radix == 10 && digits.len() > MOST_DIGITS && !is_old => {
                Err(ParseError::refused(Reason::NotModelled, &digits, self.span_from(start)))
            }
            _ => Ok(Number::Long { digits, radix }),
        }
    }

    fn skip(&mut self, choices: &[char]) -> bool {
        let found = self.rest().starts_with(choices);
        self.at += usize::from(found);
        found
    }

    /// Without the underscores between them.
    fn digits(&mut self, radix: u32) -> String {
        let mut digits = String::new();
        loop {
            let may_group = !self.profile.has_old_grammar && (radix != 10 || !digits.is_empty());
            let gap = usize::from(may_group && self.rest().starts_with('_'));
            let Some(digit) = self.rest()[gap..].chars().next().filter(|ch| ch.is_digit(radix)) else { return digits };
            digits.push(digit);
            self.at += gap + 1;
        }
    }

    /// Returns whether there is either.
    fn fraction_and_exponent(&mut self) -> bool {
        let start = self.at;
        if self.skip(&['.']) {
            self.digits(10);
        }
        let mantissa_end = self.at;
        if self.skip(&['e', 'E']) {
            self.skip(&['+', '-']);
            if self.digits(10).is_empty() {
                self.at = mantissa_end;
            }
        }
        self.at > start
    }

    fn check_end(&mut self, start: usize, radix: u32) -> Parsed {
        let (rest, written) = (self.rest(), &self.source.text[start..self.at]);
        let is_cut_exponent = matches!(rest.as_bytes(), [b'e' | b'E', b'+' | b'-', ..]);
        let is_odd = is_cut_exponent || (written.len() > 1 && written.starts_with('0') && radix == 10);
        let is_digit = rest.starts_with(|ch: char| ch.is_ascii_digit());
        match FOLLOWERS.iter().find(|word| rest.starts_with(**word)) {
            _ if self.profile.grammar.blames_number_for_neighbour && rest.starts_with(|ch: char| !ch.is_ascii()) => {
                Err(self.bad_number(start, radix))
            }
            _ if !rest.starts_with(is_ascii_in_name) => Ok(()),
            Some(_) if self.profile.has_old_grammar || (self.profile.terse_syntax_errors && !is_odd) => Ok(()),
            Some(word) => Err(ParseError::refused(Reason::NotModelled, &format!("1{word}"), self.span_from(start))),
            None if is_odd => Err(ParseError::refused(Reason::Unexpected, written, self.span_from(start))),
            // The older tokenizers leave the rest for the next token.
            None if self.profile.has_old_grammar => Ok(()),
            None if self.profile.terse_syntax_errors
                && !is_digit
                && (!rest.starts_with('_') || written.ends_with('.')) =>
            {
                Ok(())
            }
            None => Err(self.bad_number(start, radix)),
        }
    }

    fn bad_number(&mut self, start: usize, radix: u32) -> ParseError {
        let rest = self.take_while(is_ascii_in_name);
        let base = match radix {
            2 => "binary",
            8 => "octal",
            10 => "decimal",
            _ => "hexadecimal",
        };
        match rest.strip_prefix('_').unwrap_or(rest).chars().next().filter(char::is_ascii_digit) {
            Some(digit) if radix < 10 => {
                Mistake::BadDigit.about(&format!("'{digit}' in {base}"), self.span_from(start))
            }
            _ => Mistake::BadNumber.about(base, self.span_from(start)),
        }
        .into()
    }
}
