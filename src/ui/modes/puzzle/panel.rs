//! The panel beside a puzzle: the route against par, and the walls that are left.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::score::Score;
use crate::daily::{Medal, as_shown};
use crate::source::capitalised;
use crate::ui::action::{Action, PlayAction};
use crate::ui::player_input::PlayerInput;
use crate::ui::playing::{build_menu, undo_buttons};
use crate::ui::widgets::layout::{divider, grid, rest, row, scroll_area};
use crate::ui::widgets::{Button, Edge, Font, Gui, Metrics, Text, note, pictures, text};
use crate::ui::wording::stock_name;
use crate::view::ActiveGame;
use crate::view::palette::{GOLD, QUIET, ROUTE, TEXT};

#[derive(SystemParam)]
pub struct PuzzlePanel<'w> {
    gui: ResMut<'w, Gui>,
    actions: MessageWriter<'w, Action>,
    active: Res<'w, ActiveGame>,
    input: Res<'w, PlayerInput>,
}

impl PuzzlePanel<'_> {
    /// `kept` is the best medal that has been won. `middle` draws what the mode has to add, under the medals.
    pub fn show(
        &mut self,
        par: Option<f64>,
        kept: Option<Medal>,
        mut middle: impl FnMut(&mut Ui, &Score),
    ) {
        let Self { gui, actions, active, input } = self;
        let (game, metrics) = (active.game(), gui.metrics);
        let (level, score) = (game.level(), Score::of(active, par));
        gui.dock("side", Edge::Right, Some(metrics.pick(248.0, 233.0)), |ui| {
            let height = ui.available_height() - metrics.button_height() - metrics.gap();
            scroll_area().auto_shrink(false).max_height(height).show(ui, |ui| {
                text(ui, &level.name, Font::LARGE, TEXT);
                let (stock, left) = match stock_name(level) {
                    Some(stock) => (
                        format!("{stock} left"),
                        game.status().gold / level.rules[level.towers[0]].cost.max(1),
                    ),
                    None => ("gold".to_owned(), game.status().gold),
                };
                ui.columns(2, |columns| {
                    let figure = |label: &str, value: String, colour| {
                        Text::new(label.to_uppercase(), Font::TINY, QUIET).line(
                            value,
                            Font::Bold(metrics.pick(30.0, 20.0)),
                            colour,
                        )
                    };
                    figure("route", format!("{:.1}", score.route), ROUTE).show(&mut columns[0]);
                    figure(&stock, left.to_string(), GOLD).show(&mut columns[1]);
                });
                ladder(ui, &score, kept);
                if level.towers.len() > 1 {
                    build_menu::draw(ui, actions, game, input.tool);
                }
                middle(ui, &score);
                divider(ui);
                note(ui, &level.about);
            });
            let tools: [(&str, Action, &str); 2] = [
                ("field", PlayAction::ToggleField.into(), "Show the flow field"),
                ("menu", Action::OpenMenu, "Menu (Esc)"),
            ];
            grid(ui, tools.len() + 2, tools.len() + 2, &mut |ui, index| match index {
                0 => undo_buttons::undo(ui, actions, &active.session),
                1 => undo_buttons::redo(ui, actions, &active.session),
                _ => {
                    let (icon, action, tip) = tools[index - 2];
                    if Button::new(icon).tip(tip).icon(ui) {
                        actions.write(action);
                    }
                }
            });
        });
    }
}

/// What each medal needs, and par. Those that the route has reached are lit, and a medal that has been won is shown.
fn ladder(ui: &mut Ui, score: &Score, kept: Option<Medal>) {
    let height = Metrics::of(ui).pick(24.0, 16.0);
    let mut rung = |name: &str, needs: Option<f64>, is_reached: bool, picture: &dyn Fn(&mut Ui)| {
        let colour = if is_reached { TEXT } else { QUIET };
        row(ui, height, |ui| {
            text(
                ui,
                needs.map_or("…".to_owned(), |needs| format!("{needs:.1}")),
                Font::FIGURE,
                colour,
            );
            rest(ui, |ui| {
                picture(ui);
                text(ui, capitalised(name), Font::BODY, colour);
            });
        });
    };
    for medal in Medal::ALL {
        let is_reached = score.medal() >= Some(medal);
        let picture = |ui: &mut Ui| {
            pictures::medal(ui, height, Some(medal).filter(|_| is_reached || kept >= Some(medal)))
        };
        rung(medal.name(), score.par.map(|par| medal.needs(score.open, par)), is_reached, &picture);
    }
    let (route, par) = (as_shown(score.route), score.par.map_or(f64::INFINITY, as_shown));
    let is_reached = route >= par;
    let name = if route > par { "par, and you have beaten it" } else { "par" };
    rung(name, score.par, is_reached, &|ui| {
        pictures::icon(ui, "star", height, if is_reached { GOLD } else { QUIET })
    });
}
