//! What can be sent: each kind's price, income and stock, and the tower that does best against it.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Align, Align2, Color32, Layout, Rect, Response, Ui, vec2};

use super::sending::Sending;
use super::wording::{about_send, paint_send, seconds, send_name};
use crate::balance::counter_to;
use crate::level::{Level, SendRules, TowerKind};
use crate::profile::Settings;
use crate::sim::{Simulation, Stock};
use crate::storage::Persisted;
use crate::ui::action::{Action, PlayAction};
use crate::ui::playing::{build_menu, side_panel};
use crate::ui::widgets::layout::{grid, line, rest, row, scroll_area};
use crate::ui::widgets::{Button, Edge, Font, Gui, Metrics, Text, pictures, text};
use crate::ui::wording::{brief, clock};
use crate::units::TICKS_PER_SECOND;
use crate::view::palette::{ALLOWED, GOLD, QUIET, ROUTE, TEXT, fade};
use crate::view::{ActiveGame, Overlays};

/// Of the tiles on a compact screen.
const ACROSS: usize = 3;

type Counter = Option<(TowerKind, u8)>;

#[derive(SystemParam)]
pub(super) struct SendMenu<'w, 's> {
    actions: MessageWriter<'w, Action>,
    sending: ResMut<'w, Sending>,
    /// A level, and the counter to each of its sends.
    counters: Local<'s, Option<(Arc<Level>, Vec<Counter>)>>,
}

/// One send, as it stands for the player's side.
struct Offer<'a> {
    send: &'a SendRules,
    level: &'a Level,
    counter: Counter,
    stock: Stock,
    now: u64,
    is_affordable: bool,
}

/// In place of the side panel.
pub(super) fn draw_panel(
    mut gui: ResMut<Gui>,
    mut menu: SendMenu,
    (active, overlays, settings): (Res<ActiveGame>, Res<Overlays>, Res<Persisted<Settings>>),
) {
    gui.dock("side", Edge::Right, Some(233.0), |ui| {
        menu.show(ui, active.session.own_board(), side_panel::height_above_tools(ui));
        side_panel::tools(ui, &mut menu.actions, &active.session, &overlays, &settings);
    });
}

impl SendMenu<'_, '_> {
    /// Tiles on a compact screen, and otherwise a list.
    pub fn show(&mut self, ui: &mut Ui, own: &Simulation, height: f32) {
        let (level, metrics) = (own.level(), Metrics::of(ui));
        let Some(contest) = own.contest() else { return };
        self.counters.take_if(|(known, _)| !Arc::ptr_eq(known, level));
        let find_all = || level.sends().iter().map(|send| counter_to(send, level)).collect();
        let (_, counters) = self.counters.get_or_insert_with(|| (level.clone(), find_all()));
        let across: usize = if metrics.is_compact { ACROSS } else { 1 };
        scroll_area().id_salt("sends").auto_shrink(false).max_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            grid(ui, counters.len(), across, &mut |ui, index| {
                let send: &SendRules = &level.sends()[index];
                let offer = Offer {
                    send,
                    level,
                    counter: counters[index],
                    stock: contest.stocks[index],
                    now: own.status().tick,
                    is_affordable: own.status().gold >= send.price,
                };
                let response: Response = offer.show(ui);
                if self.sending.is_open && !metrics.is_touched {
                    build_menu::paint_key(ui, response.rect, index);
                }
                if response.is_pointer_button_down_on() && response.contains_pointer() {
                    self.sending.pressed = Some(index);
                }
                if response.clicked() && !self.sending.has_repeated() {
                    self.actions.write(PlayAction::Send(index).into());
                }
            });
        });
    }
}

impl Offer<'_> {
    fn available(&self) -> u32 {
        self.stock.available(self.send, self.now)
    }

    fn is_locked(&self) -> bool {
        self.now < u64::from(self.send.unlock.0)
    }

    /// How strongly it is drawn.
    fn strength(&self) -> f32 {
        if self.is_affordable && self.available() > 0 { 1.0 } else { 0.5 }
    }

    fn show(&self, ui: &mut Ui) -> Response {
        let metrics = Metrics::of(ui);
        let mut button = Button::new(format!("send {}", self.send.name)).padding(3.0);
        if !metrics.is_touched {
            button = button.tip(self.tip());
        }
        let response: Response = match metrics.is_compact {
            true => button.show(ui, Layout::top_down(Align::Center), |ui| self.tile(ui)),
            false => button.show(ui, Layout::left_to_right(Align::Center), |ui| self.entry(ui)),
        };
        self.paint_restocking(ui, response.rect);
        response
    }

    fn tile(&self, ui: &mut Ui) {
        self.picture(ui, 30.0);
        self.show_name(ui, Font::Plain(10.5));
        self.price().show(ui);
        self.supply().show(ui);
        line(ui, 18.0, |ui| self.show_counter(ui, 18.0));
    }

    fn entry(&self, ui: &mut Ui) {
        ui.add_space(6.0);
        self.picture(ui, 30.0);
        ui.vertical(|ui| {
            ui.set_max_width(ui.available_width() - 5.0);
            row(ui, 17.0, |ui| {
                self.price().show(ui);
                rest(ui, |ui| self.show_name(ui, Font::FIGURE));
            });
            row(ui, 18.0, |ui| {
                self.supply().show(ui);
                rest(ui, |ui| self.show_counter(ui, 18.0));
            });
        });
    }

    fn show_name(&self, ui: &mut Ui, font: Font) {
        let name: String = send_name(self.send, self.level);
        Text::new(name, font, fade(TEXT, self.strength())).on_one_line().show(ui);
    }

    fn picture(&self, ui: &mut Ui, size: f32) {
        let at = pictures::square(ui, size);
        paint_send(
            ui.painter(),
            self.send,
            self.level,
            (at, size),
            fade(Color32::WHITE, self.strength()),
        );
    }

    fn price(&self) -> Text {
        let price = Text::new(
            brief(self.send.price),
            Font::FIGURE,
            if self.is_affordable { GOLD } else { QUIET },
        );
        match self.send.income {
            0 => price,
            income => price.then(format!(" +{}", brief(income)), Font::FIGURE, ALLOWED),
        }
    }

    fn supply(&self) -> Text {
        let until_next: u64 = self.stock.until_next(self.send, self.now).unwrap_or(0);
        match self.available() {
            0 if self.is_locked() => {
                let rounded_up: u64 = seconds(until_next) * u64::from(TICKS_PER_SECOND);
                Text::new(format!("in {}", clock(rounded_up)), Font::SMALL, QUIET)
            }
            0 => Text::new(format!("in {} s", seconds(until_next)), Font::SMALL, QUIET),
            available => {
                Text::new(format!("{available} of {}", self.send.stock), Font::SMALL, TEXT)
            }
        }
    }

    fn show_counter(&self, ui: &mut Ui, size: f32) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let Some((kind, form)) = self.counter else {
            text(ui, "slows towers", Font::TINY, QUIET);
            return;
        };
        let tower = &self.level.rules[kind];
        if !Metrics::of(ui).is_compact {
            text(ui, "fears", Font::TINY, QUIET);
        }
        pictures::tower(ui, tower, form, size, Color32::WHITE);
        Text::new(&tower.name, Font::TINY, QUIET).on_one_line().show(ui);
    }

    fn about_counter(&self) -> String {
        let Some((kind, form)) = self.counter else { return String::new() };
        let tower = &self.level.rules[kind];
        match tower.fork().filter(|_| tower.rank(form) != form) {
            Some(fork) => format!(
                " The {}'s second form, the {}, does best against it.",
                tower.name, fork.names.1
            ),
            None => format!(" The {} does best against it.", tower.name),
        }
    }

    fn tip(&self) -> String {
        let pay: String = match self.send.income {
            0 => "It pays no income.".to_owned(),
            income => format!(
                "It adds {income} to every payday, and repays itself in {} of them.",
                self.send.price.div_ceil(income)
            ),
        };
        let about: String = about_send(self.send, self.level, self.now);
        let name: String = send_name(self.send, self.level);
        format!("{name}. {about}{}\n{pay} Hold to send more.", self.about_counter())
    }

    /// A thin bar that fills as the next one comes into stock.
    fn paint_restocking(&self, ui: &Ui, button: Rect) {
        let Some(ticks) = self.stock.until_next(self.send, self.now).filter(|_| !self.is_locked())
        else {
            return;
        };
        let share: f32 = 1.0 - ticks as f32 / self.send.restock.0 as f32;
        let size = vec2((button.width() - 16.0) * share.max(0.0), 2.0);
        let bar: Rect =
            Align2::LEFT_BOTTOM.anchor_size(button.left_bottom() + vec2(8.0, -1.0), size);
        ui.painter().rect_filled(bar, 1.0, fade(ROUTE, 0.6));
    }
}
