//! A small drawing of a level.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Color32, Mesh, Painter, Rect, StrokeKind, vec2};

use crate::grid::{Cell, Size};
use crate::level::{Level, Tile};
use crate::view::palette::{BELT, CREEP, DOOR, GOLD, LINE, MUD, PADS, ROUTE, fade};
use crate::view::{Scenery, middle};

/// On a wider or higher map, one drawn cell stands for several.
const MAX_CELLS_ACROSS: i32 = 96;

/// Where a level was drawn.
pub struct Thumbnail {
    pub board: Rect,
    /// Points for each cell.
    scale: f32,
}

impl Thumbnail {
    pub fn draw(painter: &Painter, rect: Rect, level: &Level) -> Self {
        let (size, scenery) = (level.map.size(), Scenery::of(level.theme));
        let cells = vec2(size.width as f32, size.height as f32);
        let scale = ((rect.size() - egui::Vec2::splat(4.0)) / cells).min_elem().max(0.0);
        let thumbnail = Self { board: Rect::from_center_size(rect.center(), cells * scale), scale };
        painter.rect(
            thumbnail.board.expand(2.0),
            3.0,
            scenery.floor.colour(),
            (1.0, LINE),
            StrokeKind::Inside,
        );
        let stride = (size.width.max(size.height) - 1) / MAX_CELLS_ACROSS + 1;
        // One mesh, because separate rectangles would each be feathered and show their seams.
        let mut tiles = Mesh::default();
        for Cell { x, y } in Size::new(size.width / stride, size.height / stride).cells() {
            let cell = Cell::new(x * stride, y * stride);
            let colour: Color32 = match level.map.tile(cell) {
                Tile::Floor => continue,
                Tile::Paved => scenery.path.colour(),
                Tile::Pit => scenery.pit.colour(),
                Tile::Mud => MUD,
                Tile::Belt(_) | Tile::Ramp => fade(BELT, 0.5),
                Tile::Door => DOOR,
                Tile::Rock => scenery.rock.colour(),
                Tile::Spawn => CREEP,
                Tile::Exit => ROUTE,
            };
            tiles.add_colored_rect(
                thumbnail.square(middle(cell) + (stride - 1) as f32 / 2.0, stride as f32),
                colour,
            );
        }
        painter.add(tiles);
        if let Some(script) = &level.script {
            let objectives = script.objectives.iter().map(|objective| (&objective.at[..], GOLD));
            let pads =
                script.teleporters.iter().map(|pair| (&pair.pads[..], PADS[pair.colour as usize]));
            for (cells, colour) in objectives.chain(pads) {
                for &cell in cells {
                    thumbnail.dot(painter, cell, 0.36, colour);
                }
            }
        }
        thumbnail
    }

    /// A square of the board, by its middle and its side in cells.
    pub fn square(&self, at: Vec2, side: f32) -> Rect {
        Rect::from_center_size(
            self.board.min + vec2(at.x, at.y) * self.scale,
            egui::Vec2::splat(side * self.scale),
        )
    }

    pub fn dot(&self, painter: &Painter, cell: Cell, radius: f32, colour: Color32) {
        painter.circle_filled(
            self.square(middle(cell), 1.0).center(),
            (radius * self.scale).max(0.8),
            colour,
        );
    }
}
