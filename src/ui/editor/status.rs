//! Under the board: what the level comes to, or what is wrong with it.

use bevy_egui::egui::{Align2, Color32, Rect, vec2};

use super::EditorState;
use crate::editor::{Kind, Review, Shape, Tool};
use crate::level::Rules;
use crate::source::{capitalised, counted};
use crate::ui::action::Edit;
use crate::ui::layout::{cut_left, cut_right, cut_top};
use crate::ui::sheet::{Sheet, Style};
use crate::ui::theme::{bold, plain};
use crate::view::palette::{ALLOWED, AMBER, CREEP, QUIET, RAIDER, TEXT};

const LINE_HEIGHT: f32 = 17.0;

pub(super) fn draw(sheet: &mut Sheet, rect: Rect, bench: &EditorState) {
    sheet.panel(rect);
    let Some(review) = &bench.review else { return };
    let mut rest = rect.shrink2(vec2(10.0, sheet.layout.pick(6.0, 1.0)));
    let mut head = cut_top(&mut rest, 25.0, 1.0);
    let mut lines: Vec<(String, Color32)> = Vec::new();
    if bench.project.outside.is_some() {
        sheet.text_button(
            "reload",
            cut_right(&mut head, 104.0, 6.0),
            "Load the file",
            Style::Lit,
            Edit::Reload,
        );
        lines.push((
            "The file has changed on disk. Saving will ask before it replaces it.".to_owned(),
            AMBER,
        ));
    }
    let (verdict, colour) = match &review.problems {
        Some(problems) => {
            sheet.text_button(
                "problems",
                cut_right(&mut head, 84.0, 6.0),
                "Details",
                Style::Plain,
                Edit::ShowProblems,
            );
            lines.extend(
                problems
                    .errors
                    .iter()
                    .map(|error| (format!("Line {}: {}", error.line, error.message), TEXT)),
            );
            (counted(problems.errors.len(), "problem"), CREEP)
        }
        None => {
            lines.extend(tour(review).map(|words| (words, RAIDER)));
            (
                format!(
                    "{} · {}",
                    if review.is_busy() { "Checking" } else { "Ready to play" },
                    routes(review)
                ),
                ALLOWED,
            )
        }
    };
    lines.push((advice(bench.tool).to_owned(), QUIET));

    if let Some(cell) = bench.hovered.filter(|&cell| review.level.map.size().contains(cell)) {
        sheet.text(
            cut_right(&mut head, 60.0, 4.0).right_center(),
            Align2::RIGHT_CENTER,
            cell,
            plain(12.0),
            QUIET,
        );
    }
    sheet.ui.painter().circle_filled(cut_left(&mut head, 10.0, 6.0).center(), 4.5, colour);
    sheet.fitted(head, Align2::LEFT_CENTER, &verdict, bold(13.0), TEXT);
    let room = (rest.height() / LINE_HEIGHT) as usize;
    for (words, colour) in lines.into_iter().take(room) {
        sheet.fitted(
            cut_top(&mut rest, LINE_HEIGHT, 0.0),
            Align2::LEFT_CENTER,
            &words,
            plain(12.0),
            colour,
        );
    }
}

fn routes(review: &Review) -> String {
    let lengths = review.level.map.route_lengths(&review.level.field);
    let (least, most) = lengths
        .into_iter()
        .flatten()
        .fold((f64::INFINITY, 0.0_f64), |(a, b), c| (a.min(c), b.max(c)));
    if most - least < 0.05 {
        format!("route {least:.1}")
    } else {
        format!("routes {least:.1} to {most:.1}")
    }
}

fn tour(review: &Review) -> Option<String> {
    let (rules, route) = (Rules::standard(), review.tour.as_ref()?);
    let raider = rules.raider(review.raid_goal)?;
    let proof = if review.is_proved { "proved shortest" } else { "the best found so far" };
    let (stops, seconds) =
        (counted(route.stops().count(), "stop"), raider.speed.seconds_for(route.cost()));
    Some(format!("{}'s tour: {stops} in {seconds:.1} s, {proof}", capitalised(&raider.name)))
}

const fn advice(tool: Tool) -> &'static str {
    match tool {
        Tool::Paint(Shape::Fill) => "Click to fill. Right-drag pans, and the wheel zooms.",
        Tool::Paint(_) => "Drag to paint. Right-drag pans, and the wheel zooms.",
        Tool::Move => {
            "Click an objective, a door or a pad to edit it, or drag it. Delete removes it."
        }
        Tool::Add(Kind::Objective) => {
            "Click the floor to add an objective. Add a raider to a wave to have it done."
        }
        Tool::Add(Kind::Door) => "Click or drag on rock or floor to add a door.",
        Tool::Add(Kind::Teleporter) => "Click for one pad, and again for the other.",
        Tool::Add(Kind::Suggestion) => "Click where the tower's top-left cell goes.",
        Tool::Cells(_) => "Click a cell to add it, or to take it away. Esc ends this.",
    }
}
