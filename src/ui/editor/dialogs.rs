//! The editor's questions: where to save, what to do about a file in the way, and which draft to restore or discard.

use bevy_egui::egui::{Align2, Id, Key, Rect, TextEdit, UiBuilder, vec2};

use super::EditorState;
use super::drafts::others;
use crate::platform::Platform;
use crate::source::{UserFile, quote};
use crate::ui::action::{Action, Edit, Go};
use crate::ui::flow::Dialog;
use crate::ui::layout::{FINGER, columns, cut_bottom, cut_right, cut_top};
use crate::ui::paint::Facts;
use crate::ui::screens::{ago, dialog};
use crate::ui::sheet::{Sheet, Style};
use crate::ui::theme::{bold, plain};
use crate::view::palette::{QUIET, TEXT};

pub(super) fn draw(sheet: &mut Sheet, facts: &Facts, bench: &mut EditorState) {
    match &facts.flow.dialog {
        Some(Dialog::SaveAs) => save_as(sheet, &mut bench.typed_path),
        Some(Dialog::Conflict(found)) => conflict(sheet, found, found.path == bench.project.path),
        Some(Dialog::Drafts) => drafts(sheet, facts, bench),
        Some(Dialog::Discard(id)) => discard(sheet, facts, *id),
        _ => {}
    }
}

/// The last button is the one that Enter presses. Returns the room that is left.
fn ask(sheet: &mut Sheet, height: f32, title: &str, buttons: &[(&str, Action)]) -> Rect {
    let mut card = dialog(sheet, vec2(640.0, height));
    sheet.fitted(cut_top(&mut card, 26.0, 12.0), Align2::LEFT_CENTER, title, bold(20.0), TEXT);
    let row = cut_bottom(&mut card, FINGER, 12.0);
    let row = row.with_min_x(row.left().max(row.right() - 160.0 * buttons.len() as f32));
    for (i, (rect, &(label, action))) in columns(row, buttons.len(), 8.0).zip(buttons).enumerate() {
        let style = if i + 1 == buttons.len() { Style::Primary } else { Style::Plain };
        sheet.text_button(&label.to_lowercase(), rect, label, style, action);
    }
    card
}

fn save_as(sheet: &mut Sheet, path: &mut String) {
    let field = Id::new("path");
    let is_entered = sheet.ui.memory(|memory| memory.has_focus(field))
        && sheet.ui.input(|input| input.key_pressed(Key::Enter));
    sheet.ui.memory_mut(|memory| {
        if memory.focused().is_none() {
            memory.request_focus(field);
        }
    });
    let buttons = [
        ("Browse", Edit::Browse.into()),
        ("Cancel", Go::Back.into()),
        ("Save here", Edit::SaveThere.into()),
    ];
    let rect = ask(sheet, 184.0, "Save the level as", &buttons);
    let edit = TextEdit::singleline(path)
        .id(field)
        .font(plain(14.0))
        .margin(8)
        .desired_width(f32::INFINITY);
    sheet.ui.new_child(UiBuilder::new().max_rect(rect)).add(edit);
    sheet.marked.actions.extend(is_entered.then_some(Action::from(Edit::SaveThere)));
}

fn conflict(sheet: &mut Sheet, found: &UserFile, is_own: bool) {
    let mut buttons = vec![
        ("Replace it", Edit::Overwrite.into()),
        ("Save elsewhere", Edit::SaveAs.into()),
        ("Cancel", Go::Back.into()),
    ];
    let (title, words) = if is_own {
        buttons.insert(1, ("Load it", Edit::Reload.into()));
        (
            "The file has changed on disk",
            "was saved by something else. Replacing it loses those changes. If you load it, Undo brings yours back.",
        )
    } else {
        ("That file exists", "is there already. Replacing it loses what it holds.")
    };
    let rect = ask(sheet, 220.0, title, &buttons);
    sheet.fitted(rect, Align2::LEFT_TOP, &format!("{} {words}", found.name), plain(14.0), QUIET);
}

fn drafts(sheet: &mut Sheet, facts: &Facts, bench: &EditorState) {
    let drafts = Vec::from_iter(others(&facts.drafts, bench));
    let height = 146.0 + (FINGER + 8.0) * drafts.len().min(6) as f32;
    let title = if Platform::HAS_PATHS { "This work was never saved" } else { "Your drafts" };
    let rect = ask(sheet, height, title, &[("Not now", Go::Back.into())]);
    sheet.rows("drafts", rect, (drafts.len(), FINGER + 6.0), |sheet, i, mut row| {
        let draft = drafts[i];
        sheet.text_button(
            &format!("restore {i}"),
            cut_right(&mut row, 110.0, 8.0),
            "Restore",
            Style::Lit,
            Edit::Restore(draft.id),
        );
        sheet.text_button(
            &format!("discard {i}"),
            cut_right(&mut row, 110.0, 8.0),
            "Discard",
            Style::Plain,
            Edit::AskToDiscard(draft.id),
        );
        if let Some(time) = draft.changed_at {
            let corner = cut_right(&mut row, 110.0, 8.0).right_center();
            sheet.text(corner, Align2::RIGHT_CENTER, ago(time), plain(12.0), QUIET);
        }
        sheet.fitted(
            cut_top(&mut row, 24.0, 0.0),
            Align2::LEFT_CENTER,
            &draft.title,
            bold(14.0),
            TEXT,
        );
        sheet.fitted(
            row,
            Align2::LEFT_TOP,
            draft.path.as_ref().unwrap_or(&draft.name),
            plain(12.0),
            QUIET,
        );
    });
}

fn discard(sheet: &mut Sheet, facts: &Facts, id: u64) {
    let draft = facts.drafts.get(id);
    let mut buttons = Vec::from_iter(draft.map(|_| ("Discard it", Edit::Discard(id).into())));
    buttons.push(("Keep it", Go::Back.into()));
    let words = draft.map_or(
        "Another window has restored or discarded it since you asked.".to_owned(),
        |draft| {
            format!("Whatever has not been saved of {} will be gone for good.", quote(&draft.title))
        },
    );
    let rect = ask(sheet, 184.0, "Discard this draft?", &buttons);
    sheet.fitted(rect, Align2::LEFT_TOP, &words, plain(14.0), QUIET);
}
