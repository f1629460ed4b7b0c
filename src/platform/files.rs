//! Reading and writing users' files on disk.

use std::fs::File;
use std::io::{self, Read, Write};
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

/// Replaces a file wholly or not at all.
pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A device such as `/dev/stdout` is written to, and a link is followed, rather than replaced.
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return std::fs::write(path, bytes);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
