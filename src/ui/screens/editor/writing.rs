//! Writing the level to a file.

use std::path::PathBuf;

use super::state::EditorState;
use crate::platform::Platform;
use crate::source::{FileKind, UserFile};

/// Writes the level, replacing only the file that the work began from, or a file whose fingerprint
/// is `replaces`. With no path, the level is downloaded.
pub fn write(
    editor: &EditorState,
    platform: &Platform,
    path: Option<PathBuf>,
    replaces: Option<u64>,
) {
    let project = &editor.project;
    let name = path
        .as_ref()
        .map_or_else(|| project.file_name(), |path| path.to_string_lossy().into_owned());
    let expected = replaces.or((path == project.path).then_some(project.base));
    platform.write(
        editor.id,
        UserFile { name, path, bytes: project.document.to_bytes().into() },
        expected,
    );
}

/// Makes a typed path absolute, and gives it a level file's extension.
pub fn complete(typed: &str) -> PathBuf {
    let typed = typed.trim();
    let ending = match FileKind::by_name(typed) {
        FileKind::Level if typed.to_lowercase().ends_with(".ron") => "",
        FileKind::Replay | FileKind::Tour | FileKind::Backup => ".level.ron",
        _ => ".ron",
    };
    let name = format!("{typed}{ending}");
    let path = name
        .strip_prefix("~/")
        .zip(std::env::home_dir())
        .map_or(PathBuf::from(&name), |(rest, home)| home.join(rest));
    std::path::absolute(&path).unwrap_or(path)
}
