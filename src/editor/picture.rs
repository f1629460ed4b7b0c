//! The picture that a map is traced from, and the maker's corrections to the tracing.

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use super::manual_edits::ManualEdits;
use crate::import::{Picture, Rgb, Role, Tracing};
use crate::source::{Diagnostics, UserFile};

/// Drafts are written again after every edit, so they keep no picture that is larger than this.
const MAX_BYTES_IN_A_DRAFT: usize = 8 << 20;

/// What the maker has said about a picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cutting {
    /// A cell's side in pixels, if it is not to be inferred.
    pub side: Option<f32>,
    /// Corrections to the palette, the earliest first.
    pub roles: Vec<(Rgb, Role)>,
    pub edits: ManualEdits,
}

pub struct TracedPicture {
    picture: Picture,
    name: String,
    /// The file in Base64, if a draft has room for it.
    encoded: Option<Arc<str>>,
    /// The tracing for the side that was last asked for, with no corrections.
    guessed: (Option<f32>, Result<Tracing, Diagnostics>),
}

/// A picture and its cutting, as a draft stores them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DraftPicture {
    name: String,
    base64: Arc<str>,
    side: Option<f32>,
    roles: Vec<(String, String)>,
    #[serde(default)]
    #[serde(rename = "handiwork")]
    edits: ManualEdits,
}

impl TracedPicture {
    pub(super) fn open(file: &UserFile) -> Result<Self, Diagnostics> {
        let picture = Picture::decode(file)?;
        let encoded = (file.bytes.len() <= MAX_BYTES_IN_A_DRAFT)
            .then(|| BASE64_STANDARD.encode(&file.bytes).into());
        Ok(Self {
            guessed: (None, Tracing::new(&picture, None)),
            picture,
            name: file.name.clone(),
            encoded,
        })
    }

    /// A correction for a colour that this cutting does not find is passed over.
    pub(super) fn trace(&mut self, cutting: &Cutting) -> Result<Tracing, Diagnostics> {
        if self.guessed.0 != cutting.side {
            self.guessed = (cutting.side, Tracing::new(&self.picture, cutting.side));
        }
        let mut tracing = self.guessed.1.clone()?;
        for &(colour, role) in &cutting.roles {
            tracing.assign(colour, role).ok();
        }
        Ok(tracing)
    }

    pub(super) fn for_draft(&self, cutting: &Cutting) -> Option<DraftPicture> {
        let roles = cutting
            .roles
            .iter()
            .map(|(colour, role)| (colour.to_string(), role.to_string()))
            .collect();
        Some(DraftPicture {
            name: self.name.clone(),
            base64: self.encoded.clone()?,
            side: cutting.side,
            roles,
            edits: cutting.edits.clone(),
        })
    }
}

impl DraftPicture {
    /// `None` if the picture is damaged. The draft's text is whole without it.
    pub(super) fn restore(&self) -> Option<(TracedPicture, Cutting)> {
        let file = UserFile::new(&self.name, &BASE64_STANDARD.decode(&*self.base64).ok()?).ok()?;
        let parse =
            |(colour, role): &(String, String)| Some((colour.parse().ok()?, role.parse().ok()?));
        let side = self.side.filter(|side| (1.0..=8192.0).contains(side));
        Some((
            TracedPicture::open(&file).ok()?,
            Cutting {
                side,
                roles: self.roles.iter().filter_map(parse).collect(),
                edits: self.edits.clone(),
            },
        ))
    }
}
