//! The level choice: a card for each, with a drawing of its map.

use std::sync::LazyLock;

use bevy_egui::egui::{Align2, Color32, Mesh, Rect, ScrollArea, UiBuilder, Vec2, vec2};

use crate::grid::Cell;
use crate::level::campaign::{self, Entry};
use crate::level::{Level, Tile};
use crate::source::counted;
use crate::ui::action::Go;
use crate::ui::layout::{FINGER, columns, cut_bottom, cut_left, cut_right, cut_top};
use crate::ui::paint::Facts;
use crate::ui::sheet::{Sheet, Style};
use crate::ui::theme::{bold, plain};
use crate::view::palette::{
    ALLOWED, BACKDROP, BELT, CREEP, DOOR, GOLD, LINE, MUD, PADS, PANEL, QUIET, ROCK, ROUTE, TABLE,
    TEXT, fade,
};

static LEVELS: LazyLock<Vec<(Entry, Level)>> =
    LazyLock::new(|| campaign::LEVELS.iter().map(|&entry| (entry, entry.load())).collect());

/// Returns the rectangle that is left for the board.
pub(in crate::ui) fn levels(sheet: &mut Sheet, facts: &Facts) -> Rect {
    let (layout, atlas) = (sheet.layout, sheet.atlas);
    let screen = layout.screen;
    sheet.ui.painter().rect_filled(screen, 0.0, fade(BACKDROP, 0.985));
    let gap = layout.pick(18.0, 8.0);
    let width = (screen.width() - 2.0 * gap).min(1140.0);
    let across = if LEVELS.len() > 6 && width > 900.0 { 4 } else { 3 };
    let rows = LEVELS.len().div_ceil(across) as f32;
    let card_height = layout.pick(width / across as f32 * 0.56 + 124.0, 270.0);
    let height = (FINGER + rows * (card_height + gap)).min(screen.height() - 2.0 * gap);
    let mut page = Rect::from_center_size(screen.center(), vec2(width, height));

    let mut header = cut_top(&mut page, FINGER, gap);
    sheet.text_button("back", cut_left(&mut header, 100.0, gap), "← Back", Style::Plain, Go::Title);
    sheet.text_button(
        "open",
        cut_right(&mut header, 170.0, gap),
        "Open a level file",
        Style::Plain,
        Go::OpenFile,
    );
    sheet.text(
        header.left_center(),
        Align2::LEFT_CENTER,
        "Choose a level",
        bold(layout.pick(24.0, 18.0)),
        TEXT,
    );

    let marked = &mut *sheet.marked;
    let mut inner = sheet.ui.new_child(UiBuilder::new().max_rect(page));
    ScrollArea::vertical().show(&mut inner, |ui| {
        let (_, mut rest) =
            ui.allocate_space(vec2(ui.available_width(), rows * (card_height + gap) - gap - 1.0));
        let mut sheet = Sheet::within(layout, atlas, marked, ui);
        for (row, levels) in LEVELS.chunks(across).enumerate() {
            for (i, (rect, (entry, level))) in
                columns(cut_top(&mut rest, card_height - 1.0, gap), across, gap)
                    .zip(levels)
                    .enumerate()
            {
                card(
                    &mut sheet,
                    rect,
                    row * across + i + 1,
                    (*entry, level),
                    facts.records.progress.best(entry.key()),
                );
            }
        }
    });
    screen
}

fn card(
    sheet: &mut Sheet,
    rect: Rect,
    number: usize,
    (entry, level): (Entry, &Level),
    best: Option<u64>,
) {
    sheet.button(entry.key(), rect, Style::Plain, Go::Level(entry));
    let mut inside = rect.shrink(sheet.layout.pick(14.0, 10.0));
    let footer = cut_bottom(&mut inside, 16.0, 4.0);
    let about = cut_bottom(&mut inside, 50.0, 4.0);
    let name = cut_bottom(&mut inside, 22.0, 10.0);
    thumbnail(sheet, inside, level);
    sheet.fitted(
        name,
        Align2::LEFT_CENTER,
        &format!("{number}  {}", level.name),
        bold(sheet.layout.pick(17.0, 15.0)),
        TEXT,
    );
    sheet.fitted(about, Align2::LEFT_TOP, &level.about, plain(13.0), QUIET);
    sheet.text(
        footer.left_center(),
        Align2::LEFT_CENTER,
        counted(level.waves.len(), "wave"),
        plain(12.0),
        QUIET,
    );
    if let Some(best) = best {
        let text = sheet.text(
            footer.right_center(),
            Align2::RIGHT_CENTER,
            format!("best {best}"),
            bold(12.0),
            ALLOWED,
        );
        sheet.picture("tick", text.left_center() - vec2(11.0, 0.0), 15.0, ALLOWED);
    }
}

fn thumbnail(sheet: &Sheet, rect: Rect, level: &Level) {
    let size = level.map.size();
    let cells = vec2(size.width as f32, size.height as f32);
    let scale = ((rect.size() - Vec2::splat(6.0)) / cells).min_elem();
    let board = Rect::from_center_size(rect.center(), cells * scale);
    let square = |cell: Cell| {
        Rect::from_min_size(
            board.min + vec2(cell.x as f32, cell.y as f32) * scale,
            Vec2::splat(scale),
        )
    };
    sheet.frame(board.expand(3.0), 5.0, TABLE, LINE);
    let painter = sheet.ui.painter();
    // One mesh, because separate rectangles would each be feathered and show their seams.
    let mut tiles = Mesh::default();
    for cell in size.cells() {
        let colour: Color32 = match level.map.tile(cell) {
            Tile::Floor => continue,
            Tile::Paved => PANEL,
            Tile::Pit => Color32::BLACK,
            Tile::Mud => MUD,
            Tile::Belt(_) | Tile::Ramp => fade(BELT, 0.5),
            Tile::Door => DOOR,
            Tile::Rock => ROCK,
            Tile::Spawn => CREEP,
            Tile::Exit => ROUTE,
        };
        tiles.add_colored_rect(square(cell), colour);
    }
    painter.add(tiles);
    if let Some(script) = &level.script {
        let objectives = script.objectives.iter().map(|objective| (&objective.at[..], GOLD));
        let pads =
            script.teleporters.iter().map(|pair| (&pair.pads[..], PADS[pair.colour as usize]));
        for (cells, colour) in objectives.chain(pads) {
            for &cell in cells {
                painter.circle_filled(square(cell).center(), scale * 0.36, colour);
            }
        }
    }
    let graph = level.field.graph();
    for &spawn in level.map.spawns() {
        for state in level.field.route(graph.state(spawn, 0)).skip(1) {
            painter.circle_filled(
                square(graph.cell(state)).center(),
                (scale * 0.14).max(0.9),
                ROUTE,
            );
        }
    }
}
