//! A picture cut into cells, and the map and script that its palette makes of them.

use super::cells::Cutting;
use super::cutting::NO_GRID;
use super::palette::{Role, Swatch};
use super::{Picture, Rgb, palette, roles};
use crate::grid::{Cell, Size};
use crate::level::schema::{DoorFile, LevelFile, ObjectiveFile, ScriptFile, TeleporterFile};
use crate::script::{Colour, MAX_CELLS};
use crate::source::Diagnostics;

#[derive(Clone)]
pub struct Tracing {
    /// A cell's side, in pixels.
    pub side: f32,
    pub size: Size,
    /// The colours found, commonest first. The user may change their roles.
    pub swatches: Vec<Swatch>,
    /// Each cell's swatch, in reading order.
    cells: Vec<u8>,
    file: String,
}

impl Tracing {
    /// Cuts `picture` into cells. If `side` is `None`, it is inferred.
    pub fn new(picture: &Picture, side: Option<f32>) -> Result<Self, Diagnostics> {
        let fail = |message: String| Diagnostics::about_file(&picture.name, message);
        let cutting = Cutting::new(picture, side).map_err(fail)?;
        let (mut swatches, mut cells) = palette::gather(&cutting.colours);
        let is_shaded = palette::is_shaded(cutting.size, &cutting.colours, &cells);
        roles::guess(&cutting, &mut swatches, &mut cells);
        if side.is_none() && (is_shaded || swatches.len() == 1) {
            return Err(fail(NO_GRID.to_owned()));
        }
        let Cutting { side, size, .. } = cutting;
        Ok(Self { side, size, swatches, cells, file: picture.name.clone() })
    }

    /// Gives a role to the swatch that is most like `colour`.
    pub fn assign(&mut self, colour: Rgb, role: Role) -> Result<(), Diagnostics> {
        let index = palette::nearest(&self.swatches, colour);
        let swatch = &mut self.swatches[index];
        if swatch.colour.distance(colour) > 2 * Rgb::ALIKE {
            let message =
                format!("no cell has the colour {colour}; the nearest is {}", swatch.colour);
            return Err(Diagnostics::about_file(&self.file, message));
        }
        swatch.role = role;
        Ok(())
    }

    /// Whether the palette makes a script that is within the limit.
    pub fn check(&self) -> Result<(), Diagnostics> {
        let scripted =
            self.swatches.iter().filter(|swatch| !matches!(swatch.role, Role::Terrain(_)));
        let covered: usize = scripted.map(|swatch| swatch.cells).sum();
        if covered > MAX_CELLS {
            let message = format!(
                "pads, doors and objectives would cover {covered} cells, and the limit is {MAX_CELLS}"
            );
            return Err(Diagnostics::about_file(&self.file, message));
        }
        Ok(())
    }

    /// Replaces the level's map, objectives, doors and teleporters. Touching cells make one objective
    /// or door, the nth door needs the nth objective, and pads pair up, all in reading order.
    pub fn draw_on(&self, level: &mut LevelFile) -> Result<(), Diagnostics> {
        self.check()?;
        let glyph = |&swatch: &u8| match self.swatches[usize::from(swatch)].role {
            Role::Terrain(glyph) => glyph,
            _ => '.',
        };
        level.map = self
            .cells
            .chunks(self.size.width as usize)
            .map(|row| row.iter().map(glyph).collect())
            .collect();

        let ScriptFile { objectives, doors, teleporters, .. } =
            level.script.get_or_insert_default();
        objectives.clear();
        doors.clear();
        teleporters.clear();
        let mut taken = Vec::new();
        for cell in self.size.cells() {
            match self.role(cell) {
                Some(Role::Objective(look)) if !taken.contains(&cell) => {
                    let name = format!("{} {}", Role::Objective(look), objectives.len() + 1);
                    objectives.push(ObjectiveFile {
                        look,
                        ..ObjectiveFile::new(name, self.patch(cell, &mut taken))
                    });
                }
                Some(Role::Door) if !taken.contains(&cell) => {
                    let name = format!("door {}", doors.len() + 1);
                    doors.push(DoorFile {
                        name,
                        at: self.patch(cell, &mut taken),
                        needs: Vec::new(),
                    });
                }
                _ => {}
            }
        }
        for (i, door) in doors.iter_mut().enumerate() {
            door.needs.extend(objectives.get(i).or(objectives.last()).map(|key| key.name.clone()));
        }
        for colour in Colour::ALL {
            let pads = Vec::from_iter(
                self.size.cells().filter(|&cell| self.role(cell) == Some(Role::Pad(colour))),
            );
            teleporters.extend(pads.chunks(2).map(|pads| TeleporterFile {
                colour,
                pads: pads.to_vec(),
                one_way: false,
            }));
        }
        level.script.take_if(|script| script.is_empty());
        Ok(())
    }

    fn role(&self, cell: Cell) -> Option<Role> {
        Some(self.swatches[usize::from(self.cells[self.size.index(cell)?])].role)
    }

    /// The touching cells that have the role of `first`. They are added to `taken` too.
    fn patch(&self, first: Cell, taken: &mut Vec<Cell>) -> Vec<Cell> {
        let patch = self.size.region(first, |cell| self.role(cell) == self.role(first));
        taken.extend(&patch);
        patch
    }
}
