//! The strscope player. It draws the traces that the engine gives it, and knows no rule of CPython's.

mod app;
mod exports;
mod handle;
mod host;
mod player;
mod readings;
mod topics;
mod upload;
mod view;

/// Smaller and faster than the default allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
