//! A day's board, and the level that it is played as.

use super::Day;
use super::rng::DailyRng;
use crate::grid::{Area, Cell, Size};
use crate::level::schema::{LevelFile, RulesFile, TowerFile};
use crate::level::{Level, Theme};
use crate::source::{Source, format_file};

const WALL: &str = "wall";
const THEMES: [Theme; 4] = [Theme::Night, Theme::Moss, Theme::Stone, Theme::Lantern];
/// Enough for word to cross the board in a few ticks.
const REPAIR_BUDGET: f64 = 40.0;

#[derive(Clone, Debug)]
pub struct DailyBoard {
    pub day: Day,
    pub walls: usize,
    theme: Theme,
    rows: Vec<String>,
}

impl DailyBoard {
    pub fn of(day: Day) -> Self {
        let rng: &mut DailyRng = &mut DailyRng::new(day);
        loop {
            let size = Size::new(rng.between(16, 20), rng.between(10, 12));
            let walls = rng.between(size.height + 1, size.height + 6) as usize;
            let puzzle = Self { day, walls, theme: rng.pick(&THEMES), rows: scatter(size, rng) };
            // A board on which the rocks cut the spawn off is refused, like any other such level.
            if Level::read(&Source::new("daily", puzzle.text(1.0))).is_ok() {
                return puzzle;
            }
        }
    }

    /// The text of the puzzle's level. Each wall costs one gold piece.
    pub fn text(&self, par: f64) -> String {
        let wall = TowerFile { name: WALL.to_owned(), cost: Some(1.0), ..TowerFile::default() };
        format_file(&LevelFile {
            about: format!(
                "Make the route as long as you can with {} walls. There are no creeps, and no clock.",
                self.walls
            ),
            theme: self.theme,
            gold: Some(self.walls as f64),
            repair_budget: Some(REPAIR_BUDGET),
            rules: Some(RulesFile { towers: vec![wall], ..RulesFile::default() }),
            towers: Some(vec![WALL.to_owned()]),
            par: Some(par),
            ..LevelFile::new(&format!("Daily maze, {}", self.day), self.rows.clone())
        })
    }

    pub fn level(&self, par: f64) -> Level {
        Level::read(&Source::new("daily", self.text(par)))
            .expect("the board was checked when it was made")
    }
}

/// Rocks to build from, paving that takes no wall, and some mud, between a spawn and an exit.
fn scatter(size: Size, rng: &mut DailyRng) -> Vec<String> {
    let mut glyphs = vec![vec!['.'; size.width as usize]; size.height as usize];
    let cells = size.count() as i32;
    let patches = [
        ('_', rng.between(1, 3), 2),
        ('~', rng.between(0, 2), 2),
        ('#', rng.between(2, 4), 2),
        ('#', rng.between(cells / 16, cells / 11), 1),
    ];
    for (glyph, count, side) in patches {
        for _ in 0..count {
            let corner = Cell::new(
                rng.between(1, size.width - 1 - side),
                rng.between(0, size.height - side),
            );
            for Cell { x, y } in Area::new(corner, side).cells() {
                glyphs[y as usize][x as usize] = glyph;
            }
        }
    }
    for (glyph, x) in [('S', 0), ('E', size.width - 1)] {
        glyphs[rng.between(1, size.height - 2) as usize][x as usize] = glyph;
    }
    glyphs.into_iter().map(String::from_iter).collect()
}
