//! The board that is not in view, in small, with the send menu under it; and what marks the one that is.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Color32, Layout, Painter, Rect, StrokeKind, Ui};

use super::send_menu::SendMenu;
use super::wording::{colour_of, paint_send, seconds, side_name};
use crate::profile::{Command, Settings};
use crate::session::Session;
use crate::sim::{Side, Simulation};
use crate::storage::Persisted;
use crate::ui::action::{Action, PlayAction};
use crate::ui::widgets::layout::line;
use crate::ui::widgets::{
    Bubble, Button, Edge, Font, Gui, Metrics, Text, Thumbnail, caption, pictures, text,
};
use crate::ui::wording::{brief, key_label, shortened, with_key};
use crate::view::palette::{ALLOWED, AMBER, CREEP, QUIET, ROUTE, TEXT, fade, rgb};
use crate::view::{ActiveGame, BoardCamera, middle, spot};

/// No more creeps than this are drawn in small.
const MAX_CREEPS: usize = 600;
const FOG: Color32 = rgb(0xb8c4d8);

pub(super) fn draw(
    mut commands: Commands,
    mut gui: ResMut<Gui>,
    mut menu: SendMenu,
    (active, settings): (Res<ActiveGame>, Res<Persisted<Settings>>),
) {
    let (session, metrics) = (&active.session, gui.metrics);
    let side: Side = active.game().side().other();
    gui.dock("other board", Edge::Left, Some(metrics.pick(216.0, 124.0)), |ui| {
        let mut button = Button::new("swap").padding(metrics.pick(6.0, 3.0));
        if !metrics.is_touched {
            button = button.tip(with_key("Look at this board", &settings, Command::SwapBoards));
        }
        if button.show(ui, Layout::top_down(Align::Min), |ui| card(ui, session, side)).clicked() {
            commands.write_message(Action::from(PlayAction::SwapBoards));
        }
        incoming(ui, session);
        if session.is_playing() && session.player().is_some() && !metrics.is_compact {
            let keys = format!("Send ({}, then a digit)", key_label(&settings, Command::SendWave));
            caption(ui, if metrics.is_touched { "Send" } else { &keys });
            menu.show(ui, session.own_board(), ui.available_height());
        }
    });
}

fn card(ui: &mut Ui, session: &Session, side: Side) {
    let (board, metrics): (&Simulation, Metrics) =
        (session.simulation().board_of(side), Metrics::of(ui));
    let Some(contest) = board.contest() else { return };
    text(ui, shortened(&side_name(side, session)), Font::FIGURE, colour_of(side));
    let size = board.level().map.size();
    let height: f32 =
        ui.available_width() * (size.height as f32 / size.width as f32).clamp(0.3, 0.6);
    let (_, rect) = ui.allocate_space(egui::vec2(ui.available_width(), height + 4.0));
    paint_board(ui.painter(), rect, board);
    line(ui, 20.0, |ui| {
        pictures::icon(ui, "heart", 14.0, CREEP);
        Text::new(board.status().lives, Font::STRONG, CREEP).min_width(24.0).show(ui);
        Text::new(format!("+{}", brief(contest.income)), Font::STRONG, ALLOWED)
            .then(" income", Font::TINY, QUIET)
            .show(ui);
        if !metrics.is_compact && board.has_open_door() {
            text(ui, "door open", Font::SMALL, AMBER);
        }
    });
}

/// The creeps that the other side has sent are in its colour, and ringed.
fn paint_board(painter: &Painter, rect: Rect, board: &Simulation) {
    let (level, graph) = (board.level(), board.board());
    let thumbnail = Thumbnail::draw(painter, rect, level);
    let doors = level.script.iter().flat_map(|script| &script.doors).flat_map(|door| &door.at);
    for &cell in doors.filter(|&&cell| graph.is_open(cell)) {
        thumbnail.dot(painter, cell, 0.9, AMBER);
    }
    for state in level.lanes.iter().flat_map(|lane| lane.route(board.fields())).take(MAX_CREEPS) {
        thumbnail.dot(painter, graph.cell(state), 0.1, fade(ROUTE, 0.7));
    }
    for tower in board.towers() {
        let rules = &board.rules()[tower.kind];
        let square: Rect = thumbnail.square(middle(tower.area), tower.area.side as f32 - 0.25);
        let strength: f32 = 0.7 + 0.15 * f32::from(rules.rank(tower.level));
        painter.rect_filled(square, 1.0, fade(rgb(rules.colour), strength));
    }
    for (creep, position, _) in board.creeps().take(MAX_CREEPS) {
        let square: Rect = thumbnail.square(spot(position.now), board.rules()[creep.kind].size);
        let radius: f32 = (0.4 * square.width()).max(1.6);
        match board.is_sent(creep.id) {
            true => painter.circle(
                square.center(),
                radius,
                colour_of(board.side().other()),
                (1.0, TEXT),
            ),
            false => painter.circle_filled(square.center(), radius, CREEP),
        };
    }
    if is_in_fog(board) {
        painter.rect_filled(thumbnail.board, 2.0, fade(FOG, 0.3));
    }
}

fn is_in_fog(board: &Simulation) -> bool {
    board.contest().is_some_and(|contest| contest.fog_until.is_some())
}

/// The sends that are on their way to the player's own board or, for a watcher, to the one in view.
fn incoming(ui: &mut Ui, session: &Session) {
    let board: &Simulation =
        if session.player().is_some() { session.own_board() } else { session.simulation() };
    let (level, metrics) = (board.level(), Metrics::of(ui));
    let mut counts: Vec<u32> = vec![0; level.sends().len()];
    for &(_, send) in board.contest().iter().flat_map(|contest| &contest.incoming) {
        counts[send] += level.sends()[send].group().map_or(1, |group| group.count);
    }
    let title: &str =
        if counts.iter().any(|&count| count > 0) { "Coming" } else { "Nothing coming" };
    let coming = level.sends().iter().zip(counts).filter(|&(_, count)| count > 0);
    let chip = |ui: &mut Ui, (send, count)| {
        let at = pictures::square(ui, 22.0);
        paint_send(ui.painter(), send, level, (at, 22.0), Color32::WHITE);
        text(ui, count, Font::FIGURE, CREEP);
    };
    if metrics.is_compact {
        caption(ui, title);
        for entry in coming.take(5) {
            line(ui, 22.0, |ui| chip(ui, entry));
        }
    } else {
        line(ui, 22.0, |ui| {
            caption(ui, title);
            ui.spacing_mut().item_spacing.x = 1.0;
            for entry in coming.take(4) {
                chip(ui, entry);
            }
        });
    }
}

/// Shows a fog, and says whose board is in view if it is not the player's.
pub(super) fn mark_board_in_view(gui: Res<Gui>, camera: Res<BoardCamera>, active: Res<ActiveGame>) {
    let (painter, game) = (gui.board(&camera), active.game());
    if let Some(until) = game.contest().and_then(|contest| contest.fog_until) {
        let size = game.level().map.size();
        let far_corner = Vec2::new(size.width as f32, size.height as f32);
        let whole = Rect::from_two_pos(painter.place(Vec2::ZERO), painter.place(far_corner));
        painter.painter.rect_filled(whole, 4.0, fade(FOG, 0.22));
        let words = format!("Fog for {} s", seconds(until.saturating_sub(game.status().tick)));
        painter.say(Bubble::label(FOG), painter.room().right_bottom(), &words);
    }
    if active.session.own_side() != Some(game.side()) {
        let colour: Color32 = colour_of(game.side());
        painter.painter.rect_stroke(gui.room, 10.0, (2.5, colour), StrokeKind::Inside);
        painter.say(
            Bubble::label(colour),
            painter.room().left_bottom(),
            &shortened(&side_name(game.side(), &active.session)),
        );
    }
}
