//! Painting over the board, in the opening that the panels leave for it.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align2, Painter, Pos2, Rect, pos2};

use super::bubble::Bubble;
use super::theme::Font;
use crate::grid::Area;
use crate::script::Route;
use crate::sim::Simulation;
use crate::view::palette::{BACKDROP, GOLD, RAIDER, fade};
use crate::view::{BoardCamera, middle};

pub struct BoardPainter<'a> {
    /// A painter that is clipped to the opening.
    pub painter: Painter,
    pub(super) camera: &'a BoardCamera,
}

impl BoardPainter<'_> {
    /// The part of the opening that text must stay within.
    pub fn room(&self) -> Rect {
        self.painter.clip_rect().shrink(6.0)
    }

    /// Where a spot on the board is on the screen.
    pub fn place(&self, spot: Vec2) -> Pos2 {
        let point = self.camera.to_window(spot) / self.painter.ctx().zoom_factor();
        pos2(point.x, point.y)
    }

    /// The side of a cell, in points.
    pub fn cell_size(&self) -> f32 {
        self.camera.scale() / self.painter.ctx().zoom_factor()
    }

    pub fn square(&self, area: impl Into<Area>) -> Rect {
        let area = area.into();
        let side = (self.cell_size() * area.side as f32).max(3.0);
        Rect::from_center_size(self.place(middle(area)), egui::Vec2::splat(side))
    }

    pub fn say(&self, bubble: Bubble, near: Pos2, words: &str) -> Rect {
        bubble.paint(&self.painter, self.room(), near, words)
    }

    /// Numbers the stops of a raider's route. Those after the first `bold` are faint, unless they open a door or
    /// take loot.
    pub fn number_stops(&self, route: &Route, game: &Simulation, bold: usize) {
        let radius = (self.cell_size() * 0.33).clamp(6.0, 14.0);
        let script = game.level().script.as_ref();
        // Where two stops share a cell, the earlier lies on top.
        for (index, stop) in Vec::from_iter(route.stops()).into_iter().enumerate().rev() {
            let (radius, fill, ink) =
                match script.is_some_and(|script| script.matters(stop.objective)) {
                    true => (radius, GOLD, BACKDROP),
                    false if index < bold => (radius, RAIDER, BACKDROP),
                    // There is no room for a small number.
                    false if radius < 7.0 => continue,
                    false => (0.8 * radius, fade(BACKDROP, 0.75), RAIDER),
                };
            let at = self.place(middle(game.board().cell(stop.at)) + Vec2::new(0.56, -0.5));
            self.painter.circle(at, radius, fill, (1.0, BACKDROP));
            let font = Font::Bold((radius * 1.2).round());
            self.painter.text(at, Align2::CENTER_CENTER, index + 1, font.id(), ink);
        }
    }
}
