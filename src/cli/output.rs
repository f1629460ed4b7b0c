//! Printing results, for people or as JSON.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use serde::Serialize;

use crate::source::{Diagnostic, Diagnostics, is_unprintable, printable};

#[derive(Clone, Copy)]
pub(super) struct Output {
    pub json: bool,
    /// Whether a file is being written to standard output, so that results go to standard error.
    pub stdout_is_taken: bool,
}

/// The result of `check` for a file, and of any command for a bad file.
#[derive(Serialize)]
pub(super) struct Verdict<'a> {
    pub file: &'a str,
    pub ok: bool,
    pub routes: &'a [Option<f64>],
    pub errors: &'a [Diagnostic],
    pub warnings: &'a [Diagnostic],
}

impl Output {
    /// Returns the status so far: a failure, if the result could not be written.
    #[must_use]
    pub fn result(self, data: &impl Serialize, for_people: impl FnOnce() -> String) -> ExitCode {
        let text = if self.json {
            escape_json(&serde_json::to_string(data).expect("plain data serialises"))
        } else {
            for_people()
        };
        if self.stdout_is_taken {
            remark(&text);
            return ExitCode::SUCCESS;
        }
        print(&text)
    }

    /// A failure that is about an address or a link, and so has no line or column.
    pub fn refusal(self, address: &str, reason: &str) -> ExitCode {
        if self.json {
            return self.failure(&Diagnostics::about_file(address, reason));
        }
        remark(&format!("error: {reason}\n--> {address}"));
        ExitCode::FAILURE
    }

    pub fn failure(self, diagnostics: &Diagnostics) -> ExitCode {
        if self.json {
            let (file, errors) = (&diagnostics.file, &diagnostics.errors);
            _ = self.result(
                &Verdict { file, ok: false, routes: &[], errors, warnings: &[] },
                String::new,
            );
        } else {
            remark(&format!("{diagnostics}\n"));
        }
        ExitCode::FAILURE
    }
}

/// Reports a mistake in the arguments that only shows once they have been parsed.
pub(super) fn bad_command_line(message: &str) -> ExitCode {
    remark(&format!("error: {message}"));
    ExitCode::from(2)
}

/// Writes a line to standard output. A reader closing the pipe, as `head` does, is not a failure.
pub(super) fn print(text: &str) -> ExitCode {
    let mut stdout = io::stdout().lock();
    match writeln!(stdout, "{}", for_terminal(text)).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            remark(&format!("error: cannot write the output: {error}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Writes a line to standard error, if it can be written. `eprintln!` would panic if not.
pub(super) fn remark(text: &str) {
    writeln!(io::stderr(), "{}", for_terminal(text)).ok();
}

/// All output passes through here, so no text from a file can control the terminal.
fn for_terminal(text: &str) -> String {
    Vec::from_iter(text.split('\n').map(printable)).join("\n")
}

/// Escapes unprintable characters. JSON holds them raw only within strings, where an escape means the same.
fn escape_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if is_unprintable(character) {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// "route 8.8", or a summary when there are many.
pub(super) fn describe_routes(routes: &[Option<f64>]) -> String {
    const MAX_LISTED: usize = 8;
    let describe =
        |route: &Option<f64>| route.map_or("unknown".to_owned(), |length| format!("{length:.2}"));
    let listed: Vec<String> = routes.iter().take(MAX_LISTED).map(describe).collect();
    match routes.len() {
        1 => format!("route {}", listed[0]),
        count if count <= MAX_LISTED => format!("routes {}", listed.join(", ")),
        count => format!("routes {} and {} more", listed.join(", "), count - MAX_LISTED),
    }
}
