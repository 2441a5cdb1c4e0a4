//! Writes a GIF in which each frame has only the pixels that have changed.

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use wasm_bindgen::prelude::*;

use crate::palette::{self, CLEAR};

#[wasm_bindgen]
pub struct Animation {
    encoder: Encoder<Vec<u8>>,
    width: usize,
    shown: Vec<[u8; 4]>,
    /// It is written once it is known how long it stays.
    last: Option<Frame<'static>>,
}

#[wasm_bindgen]
impl Animation {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u16, height: u16) -> Result<Self, JsError> {
        let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, width: width.into(), shown: Vec::new(), last: None })
    }

    /// `pixels` are RGBA.
    pub fn add(&mut self, pixels: &[u8], milliseconds: u16) -> Result<(), JsError> {
        let pixels: &[[u8; 4]] = pixels.as_chunks().0;
        let changed: Vec<usize> = (0..pixels.len()).filter(|at| self.shown.get(*at) != Some(&pixels[*at])).collect();
        if let Some(frame) = self.frame(pixels, &changed) {
            self.last.replace(frame).map(|last| self.encoder.write_frame(&last)).transpose()?;
            self.shown = pixels.to_vec();
        }
        self.last.iter_mut().for_each(|last| last.delay += milliseconds / 10);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<u8>, JsError> {
        self.last.map(|last| self.encoder.write_frame(&last)).transpose()?;
        Ok(self.encoder.into_inner()?)
    }
}

impl Animation {
    /// The box around the changes. All else in it lets the frame before show through.
    fn frame(&self, pixels: &[[u8; 4]], changed: &[usize]) -> Option<Frame<'static>> {
        let columns = changed.iter().map(|at| at % self.width);
        let (left, top) = (columns.clone().min()?, changed.first()? / self.width);
        let (width, height) = (columns.max()? + 1 - left, changed.last()? / self.width + 1 - top);
        let (palette, indexes) = palette::reduce(&changed.iter().map(|at| pixels[*at]).collect::<Vec<_>>());
        let mut boxed = vec![CLEAR; width * height];
        for (at, index) in changed.iter().zip(indexes) {
            boxed[(at / self.width - top) * width + at % self.width - left] = index;
        }
        let frame = Frame::from_palette_pixels(width as u16, height as u16, boxed, palette, Some(CLEAR));
        Some(Frame { left: left as u16, top: top as u16, dispose: DisposalMethod::Keep, ..frame })
    }
}
