//! The first level's teaching: a few words at a time, beside the thing to do next.

use bevy_egui::egui::{Align2, Rect, StrokeKind, Vec2, vec2};

use super::labels::place;
use crate::grid::Area;
use crate::level::campaign::LEVELS;
use crate::ui::paint::Facts;
use crate::ui::sheet::Sheet;
use crate::ui::theme::bold;
use crate::view::palette::{BACKDROP, GOLD};
use crate::view::{BoardCamera, middle};

enum Subject {
    Button(&'static str),
    Site(Area),
}

pub(super) fn draw(sheet: &mut Sheet, facts: &Facts, camera: &BoardCamera) {
    let is_taught = facts.flow.entry() == Some(LEVELS[0])
        && !facts.active.session.is_watching()
        && !facts.active.session.is_over()
        && !facts.hand.is_dragging();
    let Some((subject, words)) = lesson(facts).filter(|_| is_taught) else { return };
    let rect = match subject {
        Subject::Button(name) => {
            sheet.marked.buttons.iter().find(|(known, _)| known == name).map(|&(_, rect)| rect)
        }
        Subject::Site(area) => {
            let [min, max] = [-0.5, 0.5]
                .map(|side| place(sheet, camera, middle(area) + side * area.side as f32));
            Some(Rect { min, max }).filter(|rect| sheet.layout.board.contains_rect(*rect))
        }
    };
    let Some(rect) = rect else { return };
    sheet.ui.painter().rect_stroke(rect, 8.0, (2.0, GOLD), StrokeKind::Outside);
    let size = vec2(sheet.width_of(words, bold(13.0)) + 22.0, 28.0);
    let room = sheet.layout.board.shrink2(size / 2.0 + Vec2::splat(6.0));
    let beside = if rect.bottom() < sheet.layout.board.top() {
        rect.center()
    } else {
        rect.left_center() - vec2(size.x / 2.0 + 10.0, 0.0)
    };
    let note = Rect::from_center_size(beside.min(room.max).max(room.min), size);
    sheet.frame(note, 8.0, GOLD, GOLD);
    sheet.text(note.center(), Align2::CENTER_CENTER, words, bold(13.0), BACKDROP);
}

fn lesson(facts: &Facts) -> Option<(Subject, &'static str)> {
    let game = facts.active.game();
    let (rules, waves) = (game.rules(), game.waves().begun());
    let holds = |name: &str| facts.hand.tool.is_some_and(|kind| rules[kind].name == name);
    let gun = game.towers().find(|tower| rules[tower.kind].is_armed());
    let can_buy_gun = gun.is_some_and(|gun| rules[gun.kind].cost <= game.status().gold);
    let has_wall = game.towers().any(|tower| !rules[tower.kind].is_armed());
    let can_upgrade = gun.filter(|gun| {
        game.towers().all(|tower| tower.level == 0)
            && rules[gun.kind].upgrade_from(0).is_some_and(|price| price <= game.status().gold)
    });
    Some(match (facts.overlays.suggestions.first(), can_upgrade) {
        (Some(site), _) if holds("gun") => (Subject::Site(site.area), "Build it here"),
        (Some(_), _) if game.towers().count() < 3 => (Subject::Button("gun"), "Pick the gun"),
        _ if waves == 0 && can_buy_gun => (Subject::Button("gun"), "Spend the rest on guns"),
        _ if waves == 0 => (Subject::Button("send"), "Send them in"),
        _ if waves == 2 && !has_wall && !holds("wall") => {
            (Subject::Button("wall"), "Drag walls for a longer way")
        }
        (_, Some(_)) if waves == 3 && facts.overlays.selected.is_some() => {
            (Subject::Button("upgrade"), "Upgrade it")
        }
        (_, Some(gun)) if waves == 3 => (Subject::Site(gun.area), "Select a tower"),
        _ => return None,
    })
}
