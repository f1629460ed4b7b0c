//! The tools, the terrain that they paint, and the objects that can be placed.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{Align, Color32, Layout, Painter, Pos2, Rect, StrokeKind, Ui, Vec2};

use super::state::EditorState;
use crate::editor::{Kind, Shape, Tool, Transform};
use crate::level::{GLYPHS, Tile};
use crate::source::capitalised;
use crate::ui::action::{Action, EditAction};
use crate::ui::widgets::layout::{columns_of, grid, scroll_area};
use crate::ui::widgets::{Button, Edge, Font, Gui, Metrics, Style, Text, caption, pictures, text};
use crate::view::palette::{BELT, LINE, MUD, PADS, QUIET, ROUTE, TEXT};
use crate::view::{Scenery, heading};

/// Wide enough for the longest label.
const MIN_BUTTON_WIDTH: f32 = 52.0;

/// Each entry is (tool, label, picture, tooltip).
const TOOLS: [(Tool, &str, &str, &str); 6] = [
    (Tool::Paint(Shape::Brush), "brush", "brush", "Paint wherever you drag (B)"),
    (Tool::Paint(Shape::Line), "line", "line", "Drag a straight line (L)"),
    (Tool::Paint(Shape::Rectangle), "rectangle", "rectangle", "Drag a filled rectangle (R)"),
    (Tool::Paint(Shape::Fill), "fill", "fill", "Paint all the like cells that touch (F)"),
    (Tool::Move, "move", "move", "Select or drag an objective, a door, a pad or a tower (M)"),
    (Tool::Select, "select", "select", "Select an area to move, copy, mirror or rotate (E)"),
];
const OBJECTS: [(Tool, &str, &str, &str); 5] = [
    (Tool::Add(Kind::Objective), "objective", "key", "Something for raiders to do"),
    (Tool::Add(Kind::Door), "door", "door", "Opens for every creep when its objectives are done"),
    (Tool::Add(Kind::Teleporter), "pads", "pad-ring", "A teleporter: two pads"),
    (
        Tool::Add(Kind::Suggestion),
        "suggest",
        "hammer",
        "A tower that is pencilled in for the player",
    ),
    (Tool::Add(Kind::Built), "built", "gun-base-1", "A tower that stands at the start"),
];
/// What can be done with an area, as (action, label, tooltip).
const AREA_ACTIONS: [(EditAction, &str, &str); 8] = [
    (EditAction::Copy, "copy", "Ctrl+C"),
    (EditAction::Cut, "cut", "Ctrl+X"),
    (EditAction::Tool(Tool::Paste), "paste", "Then click where it goes (Ctrl+V)"),
    (EditAction::Transform(Transform::Mirror), "mirror", "Left and right change places (X)"),
    (EditAction::Transform(Transform::Flip), "flip", "Top and bottom change places (Y)"),
    (EditAction::Transform(Transform::Rotate), "rotate", "A quarter turn clockwise (O)"),
    (EditAction::Remove, "clear", "Turn it to floor (Delete)"),
    (EditAction::SelectAll, "all", "Select the whole map (Ctrl+A)"),
];

pub(super) fn draw(
    mut gui: ResMut<Gui>,
    mut actions: MessageWriter<Action>,
    editor: Res<EditorState>,
) {
    if editor.text_view.is_some() {
        return;
    }
    let width = gui.metrics.pick(176.0, 118.0);
    gui.dock("toolbox", Edge::Left, Some(width), |ui| {
        scroll_area().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(3.0);
            caption(ui, "Tool");
            tools(ui, &mut actions, &editor, &TOOLS);
            if matches!(editor.kit.tool, Tool::Select | Tool::Paste) {
                caption(ui, "Area");
                area_actions(ui, &mut actions, &editor);
            }
            caption(ui, "Terrain");
            terrain(ui, &mut actions, &editor);
            caption(ui, "Place");
            tools(ui, &mut actions, &editor, &OBJECTS);
        });
    });
}

fn tools(
    ui: &mut Ui,
    actions: &mut MessageWriter<Action>,
    editor: &EditorState,
    tools: &[(Tool, &str, &str, &str)],
) {
    grid(ui, tools.len(), columns_of(ui, MIN_BUTTON_WIDTH), &mut |ui, index| {
        let (tool, name, picture, tip) = tools[index];
        let (tint, scale) = match tool {
            Tool::Add(Kind::Teleporter) => (PADS[0], 1.0),
            Tool::Add(_) => (Color32::WHITE, 1.1),
            _ => (TEXT, 0.8),
        };
        let paint = |painter: &Painter, centre: Pos2, size: f32| {
            pictures::paint(painter, picture, centre, size * scale, tint, 0.0)
        };
        if picture_button(ui, Button::new(name).lit(editor.kit.tool == tool).tip(tip), name, &paint)
        {
            actions.write(EditAction::Tool(tool).into());
        }
    });
}

fn area_actions(ui: &mut Ui, actions: &mut MessageWriter<Action>, editor: &EditorState) {
    grid(ui, AREA_ACTIONS.len(), columns_of(ui, MIN_BUTTON_WIDTH), &mut |ui, index| {
        let (action, name, tip) = AREA_ACTIONS[index];
        let style = match action {
            EditAction::Tool(tool) if tool == editor.kit.tool => Style::Lit,
            EditAction::Tool(_) if editor.kit.clip.is_some() => Style::Plain,
            EditAction::SelectAll => Style::Plain,
            EditAction::Tool(_) => Style::Dim,
            _ if editor.kit.selection.is_some() => Style::Plain,
            _ => Style::Dim,
        };
        let label = Text::new(capitalised(name), Font::SMALL, style.ink());
        if Button::new(name).style(style).tip(tip).rich_text(ui, label) {
            actions.write(action.into());
        }
    });
}

fn terrain(ui: &mut Ui, actions: &mut MessageWriter<Action>, editor: &EditorState) {
    let scenery = Scenery::of(editor.project.document.level().theme);
    grid(ui, GLYPHS.len(), columns_of(ui, MIN_BUTTON_WIDTH), &mut |ui, index| {
        let (glyph, tile, name) = GLYPHS[index];
        let key = if index < 9 { format!(" ({})", index + 1) } else { String::new() };
        let tip = format!(
            "{}, written {glyph} in the file{key}",
            capitalised(&name.replace('-', " running "))
        );
        let button = Button::new(name)
            .lit(editor.kit.glyph == glyph && matches!(editor.kit.tool, Tool::Paint(_)))
            .tip(tip);
        let label = name.split('-').next().unwrap_or(name);
        if picture_button(ui, button, label, &|painter, centre, size| {
            paint_sample(painter, tile, scenery, centre, size)
        }) {
            actions.write(EditAction::Terrain(glyph).into());
        }
    });
}

/// `paint` is given the picture's centre and size.
fn picture_button(
    ui: &mut Ui,
    button: Button,
    label: &str,
    paint: &dyn Fn(&Painter, Pos2, f32),
) -> bool {
    let size = Metrics::of(ui).pick(30.0, 25.0);
    let response = button.padding(1.0).show(ui, Layout::top_down(Align::Center), |ui| {
        ui.add_space(3.0);
        let centre = pictures::square(ui, size);
        paint(ui.painter(), centre, size);
        text(ui, capitalised(label), Font::TINY, TEXT);
        ui.add_space(3.0);
    });
    response.clicked()
}

fn paint_sample(painter: &Painter, tile: Tile, scenery: &Scenery, centre: Pos2, size: f32) {
    let square = |fill: Color32, line: Color32| {
        painter.rect(
            Rect::from_center_size(centre, Vec2::splat(size * 0.85)),
            4.0,
            fill,
            (1.0, line),
            StrokeKind::Inside,
        );
    };
    let picture = |name: &str, scale: f32, tint: Color32, angle: f32| {
        pictures::paint(painter, name, centre, size * scale, tint, angle)
    };
    match tile {
        Tile::Floor | Tile::Door => square(scenery.floor.colour(), LINE),
        Tile::Rock => square(scenery.rock.colour(), TEXT),
        Tile::Paved => square(scenery.path.colour(), LINE),
        Tile::Pit => square(scenery.pit.colour(), QUIET),
        Tile::Mud => square(MUD, MUD),
        Tile::Spawn => picture("spawn", 0.95, Color32::WHITE, 0.0),
        Tile::Exit => picture("exit", 0.95, ROUTE, 0.0),
        Tile::Ramp => picture("ramp", 0.9, Color32::WHITE, 0.0),
        Tile::Belt(facing) => {
            let angle = heading(facing).to_angle();
            picture("belt", 0.9, Color32::WHITE, angle);
            picture("chevron", 0.65, BELT, angle);
        }
    }
}
