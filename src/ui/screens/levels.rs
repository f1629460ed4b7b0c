//! The level choice: a card for each, with a drawing of its map.

use std::sync::LazyLock;

use bevy_egui::egui::{Align2, Rect, Response, vec2};

use super::thumbnail::Thumbnail;
use crate::level::campaign::{self, Entry, LEVELS};
use crate::level::{Difficulty, Level, Rules};
use crate::session::MOST_STARS;
use crate::source::{capitalised, counted};
use crate::ui::action::{Go, Set};
use crate::ui::layout::{FINGER, columns, cut_bottom, cut_left, cut_right, cut_top, grid};
use crate::ui::paint::Facts;
use crate::ui::sheet::{Sheet, Style};
use crate::ui::theme::{bold, plain};
use crate::view::palette::{ALLOWED, BACKDROP, GOLD, QUIET, ROUTE, TEXT};

const ACROSS: usize = 5;

static CARDS: LazyLock<Vec<(Entry, Level)>> =
    LazyLock::new(|| campaign::all().map(|entry| (entry, entry.load())).collect());

/// Returns the rectangle that is left for the board.
pub(in crate::ui) fn levels(sheet: &mut Sheet, facts: &Facts) -> Rect {
    let (screen, gap) = (sheet.layout.screen, sheet.layout.pick(12.0, 5.0));
    sheet.ui.painter().rect_filled(screen, 0.0, BACKDROP);
    let mut page = Rect::from_center_size(screen.center(), screen.size().min(vec2(1340.0, 780.0)))
        .shrink(1.5 * gap);
    header(sheet, cut_top(&mut page, FINGER, gap), facts);
    let footer = cut_bottom(&mut page, sheet.layout.pick(24.0, 14.0), gap);

    let difficulty = facts.settings.difficulty;
    let next = LEVELS
        .iter()
        .position(|entry| facts.progress.stars(entry.key(), difficulty) == 0)
        .unwrap_or(LEVELS.len());
    let mut places = grid(page, (ACROSS, (CARDS.len() + 1).div_ceil(ACROSS)), gap);
    let mut described: Option<&Level> = None;
    for (i, ((entry, level), rect)) in CARDS.iter().zip(&mut places).enumerate() {
        let response = card(sheet, rect, i, (*entry, level), facts);
        if i == next {
            sheet.suggest(entry.key());
        }
        if response.hovered() || response.has_focus() && described.is_none() {
            described = Some(level);
        }
    }
    if let Some(rect) = places.next() {
        sheet.text_button("open", rect, "Open a level file", Style::Plain, Go::OpenFile);
    }
    if let Some(level) = described {
        let length = level
            .repeat
            .map_or_else(|| counted(level.waves.len(), "wave") + ". ", |_| String::new());
        sheet.fitted(
            footer,
            Align2::CENTER_CENTER,
            &format!("{length}{}", level.about),
            plain(sheet.layout.pick(14.0, 11.0)),
            TEXT,
        );
    }
    screen
}

fn header(sheet: &mut Sheet, mut row: Rect, facts: &Facts) {
    sheet.text_button("back", cut_left(&mut row, 100.0, 16.0), "← Back", Style::Plain, Go::Title);
    let (chosen, width) = (facts.settings.difficulty, sheet.layout.pick(300.0, 230.0));
    for (rect, difficulty) in
        columns(cut_right(&mut row, width, 20.0), Difficulty::ALL.len(), 5.0).zip(Difficulty::ALL)
    {
        let name = difficulty.name();
        sheet
            .text_button(
                name,
                rect,
                &capitalised(name),
                Style::lit_if(difficulty == chosen),
                Set::Difficulty(difficulty),
            )
            .on_hover_text(format!(
                "Creeps have {}% health. Each difficulty has its own stars and scores.",
                difficulty.health(&Rules::standard())
            ));
    }
    let won: usize =
        LEVELS.iter().map(|entry| usize::from(facts.progress.stars(entry.key(), chosen))).sum();
    let total = format!("{won} / {}", LEVELS.len() * usize::from(MOST_STARS));
    let total = sheet.text(row.right_center(), Align2::RIGHT_CENTER, total, bold(15.0), GOLD);
    sheet.picture("star", total.left_center() - vec2(14.0, 0.0), 20.0, GOLD);
    sheet.fitted(
        row.with_max_x(total.left() - 30.0),
        Align2::LEFT_CENTER,
        "Choose a level",
        bold(sheet.layout.pick(24.0, 18.0)),
        TEXT,
    );
}

fn card(
    sheet: &mut Sheet,
    rect: Rect,
    index: usize,
    (entry, level): (Entry, &Level),
    facts: &Facts,
) -> Response {
    let response = sheet.button(entry.key(), rect, Style::Plain, Go::Level(entry));
    let mut inside = rect.shrink(sheet.layout.pick(10.0, 5.0));
    let footer = cut_bottom(&mut inside, sheet.layout.pick(16.0, 12.0), 2.0);
    let name = cut_bottom(&mut inside, sheet.layout.pick(20.0, 15.0), sheet.layout.pick(6.0, 2.0));
    let (thumbnail, graph) = (Thumbnail::draw(sheet, inside, level), level.field.graph());
    for state in level.map.starts(graph).flat_map(|start| level.field.route(start).skip(1)) {
        thumbnail.dot(sheet, graph.cell(state), 0.16, ROUTE);
    }
    let title = if index < LEVELS.len() {
        format!("{}  {}", index + 1, level.name)
    } else {
        level.name.clone()
    };
    sheet.fitted(name, Align2::LEFT_CENTER, &title, bold(sheet.layout.pick(15.0, 12.0)), TEXT);

    let (size, difficulty) = (sheet.layout.pick(12.0, 10.0), facts.settings.difficulty);
    if level.repeat.is_none() {
        sheet.stars(
            footer.left_center(),
            footer.height() + 1.0,
            facts.progress.stars(entry.key(), difficulty),
        );
    } else {
        sheet.text(
            footer.left_center(),
            Align2::LEFT_CENTER,
            if level.sandbox { "free building" } else { "no last wave" },
            plain(size),
            QUIET,
        );
    }
    if let Some(best) = facts.progress.best(entry.key(), difficulty) {
        sheet.text(
            footer.right_center(),
            Align2::RIGHT_CENTER,
            format!("best {best}"),
            bold(size),
            ALLOWED,
        );
    }
    response
}
