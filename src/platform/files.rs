//! Reading users' files from disk.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::source::{Diagnostics, MAX_FILE_BYTES, Source};

/// Reads no more than it takes to know that a file is too large.
pub fn read_source(path: &Path) -> Result<Source, Diagnostics> {
    let name = path.to_string_lossy();
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| {
            Diagnostics::about_file(&name, format!("cannot read the file: {error}"))
        })?;
    Source::decode(&name, &bytes)
}
