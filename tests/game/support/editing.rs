//! Levels that are made with the editor's tools.

use longway::editor::*;
use longway::level::schema::LevelFile;

pub fn level(map: &str) -> LevelFile {
    LevelFile::new("Test", map.split(' ').map(str::to_owned).collect())
}

pub fn stroke(level: &LevelFile, tool: Tool, trail: &[(i32, i32)]) -> LevelFile {
    let mut stroke =
        Stroke::begin(level, &Kit { tool, glyph: '~', ..Kit::default() }, trail[0].into()).unwrap();
    trail.iter().for_each(|&cell| stroke.extend(cell.into()));
    stroke.fresh_result().unwrap().level
}

pub fn scripted() -> LevelFile {
    let strokes: [(Kind, &[(i32, i32)]); 5] = [
        (Kind::Objective, &[(1, 2)]),
        (Kind::Door, &[(3, 0), (3, 1)]),
        (Kind::Teleporter, &[(0, 2)]),
        (Kind::Teleporter, &[(5, 2)]),
        (Kind::Objective, &[(5, 0)]),
    ];
    strokes.into_iter().fold(level("S..#.. ...#.E ......"), |level, (kind, trail)| {
        stroke(&level, Tool::Add(kind), trail)
    })
}
