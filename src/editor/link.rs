//! A level packed into the fragment of a URL, which a browser never sends to a server.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::source::{Diagnostics, MAX_FILE_BYTES, UserFile};

const PREFIX: &str = "#level=";
const NAME: &str = "shared-level.ron";
/// Firefox accepts no address longer than a mebibyte.
const LONGEST: usize = 1_000_000;

/// The fragment for a level's text, with its `#`. `None` if it would be too long for a browser.
pub fn pack(text: &str) -> Option<String> {
    let fragment =
        PREFIX.to_owned() + &URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text.as_bytes(), 9));
    (fragment.len() <= LONGEST).then_some(fragment)
}

/// `None` if the fragment is not meant to hold a level.
pub fn unpack(fragment: &str) -> Option<Result<UserFile, Diagnostics>> {
    // A link copied from the end of a sentence often includes the punctuation.
    let digits = fragment.strip_prefix(PREFIX)?.trim_end_matches(['.', ',', ')', '!', '?', ' ']);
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
