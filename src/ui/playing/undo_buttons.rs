//! Undo and redo. Undo shows what it would cost.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, Align2, Ui};

use crate::session::Session;
use crate::sim::{Price, Simulation, TowerChange, Undoable};
use crate::source::counted;
use crate::ui::action::{Action, PlayAction};
use crate::ui::widgets::{Button, Font, Style, log};
use crate::view::palette::{AMBER, BACKDROP};

pub fn undo(ui: &mut Ui, actions: &mut MessageWriter<Action>, session: &Session) {
    let game = session.simulation();
    let preview = session.undo_preview();
    let what =
        describe(&preview.steps, game).filter(|_| session.is_playing() && !session.is_over());
    let price = if game.level().has_limits() { preview.price } else { Price::default() };
    let terms = match price {
        Price { loss: 0, .. } => "It is free.".to_owned(),
        Price { gold: gold @ 0.., loss } => format!("You get {gold} gold back, and lose {loss}."),
        Price { gold, loss } => {
            format!("It costs {} gold, which is {loss} more than you got.", -gold)
        }
    };
    let warning = if session.would_undo_miss_challenge() {
        " That is a sale, so the challenge is missed."
    } else {
        ""
    };
    let tip = what.as_ref().map_or("Nothing to undo".to_owned(), |what| {
        format!("Undo {what} (Ctrl+Z). {terms}{warning}")
    });
    let corner = ui.available_rect_before_wrap().right_top();
    if button("undo", what.is_some()).tip(tip).icon(ui) {
        actions.write(PlayAction::Undo.into());
    }
    if what.is_some() && price.loss > 0 {
        let (words, painter) = (format!("−{}", price.loss), ui.painter());
        log::text(ui, &words);
        let galley = painter.layout_no_wrap(words, Font::Bold(10.0).id(), BACKDROP);
        let place = Align2::RIGHT_TOP.anchor_size(corner + egui::vec2(-4.0, 1.0), galley.size());
        painter.rect_filled(place.expand2(egui::vec2(3.0, 0.0)), 6.0, AMBER);
        painter.galley(place.min, galley, BACKDROP);
    }
}

pub fn redo(ui: &mut Ui, actions: &mut MessageWriter<Action>, session: &Session) {
    let what = describe(session.redoable(), session.simulation());
    let tip = what.as_ref().map_or("Nothing to redo".to_owned(), |what| {
        format!("Redo {what} (Ctrl+Y), for {} gold", session.redo_price())
    });
    if button("redo", what.is_some()).tip(tip).icon(ui) {
        actions.write(PlayAction::Redo.into());
    }
}

fn button(name: &str, is_usable: bool) -> Button {
    Button::new(name).style(if is_usable { Style::Plain } else { Style::Dim })
}

fn describe(steps: &[Undoable], game: &Simulation) -> Option<String> {
    let words = match *steps.first()? {
        Undoable::Build(site) => return Some(counted(steps.len(), &game.rules()[site.kind].name)),
        Undoable::Change { change, .. } => match change {
            TowerChange::Sell => "the sale",
            TowerChange::Upgrade | TowerChange::Fork => "the upgrade",
            TowerChange::Target(_) => "the targeting",
            TowerChange::Turn(_) => "the turn",
            TowerChange::Aim(_) => "the aim",
        },
    };
    Some(words.to_owned())
}
