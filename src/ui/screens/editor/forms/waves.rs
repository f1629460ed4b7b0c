//! Waves and their groups.

use super::cards::List;
use super::fields::Form;
use super::numbers::Scale;
use crate::editor::{Series, events_of_wave, follow_waves};
use crate::grid::Cell;
use crate::level::schema::{GroupFile, LevelFile, WaveFile};
use crate::level::{BOUNTY_FACTORS, HEALTH_FACTORS, MAX_CREEPS_IN_A_WAVE, MAX_WAIT_SECONDS, Rules};
use crate::source::{Reordering, counted};
use crate::ui::action::EditAction;
use crate::ui::screens::editor::form_state::Card;

const SECONDS: Scale = (0.0..=MAX_WAIT_SECONDS, 0.1);
/// Of spawns, or of exits. With more, their cells can be typed.
const MAX_CELLS_LISTED: usize = 255;
const MAX_SERIES: f64 = 200.0;
const WAVES: List = List { noun: "wave", field: "waves", card: Card::Wave, can_duplicate: true };

pub(super) fn draw(form: &mut Form, level: &mut LevelFile, rules: &Rules, series: &mut Series) {
    let (map, count) = (&level.map, level.waves.len());
    let events = match form.log.open {
        Some(Card::Wave(index)) => events_of_wave(level, index),
        _ => 0,
    };
    let title = |i: usize, wave: &WaveFile| format!("{}.  {}", i + 1, summary(wave, rules));
    let removed = form.cards(WAVES, &mut level.waves, title, |form, i, wave| {
        if form.button("playtest", "Playtest from here") {
            form.log.action = Some(EditAction::PlaytestFrom(i + 1));
        }
        draw_wave(form, wave, map, rules);
        if events > 0 {
            form.note(&format!(
                "Moving or removing this wave takes its {} along.",
                counted(events, "event")
            ));
        }
    });
    if let Some(i) = removed {
        level.waves.remove(i);
    }
    if let Some(reordering) =
        form.log.reordering.as_ref().filter(|reordering| reordering.list == WAVES.field)
    {
        follow_waves(level, count, reordering);
    }
    if form.button("add wave", "Add a wave") {
        form.log.open = Some(Card::Wave(level.waves.len()));
        add(form, &mut level.waves, |waves| vec![waves.last().cloned().unwrap_or_default()]);
    }
    form.card(Card::Section("series"), ("series", "series"), "Add a rising series", |form| {
        draw_series(form, &mut level.waves, series, rules)
    });
}

fn add(
    form: &mut Form,
    waves: &mut Vec<WaveFile>,
    more: impl FnOnce(&[WaveFile]) -> Vec<WaveFile>,
) {
    let mut reordering = Reordering::none(WAVES.field, waves.len());
    waves.extend(more(waves));
    reordering.sources.resize(waves.len(), None);
    form.reorder(Some(reordering));
}

fn draw_series(form: &mut Form, waves: &mut Vec<WaveFile>, series: &mut Series, rules: &Rules) {
    let counts = [
        ("waves", &mut series.length, MAX_SERIES, "to add"),
        ("cycle", &mut series.patterns, waves.len().max(1) as f64, "of the last waves"),
    ];
    for (name, count, most, words) in counts {
        form.row(name, |form| {
            let mut shown = *count as f64;
            form.figure(name, &mut shown, (1.0..=most, 1.0));
            *count = shown as usize;
            form.note(words);
        });
    }
    for (name, rise) in [("health", &mut series.health_rise), ("count", &mut series.count_rise)] {
        form.row(name, |form| {
            form.figure(name, rise, (-50.0..=200.0, 0.5));
            form.note("% more a wave");
        });
    }
    if let Some(last) = series.after(waves).last() {
        form.note(&format!(
            "The last: {}, at health × {}.",
            summary(last, rules),
            last.health.unwrap_or(1.0)
        ));
    }
    if form.switch("add", &format!("Add {}", counted(series.length, "wave")), true) {
        add(form, waves, |waves| series.after(waves));
        form.log.open = None;
    }
}

fn summary(wave: &WaveFile, rules: &Rules) -> String {
    let counted = |group: &GroupFile| match rules.creep_named(&group.creep) {
        Some(kind) => rules[kind].counted(group.count as u32),
        None => format!("{} {}", group.count, group.creep),
    };
    Vec::from_iter(wave.groups.iter().take(4).map(counted)).join(", ")
}

pub(super) fn draw_wave(form: &mut Form, wave: &mut WaveFile, map: &[String], rules: &Rules) {
    form.optional("health ×", &mut wave.health, (1.0, "default"), (HEALTH_FACTORS, 0.1));
    form.optional("rest after", &mut wave.rest, (rules.rest.into(), "seconds"), SECONDS);
    let (spawns, exits) = (cells_with('S', map), cells_with('E', map));
    let mut removed = None;
    for i in form.page("group", wave.groups.len(), None) {
        form.part(&format!("group {}: ", i + 1), |form| {
            let GroupFile { creep, count, every, delay, from, to, health, bounty } =
                &mut wave.groups[i];
            form.ui.separator();
            form.flow(|form| {
                form.number("count", count, (1.0..=MAX_CREEPS_IN_A_WAVE.into(), 1.0));
                form.name("creep", creep, &creep_names(rules));
                removed = form.remove_button("remove", "Remove").then_some(i).or(removed);
            });
            form.optional("every", every, (rules.every, "second"), SECONDS);
            form.optional("delay", delay, (0.0, "seconds"), SECONDS);
            pick_cell(form, ("from", "every spawn"), from, &spawns);
            pick_cell(form, ("to", "nearest exit"), to, &exits);
            form.optional("health ×", health, (1.0, "of the wave's"), (HEALTH_FACTORS, 0.1));
            form.optional("bounty ×", bounty, (1.0, "default"), (BOUNTY_FACTORS, 0.1));
        });
    }
    if let Some(i) = removed {
        form.reorder(Some(Reordering::removing("groups", wave.groups.len(), i)));
        wave.groups.remove(i);
    }
    form.ui.separator();
    if form.button("add group", "Add a group") {
        wave.groups.push(GroupFile::default());
        form.touch();
    }
}

pub(super) fn creep_names(rules: &Rules) -> Vec<String> {
    rules.creeps.iter().map(|creep| creep.name.clone()).collect()
}

fn cells_with(glyph: char, map: &[String]) -> Vec<Cell> {
    let cells = (0..).zip(map).flat_map(|(y, row)| {
        row.match_indices(glyph).map(move |(at, _)| Cell::new(row[..at].chars().count() as i32, y))
    });
    cells.take(MAX_CELLS_LISTED).collect()
}

/// A row that picks one of `cells`, or none, which `any` describes. With no choice to make, there is no row.
fn pick_cell(
    form: &mut Form,
    (name, any): (&str, &str),
    picked: &mut Option<Cell>,
    cells: &[Cell],
) {
    if cells.len() <= 1 && picked.is_none() {
        return;
    }
    let choices = Vec::from_iter([None].into_iter().chain(cells.iter().copied().map(Some)));
    let describe = |choice: &Option<Cell>| choice.map_or(any.to_owned(), |cell| cell.to_string());
    form.row(name, |form| {
        if let Some(i) =
            form.choice(name, &describe(picked), &Vec::from_iter(choices.iter().map(describe)))
        {
            *picked = choices[i];
        }
        if let Some(cell) = picked.as_mut().filter(|_| cells.len() == MAX_CELLS_LISTED) {
            form.cell(name, cell);
        }
    });
}
