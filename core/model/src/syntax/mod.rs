//! From typed text to a syntax tree: clean the paste, split it into tokens, and parse those.
//!
//! Nothing here touches the heap. Literals stay source text until the compiler makes objects of them.

mod atom;
mod bare_text;
mod block;
mod checks;
mod definition;
mod diagnosis;
mod error;
mod expression;
mod f_string;
mod import;
mod lexer;
mod mentions;
mod mistake;
mod number;
mod offer;
mod operator;
mod parser;
mod partial;
mod paste;
mod program;
mod repair;
mod statement;
mod suffix;
mod target;
pub(crate) mod tree;
mod verdict;
pub(crate) mod walk;

pub(crate) use error::SyntaxError;
pub(crate) use mentions::{Mention, mentions};
pub use offer::offer_after;
pub(crate) use partial::{Runnable, runnable};
pub(crate) use paste::Cleaned;
pub(crate) use program::{has_bad_token, parse};

use crate::Span;
use error::ParseError;
use mistake::Mistake;
