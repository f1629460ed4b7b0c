//! Turns the files in `levels/` and `assets/art/` into data that the game embeds,
//! so that adding a level or a picture takes nothing but the file. It also trims the fonts.

#[cfg(feature = "gui")]
mod fonts;
#[cfg(feature = "gui")]
#[path = "../src/view/atlas/outline_format.rs"]
mod outline_format;
#[cfg(feature = "gui")]
mod pictures;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("campaign.rs"), list_levels("levels")?)?;
    fs::write(out.join("arenas.rs"), list_levels("levels/versus")?)?;
    #[cfg(feature = "gui")]
    pictures::trace(Path::new("assets/art"), &out)?;
    #[cfg(feature = "gui")]
    fonts::cut(&out)?;
    Ok(())
}

/// Code for a slice of the levels in `folder`.
fn list_levels(folder: &str) -> Result<String> {
    let entry = |id: &String| {
        let path: String = format!("/{folder}/{id}.ron");
        format!(
            "BuiltInLevel {{ id: {id:?}, text: include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?})) }},"
        )
    };
    let entries: String = stems(Path::new(folder), "ron")?.iter().map(entry).collect();
    Ok(format!("&[{entries}]"))
}

/// The sorted names, without their ending, of the files in `folder` that have that ending.
fn stems(folder: &Path, ending: &str) -> Result<Vec<String>> {
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut stems = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        stems.extend(
            name.strip_suffix(&format!(".{ending}"))
                .filter(|stem| !stem.starts_with('.'))
                .map(str::to_owned),
        );
    }
    stems.sort();
    Ok(stems)
}
