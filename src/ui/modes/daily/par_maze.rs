//! The maze behind the par of a day that is over.

use bevy::prelude::*;
use bevy_egui::egui::{Pos2, Rect, Sense, Shape, Stroke, Ui, vec2};

use super::mode::Daily;
use crate::field::Ground;
use crate::grid::{Cell, Size};
use crate::level::{Level, Tile};
use crate::ui::navigation::{AddDialog, Dialog, Navigate};
use crate::ui::widgets::layout::{body, header};
use crate::ui::widgets::{Gui, note};
use crate::view::palette::{ALLOWED, BACKDROP, CREEP, GOLD, QUIET, ROUTE};

const MAX_CELL_SIDE: f32 = 28.0;

/// It is only shown, so it never takes the place of the player's own maze, or earns them a medal.
#[derive(Resource)]
pub struct ParMaze {
    level: Level,
    walls: Vec<Cell>,
    route: Vec<Cell>,
}

impl ParMaze {
    pub(super) fn of(daily: &Daily) -> Option<Self> {
        let par = daily.par()?;
        let level: Level = daily.board.level(par.route);
        let mut fields = level.fields.clone();
        for &wall in &par.walls {
            fields.edit(wall.into(), Ground::SOLID);
        }
        fields.settle();
        let route = level.lanes[0].route(&fields).map(|state| fields.board().cell(state)).collect();
        Some(Self { level, walls: par.walls.clone(), route })
    }
}

impl Dialog for ParMaze {}

pub fn plugin(app: &mut App) {
    app.add_dialog::<ParMaze, _>(draw);
}

fn draw(mut commands: Commands, gui: Res<Gui>, maze: Res<ParMaze>) {
    gui.dialog("par maze", 620.0, |ui| {
        if header(ui, "The maze behind par", |_| {}) {
            commands.close_dialog();
        }
        body(ui, |ui| {
            ui.vertical_centered(|ui| draw_board(ui, &maze, 0.55 * gui.screen.height()));
            let par: f64 = maze.level.par.unwrap_or_default();
            note(ui, format!("The {} walls in gold make a route of {par:.1}.", maze.walls.len()));
        });
    });
}

fn draw_board(ui: &mut Ui, ParMaze { level, walls, route }: &ParMaze, max_height: f32) {
    let size @ Size { width, height } = level.map.size();
    let side: f32 = (ui.available_width() / width as f32)
        .min(max_height / height as f32)
        .min(MAX_CELL_SIDE)
        .floor();
    let (board, _) =
        ui.allocate_exact_size(vec2(width as f32, height as f32) * side, Sense::hover());
    let middle = |cell: Cell| board.min + vec2(cell.middle().x, cell.middle().y) * side;
    ui.painter().rect_filled(board, 4.0, BACKDROP);
    for cell in size.cells() {
        let colour = match level.map.tile(cell) {
            _ if walls.contains(&cell) => GOLD,
            Tile::Rock => QUIET,
            Tile::Spawn => CREEP,
            Tile::Exit => ALLOWED,
            Tile::Mud => GOLD.gamma_multiply(0.2),
            Tile::Floor => QUIET.gamma_multiply(0.12),
            _ => continue,
        };
        ui.painter().rect_filled(
            Rect::from_center_size(middle(cell), vec2(side, side)).shrink(1.0),
            2.0,
            colour,
        );
    }
    let points: Vec<Pos2> = route.iter().map(|&cell| middle(cell)).collect();
    ui.painter().add(Shape::line(points, Stroke::new(2.0, ROUTE)));
}
