//! Reading and writing users' files on disk.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::editor::fingerprint;
use crate::source::{Diagnostics, FileKind, Source, UserFile};

/// Reads no more than it takes to know that a file is too large.
pub fn read_file(path: &Path) -> Result<UserFile, Diagnostics> {
    let name = path.to_string_lossy();
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(FileKind::of(&name).limit() as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| {
            Diagnostics::about_file(&name, format!("cannot read the file: {error}"))
        })?;
    // A pipe cannot be read again, or saved to.
    let path = std::path::absolute(path).ok().filter(|path| path.is_file());
    Ok(UserFile { path, ..UserFile::new(&name, &bytes)? })
}

pub fn read_source(path: &Path) -> Result<Source, Diagnostics> {
    read_file(path)?.text()
}

/// Writes a file unless one is there whose [`fingerprint`] is not `expected`. That one is returned.
pub fn write_unless_changed(
    path: &Path,
    bytes: &[u8],
    expected: Option<u64>,
) -> io::Result<Option<UserFile>> {
    if path.is_file() {
        let found = read_file(path)
            .map_err(|unreadable| io::Error::other(unreadable.errors[0].message.clone()))?;
        if *found.bytes == *bytes {
            return Ok(None);
        } else if Some(fingerprint(&found.bytes)) != expected {
            return Ok(Some(found));
        }
    }
    write_file(path, bytes).map(|()| None)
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
    if let Ok(existing) = path.metadata() {
        if existing.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
