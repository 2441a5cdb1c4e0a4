//! The strscope page. It draws what `strscope` gives it, and knows no rule of CPython's.

mod app;
mod diagram;
mod download;
mod player;
mod upload;
mod view;

/// Smaller and faster than the default allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    yew::Renderer::<app::App>::new().render();
}
