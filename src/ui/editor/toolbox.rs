//! The tools, the terrain that they paint, and the things that can be placed.

use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Vec2, vec2};

use super::EditorState;
use crate::editor::{Kind, Shape, Tool};
use crate::level::{GLYPHS, Tile};
use crate::source::capitalised;
use crate::ui::action::Edit;
use crate::ui::layout::{columns, cut_top};
use crate::ui::sheet::{Sheet, Style};
use crate::ui::theme::{bold, plain};
use crate::view::heading;
use crate::view::palette::{
    AMBER, BELT, CREEP, FLOOR, LINE, MUD, PADS, QUIET, RAISED, ROCK, ROUTE, TEXT,
};

const ACROSS: usize = 3;
const HEADING: f32 = 18.0;

/// Each as (tool, label, picture, tooltip).
const TOOLS: [(Tool, &str, &str, &str); 5] = [
    (Tool::Paint(Shape::Brush), "brush", "brush", "Paint wherever you drag (B)"),
    (Tool::Paint(Shape::Line), "line", "line", "Drag a straight line (L)"),
    (Tool::Paint(Shape::Rectangle), "rectangle", "rectangle", "Drag a filled rectangle (R)"),
    (Tool::Paint(Shape::Fill), "fill", "fill", "Paint all the like cells that touch (F)"),
    (Tool::Move, "move", "move", "Select or drag an objective, a door, a pad or a hint (M)"),
];
const THINGS: [(Tool, &str, &str, &str); 4] = [
    (Tool::Add(Kind::Objective), "objective", "key", "Something for raiders to do"),
    (Tool::Add(Kind::Door), "door", "door", "Opens for every creep when its objectives are done"),
    (Tool::Add(Kind::Teleporter), "pads", "pad-ring", "A teleporter: two pads"),
    (Tool::Add(Kind::Suggestion), "hint", "gun", "A tower that is pencilled in for the player"),
];

pub(super) fn draw(sheet: &mut Sheet, rect: Rect, bench: &EditorState) {
    sheet.panel(rect);
    let mut rest = rect.shrink(sheet.layout.pick(6.0, 3.0));
    let height = ((rest.height() - 3.0 * HEADING) / 8.0 - 3.0).min(58.0);
    let mut section = |sheet: &mut Sheet, title: &str, count: usize| -> Vec<Rect> {
        let line = cut_top(&mut rest, HEADING, 0.0);
        sheet.text(
            line.left_center() + vec2(3.0, 0.0),
            Align2::LEFT_CENTER,
            title,
            bold(10.0),
            QUIET,
        );
        (0..count.div_ceil(ACROSS))
            .flat_map(|_| columns(cut_top(&mut rest, height, 3.0), ACROSS, 3.0))
            .collect()
    };
    let tools = section(sheet, "TOOL", TOOLS.len());
    let terrain = section(sheet, "TERRAIN", GLYPHS.len());
    let objects = section(sheet, "PLACE", THINGS.len());

    for (rect, (tool, name, picture, tip)) in
        tools.into_iter().zip(TOOLS).chain(objects.into_iter().zip(THINGS))
    {
        sheet
            .button(name, rect, Style::lit_if(bench.tool == tool), Edit::Tool(tool))
            .on_hover_text(tip);
        let (centre, size) = label(sheet, rect, name);
        let (tint, size) = match tool {
            Tool::Add(Kind::Teleporter) => (PADS[0], size),
            Tool::Add(_) => (Color32::WHITE, size * 1.1),
            _ => (TEXT, size * 0.8),
        };
        sheet.picture(picture, centre, size, tint);
    }
    for (rect, (slot, (glyph, tile, name))) in terrain.into_iter().zip((1..).zip(GLYPHS)) {
        let style = Style::lit_if(bench.glyph == glyph && matches!(bench.tool, Tool::Paint(_)));
        let key = if slot <= 9 { format!(" ({slot})") } else { String::new() };
        let tip = format!(
            "{}, written {glyph} in the file{key}",
            capitalised(&name.replace('-', " running "))
        );
        sheet.button(name, rect, style, Edit::Terrain(glyph)).on_hover_text(tip);
        let (centre, size) = label(sheet, rect, name.split('-').next().unwrap_or(name));
        sample(sheet, tile, centre, size);
    }
}

/// Writes it under the picture if there is room. Returns the picture's centre and size.
fn label(sheet: &mut Sheet, rect: Rect, text: &str) -> (Pos2, f32) {
    if rect.height() < 42.0 || rect.width() < 46.0 {
        return (rect.center(), rect.size().min_elem() - 9.0);
    }
    let words = rect.shrink(1.0).with_min_y(rect.bottom() - 16.0);
    sheet.fitted(words, Align2::CENTER_TOP, &capitalised(text), plain(10.0), TEXT);
    (rect.center() - vec2(0.0, 7.0), (rect.height() - 24.0).min(28.0))
}

fn sample(sheet: &Sheet, tile: Tile, centre: Pos2, size: f32) {
    let square = |fill: Color32, line: Color32| {
        sheet.frame(Rect::from_center_size(centre, Vec2::splat(size * 0.9)), 4.0, fill, line)
    };
    match tile {
        Tile::Floor | Tile::Door => square(FLOOR, LINE.lerp_to_gamma(QUIET, 0.4)),
        Tile::Rock => square(ROCK, QUIET),
        Tile::Paved => square(RAISED, RAISED),
        Tile::Pit => square(Color32::BLACK, AMBER),
        Tile::Mud => square(MUD, MUD),
        Tile::Spawn => sheet.picture("chevron", centre, size, CREEP),
        Tile::Exit => sheet.picture("target", centre, size * 0.9, ROUTE),
        Tile::Ramp => sheet.picture("ramp", centre, size, Color32::WHITE),
        Tile::Belt(facing) => {
            let angle = heading(facing).to_angle();
            sheet.turned_picture("belt", centre, size, Color32::WHITE, angle);
            sheet.turned_picture("chevron", centre, size * 0.7, BELT, angle);
        }
    }
}
