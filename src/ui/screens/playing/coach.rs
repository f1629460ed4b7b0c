//! The first level's tutorial: a few words at a time, beside the thing to do next.

use bevy::prelude::*;
use bevy_egui::egui::{self, StrokeKind};

use crate::grid::Area;
use crate::level::campaign::LEVELS;
use crate::sim::Simulation;
use crate::ui::game::Origin;
use crate::ui::player_input::PlayerInput;
use crate::ui::widgets::{Bubble, Font, Gui, log};
use crate::view::palette::{BACKDROP, GOLD};
use crate::view::{ActiveGame, BoardCamera, Overlays};

/// The distance from a site to the middle of the note beside it.
const NOTE_OFFSET: f32 = 76.0;

enum Subject {
    Button(&'static str),
    Site(Area),
}

pub(super) fn draw(
    gui: Res<Gui>,
    camera: Res<BoardCamera>,
    active: Res<ActiveGame>,
    origin: Res<Origin>,
    input: Res<PlayerInput>,
    overlays: Res<Overlays>,
) {
    let session = &active.session;
    if origin.entry() != Some(LEVELS[0])
        || active.game().level().repeat.is_some()
        || session.is_watching()
        || session.is_over()
        || input.is_dragging()
    {
        return;
    }
    let Some((subject, words)) = lesson(active.game(), &input, &overlays) else { return };
    let board = gui.board(&camera);
    let rect = match subject {
        Subject::Button(name) => {
            let button = log::find_button(&gui.context, name);
            button
                .filter(|button| button.clip.contains(button.rect.center()))
                .map(|button| button.rect)
        }
        Subject::Site(area) => {
            Some(board.square(area)).filter(|&rect| gui.room.contains_rect(rect))
        }
    };
    let Some(rect) = rect else { return };
    gui.painter().rect_stroke(rect, 8.0, (2.0, GOLD), StrokeKind::Outside);
    let bubble = Bubble { font: Font::STRONG, ink: BACKDROP, fill: GOLD, line: GOLD };
    match subject {
        Subject::Button(_) => board.say(bubble, rect.center(), words),
        Subject::Site(_) => {
            board.say(bubble, rect.left_center() - egui::vec2(NOTE_OFFSET, 0.0), words)
        }
    };
}

fn lesson(
    game: &Simulation,
    input: &PlayerInput,
    overlays: &Overlays,
) -> Option<(Subject, &'static str)> {
    let (rules, waves) = (game.rules(), game.waves().begun());
    let holds = |name: &str| input.tool.is_some_and(|kind| rules[kind].name == name);
    let gun = game.towers().find(|tower| rules[tower.kind].is_armed());
    let can_buy_gun = gun.is_some_and(|gun| rules[gun.kind].cost <= game.status().gold);
    let has_wall = game.towers().any(|tower| !rules[tower.kind].is_armed());
    let busy_gun = game.towers().find(|tower| tower.kills > 0);
    let can_upgrade = busy_gun.filter(|gun| {
        game.towers().all(|tower| tower.level == 0)
            && rules[gun.kind].upgrade_from(0).is_some_and(|price| price <= game.status().gold)
    });
    Some(match (overlays.suggestions.first(), can_upgrade) {
        (Some(site), _) if holds("gun") => (Subject::Site(site.area), "Build it here"),
        (Some(_), _) if game.towers().count() < 3 => (Subject::Button("gun"), "Pick the gun"),
        _ if waves == 0 && can_buy_gun => (Subject::Button("gun"), "Spend the rest on guns"),
        _ if waves == 0 => (Subject::Button("send"), "Send them in"),
        _ if waves == 2 && !has_wall && !holds("wall") => {
            (Subject::Button("wall"), "Drag walls for a longer way")
        }
        (_, Some(_)) if waves == 3 && overlays.selected.is_some() => {
            (Subject::Button("upgrade"), "Upgrade it")
        }
        (_, Some(gun)) if waves == 3 => (Subject::Site(gun.area), "Select a tower"),
        _ => return None,
    })
}
