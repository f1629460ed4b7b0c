//! The first level's tutorial: a few words at a time, beside the thing to do next.

use bevy::prelude::*;

use crate::field::Ground;
use crate::grid::{Area, Facing};
use crate::level::TowerKind;
use crate::level::campaign::LEVELS;
use crate::session::{Site, Traffic};
use crate::sim::Tower;
use crate::ui::game::CurrentMode;
use crate::ui::player_input::PlayerInput;
use crate::ui::playing::coach_mark::{self, Subject};
use crate::ui::widgets::Gui;
use crate::view::{ActiveGame, BoardCamera, Overlays};

/// Gold that would buy this many guns is worth a prompt.
const IDLE_GUNS: u64 = 3;

pub(super) fn draw(
    gui: Res<Gui>,
    camera: Res<BoardCamera>,
    active: Res<ActiveGame>,
    mode: Res<CurrentMode>,
    input: Res<PlayerInput>,
    overlays: Res<Overlays>,
) {
    let session = &active.session;
    if mode.source.entry() != Some(LEVELS[0])
        || !session.is_playing()
        || session.is_over()
        || input.is_dragging()
        || !overlays.hinted_towers.is_empty()
    {
        return;
    }
    let Some((subject, words)) = lesson(&active, &input, &overlays) else { return };
    coach_mark::draw(&gui, &camera, subject, words);
}

/// The button of the tower in hand is never the subject, since pressing it would put the tower down.
fn lesson(
    active: &ActiveGame,
    input: &PlayerInput,
    overlays: &Overlays,
) -> Option<(Subject<'static>, &'static str)> {
    let (game, rules) = (active.game(), active.game().rules());
    let (gun, wall) = rules.tower_named("gun").zip(rules.tower_named("wall"))?;
    let has = |kind: TowerKind| game.towers().any(|tower| tower.kind == kind);
    let can_buy_gun = rules[gun].cost <= game.status().gold;
    let holds_gun = input.tool == Some(gun);
    Some(match (game.waves().begun(), overlays.suggestions.first()) {
        (0, _) if !has(gun) && !can_buy_gun => {
            (Subject::Button("undo"), "Walls do not shoot. Undo some, to afford a gun")
        }
        (0, Some(site)) if holds_gun && can_buy_gun => (Subject::Site(site.area), "Build it here"),
        (0, _) if can_buy_gun && holds_gun => (
            Subject::Site(best_site(active, gun)?),
            if has(gun) { "Spend the rest on guns" } else { "Build it here" },
        ),
        (_, _) if !has(gun) && has(wall) && can_buy_gun && !holds_gun => {
            (Subject::Button("gun"), "Walls do not shoot. Pick the gun")
        }
        (_, suggestion) if can_buy_gun && !holds_gun && (suggestion.is_some() || !has(gun)) => {
            (Subject::Button("gun"), "Pick the gun")
        }
        (0, _) if can_buy_gun => (Subject::Button("gun"), "Spend the rest on guns"),
        (0, _) => (Subject::Button("send"), "Send them in"),
        (2, _) if has(gun) && !has(wall) => (
            Subject::Button("wall"),
            if input.tool == Some(wall) {
                "Now drag across the dotted route"
            } else {
                "Drag walls for a longer way"
            },
        ),
        (3.., _) => upgrading_lesson(active, overlays)
            .or_else(|| spending_lesson(active, gun, holds_gun))?,
        _ => return None,
    })
}

/// Gold that lies idle is what loses the level.
fn spending_lesson(
    active: &ActiveGame,
    gun: TowerKind,
    holds_gun: bool,
) -> Option<(Subject<'static>, &'static str)> {
    let game = active.game();
    if game.status().gold < IDLE_GUNS * game.rules()[gun].cost {
        None
    } else if holds_gun {
        Some((Subject::Site(best_site(active, gun)?), "Build one here"))
    } else {
        Some((Subject::Button("gun"), "Spend your gold on more guns"))
    }
}

/// Points at the gun that has the most of today's route in reach.
fn upgrading_lesson(
    active: &ActiveGame,
    overlays: &Overlays,
) -> Option<(Subject<'static>, &'static str)> {
    let (game, rules) = (active.game(), active.game().rules());
    let traffic = Traffic::of(game, active.route_preview.routes());
    let reach =
        |tower: &Tower| traffic.in_reach(&rules[tower.kind], tower.level, tower.area, tower.facing);
    let best = game.towers().filter(|tower| reach(tower) > 0).max_by_key(|tower| reach(tower))?;
    if game.towers().any(|tower| tower.level > 0)
        || rules[best.kind].upgrade_from(0)? > game.status().gold
    {
        return None;
    }
    Some(match overlays.selected.and_then(|cell| game.tower_at(cell)) {
        Some(selected) if reach(selected) > 0 => (Subject::Button("upgrade"), "Upgrade it"),
        _ => (Subject::Site(best.area), "Select this gun"),
    })
}

/// The free site, off the route, that has the most of the route in reach.
fn best_site(active: &ActiveGame, kind: TowerKind) -> Option<Area> {
    let (game, routes) = (active.game(), active.route_preview.routes());
    let (traffic, graphs) = (Traffic::of(game, routes), game.fields().graphs());
    let areas =
        game.level().map.size().cells().map(|cell| Site::new(kind, cell, game.rules()).area);
    let is_free = |area: &Area| {
        game.check_site(&graphs, *area, Ground::FLOOR, 0).is_ok()
            && !routes.steps.iter().any(|step| area.meets(step.from, step.to))
    };
    areas
        .filter(is_free)
        .max_by_key(|&area| traffic.in_reach(&game.rules()[kind], 0, area, Facing::East))
}
