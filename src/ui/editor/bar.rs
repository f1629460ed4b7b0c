//! The editor's top bar: the file, and what can be done with it.

use bevy_egui::egui::{Align2, Rect};

use super::{EditorState, drafts};
use crate::platform::Platform;
use crate::ui::action::{Action, Edit, Go, Play};
use crate::ui::layout::{cut_left, cut_right};
use crate::ui::paint::Facts;
use crate::ui::sheet::{Sheet, Style};
use crate::ui::theme::bold;
use crate::view::palette::{AMBER, TEXT};

pub(super) fn draw(sheet: &mut Sheet, rect: Rect, facts: &Facts, bench: &EditorState) {
    sheet.panel(rect);
    let mut row = rect.shrink(sheet.layout.pick(7.0, 3.0));
    let mut buttons: Vec<(&str, &str, Action, &str)> = vec![
        ("back", "← Title", Go::Title.into(), "The level stays open here"),
        ("new", "New", Edit::New.into(), "Unsaved work is kept as a draft"),
        (
            "open",
            "Open",
            Go::OpenFile.into(),
            "A level, a picture or a .map; or drop one here (Ctrl+O)",
        ),
    ];
    buttons.extend(match Platform::HAS_PATHS {
        true => [
            ("save", "Save", Edit::Save.into(), "Ctrl+S"),
            ("save as", "Save as", Edit::SaveAs.into(), "Ctrl+Shift+S"),
        ],
        false => [
            ("save", "Download", Edit::Save.into(), "Ctrl+S"),
            ("link", "Copy link", Edit::CopyLink.into(), "The link holds the whole level"),
        ],
    });
    if drafts::others(&facts.drafts, bench).next().is_some() {
        buttons.push((
            "drafts",
            "Drafts",
            Edit::ShowDrafts.into(),
            "Other work that is being kept for you",
        ));
    }
    for (name, label, action, tip) in buttons {
        let width = sheet.width_of(label, bold(14.0)) + sheet.layout.pick(22.0, 8.0);
        sheet
            .text_button(name, cut_left(&mut row, width, 4.0), label, Style::Plain, action)
            .on_hover_text(tip);
    }

    let playtest = cut_right(&mut row, sheet.layout.pick(128.0, 100.0), 8.0);
    sheet.text_button("playtest", playtest, "Playtest (F2)", Style::Primary, Go::Flip);
    let document = &bench.project.document;
    for (icon, is_usable, action, tip) in [
        ("fit", true, Action::from(Play::Fit), "Fit the board to the window (Home)"),
        ("redo", document.can_redo(), Edit::Redo.into(), "Redo (Ctrl+Y)"),
        ("undo", document.can_undo(), Edit::Undo.into(), "Undo (Ctrl+Z)"),
    ] {
        let style = if is_usable { Style::Plain } else { Style::Dim };
        sheet.icon_button(icon, cut_right(&mut row, 38.0, 4.0), style, action).on_hover_text(tip);
    }
    let (state, colour) = match (bench.is_modified, Platform::HAS_PATHS) {
        (false, _) => ("", TEXT),
        (true, false)
            if facts.drafts.trouble().is_none() && facts.drafts.get(bench.id).is_some() =>
        {
            (" (draft)", TEXT)
        }
        (true, _) => (" (unsaved)", AMBER),
    };
    if row.width() > 60.0 {
        let name = bench.project.file_name() + state;
        sheet.fitted(row.shrink(4.0), Align2::CENTER_CENTER, &name, bold(13.0), colour);
    }
}
