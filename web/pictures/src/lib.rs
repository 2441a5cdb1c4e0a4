//! The encoders that a browser lacks.

mod animation;
mod palette;
mod tall;

use qrcode::{Color, EcLevel, QrCode};
use wasm_bindgen::prelude::*;

/// The modules row by row, with 1 for dark. Nothing if the text is too long.
#[wasm_bindgen]
pub fn qr_code(text: &str) -> Option<Vec<u8>> {
    let code = QrCode::with_error_correction_level(text, EcLevel::L).ok()?;
    Some(code.into_colors().into_iter().map(|colour| u8::from(colour == Color::Dark)).collect())
}
