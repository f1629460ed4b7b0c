//! Borrows the letters that the built-in fonts lack, such as Chinese ones, from the player's system.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{FontData, FontTweak, Shape};
use bevy_egui::{EguiContext, EguiFullOutput, EguiPostUpdateSet};
use skrifa::{FontRef, MetadataProvider};

use super::theme::{Font, PLAIN_FONT};
use crate::platform::{FontFile, Platform, Reply};

/// A level or a name cannot make the game ask for more letters than this.
const MAX_LETTERS: usize = 8192;

#[derive(Resource, Default)]
pub struct SystemFonts {
    /// Every letter beyond ASCII that has been on screen.
    seen: BTreeSet<char>,
    /// The letters among those that no font has.
    lacking: BTreeSet<char>,
    /// The lacking letters that the system has yet to be asked for.
    unasked: Vec<char>,
    is_awaiting_answer: bool,
    borrowed: Vec<FontFile>,
}

impl SystemFonts {
    /// The letters that are drawn as boxes.
    pub const fn lacking(&self) -> &BTreeSet<char> {
        &self.lacking
    }

    fn note(&mut self, shape: &Shape) {
        match shape {
            Shape::Vec(shapes) => {
                for shape in shapes {
                    self.note(shape);
                }
            }
            Shape::Text(shape) if !shape.galley.text().is_ascii() => {
                for letter in shape.galley.text().chars() {
                    self.note_letter(letter);
                }
            }
            _ => {}
        }
    }

    fn note_letter(&mut self, letter: char) {
        if letter.is_ascii() || self.seen.len() >= MAX_LETTERS || self.seen.contains(&letter) {
            return;
        }
        self.seen.insert(letter);
        if !self.has(letter) {
            self.lacking.insert(letter);
            self.unasked.push(letter);
        }
    }

    fn has(&self, letter: char) -> bool {
        let borrowed = self.borrowed.iter().map(|font| FontRef::from_index(font.bytes, font.index));
        let mut fonts = borrowed.chain([FontRef::new(PLAIN_FONT)]).flatten();
        fonts.any(|font| font.charmap().map(letter).is_some())
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SystemFonts>().add_systems(Update, install).add_systems(
        PostUpdate,
        ask.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
    );
}

fn ask(output: Single<&EguiFullOutput>, mut fonts: ResMut<SystemFonts>, platform: Res<Platform>) {
    for clipped in output.0.iter().flat_map(|output| &output.shapes) {
        fonts.note(&clipped.shape);
    }
    // One request at a time, since its answer may have the next letters too.
    if !fonts.unasked.is_empty() && !fonts.is_awaiting_answer {
        fonts.is_awaiting_answer = true;
        platform.find_fonts(std::mem::take(&mut fonts.unasked));
    }
}

fn install(
    mut replies: MessageReader<Reply>,
    mut context: Single<&mut EguiContext>,
    mut fonts: ResMut<SystemFonts>,
) {
    for reply in replies.read() {
        let Reply::Fonts(found) = reply else { continue };
        for &font in found {
            let fallback = |face: Font| InsertFontFamily {
                family: face.id().family,
                priority: FontPriority::Lowest,
            };
            context.get_mut().add_font(FontInsert {
                name: format!("system {}", fonts.borrowed.len()),
                // Hinting would bend the stacked rectangles that a page's letters are made of.
                data: FontData {
                    index: font.index,
                    tweak: FontTweak { hinting: Some(false), ..default() },
                    ..FontData::from_static(font.bytes)
                },
                families: Vec::from([Font::BODY, Font::STRONG, Font::CODE].map(fallback)),
            });
            fonts.borrowed.push(font);
        }
        fonts.lacking =
            fonts.lacking.iter().copied().filter(|&letter| !fonts.has(letter)).collect();
        let SystemFonts { unasked, lacking, is_awaiting_answer, .. } = &mut *fonts;
        unasked.retain(|letter| lacking.contains(letter));
        *is_awaiting_answer = false;
    }
}
