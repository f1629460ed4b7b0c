//! The `longway` command. In a browser, the page calls the entry points in `src/web.rs` instead.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    longway::cli::run()
}

// Without a mention, the library would not be linked.
#[cfg(target_arch = "wasm32")]
use longway as _;

#[cfg(target_arch = "wasm32")]
fn main() {}
