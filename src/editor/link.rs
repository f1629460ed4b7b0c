//! A level or a pack, compressed into the fragment of a URL, which a browser never sends to a server.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::source::{Diagnostics, MAX_FILE_BYTES, UserFile};

const PREFIX: &str = "#level=";
const NAME: &str = "shared-level.ron";
/// Firefox accepts no address longer than a mebibyte.
pub const MAX_LENGTH: usize = 1_000_000;

/// The fragment for the text of a level or a pack, with its `#`. `None` if it would be too long for a browser.
pub fn pack(text: &str) -> Option<String> {
    let fragment =
        PREFIX.to_owned() + &URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text.as_bytes(), 9));
    (fragment.len() <= MAX_LENGTH).then_some(fragment)
}

/// Whether `text` is meant to be a link to a level or a pack, even if it is damaged.
pub fn is_meant(text: &str) -> bool {
    text.contains(PREFIX)
}

/// Takes a whole link, or only its fragment. `None` if it is not [meant](is_meant) as one.
pub fn unpack(link: &str) -> Option<Result<UserFile, Diagnostics>> {
    // A link that is copied from a message may be broken over lines, and have words or punctuation after it.
    // zlib knows where its stream ends, so whatever follows is decoded along with it, and never read.
    let letters = link.split_once(PREFIX)?.1.chars().filter(|letter| !letter.is_whitespace());
    let mut digits = String::from_iter(
        letters.take_while(|&letter| letter.is_ascii_alphanumeric() || "-_".contains(letter)),
    );
    while !digits.len().is_multiple_of(4) {
        digits.push('A');
    }
    let packed = URL_SAFE_NO_PAD.decode(digits).unwrap_or_default();
    Some(match decompress_to_vec_zlib_with_limit(&packed, MAX_FILE_BYTES + 1) {
        Ok(bytes) => UserFile::new(NAME, &bytes),
        // The unpacked text is over the size limit, and is refused like any other file that large.
        Err(error) if error.status == TINFLStatus::HasMoreOutput => {
            UserFile::new(NAME, &error.output)
        }
        Err(_) => {
            Err(Diagnostics::about_file(NAME, "the link is damaged or cut short; ask for it again"))
        }
    })
}
