//! The `longway` command. In a browser, the page calls the entry points in `src/web.rs` instead.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    longway::cli::run()
}

#[cfg(target_arch = "wasm32")]
fn main() {}
