//! Reading and writing users' files on disk.

use std::fs::File;
use std::io;
use std::io::{Read, Write};
use std::path::Path;

use crate::source::{Diagnostics, FileKind, Source, UserFile, fingerprint};

/// Reads no more than it takes to know that a file is too large.
pub fn read_file(path: &Path) -> Result<UserFile, Diagnostics> {
    let name = path.to_string_lossy();
    let read = |file: File| {
        let mut bytes = Vec::new();
        let mut rest = file.take(FileKind::TELLING_BYTES as u64);
        rest.read_to_end(&mut bytes)?;
        rest.set_limit((FileKind::of(&name, &bytes).limit() + 1 - bytes.len()) as u64);
        rest.read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    let bytes = File::open(path).and_then(read).map_err(|error: io::Error| {
        Diagnostics::about_file(&name, format!("cannot read the file: {error}"))
    })?;
    // A pipe cannot be read again, or saved to.
    let path = std::path::absolute(path).ok().filter(|path| path.is_file());
    Ok(UserFile { path, ..UserFile::new(&name, &bytes)? })
}

/// Reads enough of a file to tell its kind.
pub fn read_start(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(FileKind::TELLING_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_source(path: &Path) -> Result<Source, Diagnostics> {
    read_file(path)?.text()
}

/// Writes a file, unless the existing file's [`fingerprint`] is not `expected`: then returns that file.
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

/// Whether writing to `path` adds to a device, a pipe or this program's own output, and replaces nothing.
pub fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|existing| !existing.is_file())
        || is_stdout(path)
        || same_file(path, Path::new("/dev/stderr"))
}

pub fn is_stdout(path: &Path) -> bool {
    same_file(path, Path::new("/dev/stdout"))
}

/// A pipe has no path to resolve to, so names are compared first.
fn same_file(a: &Path, b: &Path) -> bool {
    a == b || matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

/// Replaces a file wholly or not at all. A link is followed, and [a stream](is_stream) is written to.
pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_stream(path) {
        return File::options().append(true).open(path)?.write_all(bytes);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new()
        .prefix(".longway-")
        .make_in(folder, |path| File::create_new(path))?;
    if let Ok(existing) = path.metadata() {
        if existing.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    // Syncing the folder makes the rename survive a power cut. Windows cannot open a folder, and need not.
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(())
}
