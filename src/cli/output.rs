//! Printing results, for people or as JSON.

use std::io::Write;
use std::process::ExitCode;

use serde::Serialize;

use crate::source::{Diagnostic, Diagnostics};

#[derive(Clone, Copy)]
pub(super) struct Output {
    pub json: bool,
}

/// What `check` says of a file, and what any command says of a bad one.
#[derive(Serialize)]
pub(super) struct Verdict<'a> {
    pub file: &'a str,
    pub ok: bool,
    pub routes: &'a [Option<f64>],
    pub errors: &'a [Diagnostic],
}

impl Output {
    pub fn result(self, data: &impl Serialize, for_people: impl FnOnce() -> String) {
        let text = if self.json {
            serde_json::to_string(data).expect("plain data serialises")
        } else {
            for_people()
        };
        // `println!` would panic when the reader, such as `head`, has already gone.
        writeln!(std::io::stdout(), "{text}").ok();
    }

    pub fn failure(self, diagnostics: &Diagnostics) -> ExitCode {
        if self.json {
            self.result(
                &Verdict {
                    file: &diagnostics.file,
                    ok: false,
                    routes: &[],
                    errors: &diagnostics.errors,
                },
                String::new,
            );
        } else {
            writeln!(std::io::stderr(), "{diagnostics}\n").ok();
        }
        ExitCode::FAILURE
    }
}

/// "route 8.8", or a summary when there are many.
pub(super) fn describe_routes(routes: &[Option<f64>]) -> String {
    const MOST_LISTED: usize = 8;
    let describe =
        |route: &Option<f64>| route.map_or("unknown".to_owned(), |length| format!("{length:.2}"));
    let listed: Vec<String> = routes.iter().take(MOST_LISTED).map(describe).collect();
    match routes.len() {
        1 => format!("route {}", listed[0]),
        count if count <= MOST_LISTED => format!("routes {}", listed.join(", ")),
        count => format!("routes {} and {} more", listed.join(", "), count - MOST_LISTED),
    }
}
