//! Waves, and the events that can send more of them.

use super::fields::{Form, Scale};
use super::script::{objective_names, with_script};
use crate::grid::Cell;
use crate::level::schema::{EventFile, GroupFile, LevelFile, WaveFile, WhenFile};
use crate::level::{HEALTH_FACTORS, LONGEST_WAIT_SECONDS, MOST_CREEPS_IN_A_WAVE, MOST_GOLD, Rules};
use crate::ui::screens::editor::form_state::Card;

const SECONDS: Scale = (0.0..=LONGEST_WAIT_SECONDS, 0.1);
const MOST_SPAWNS_LISTED: usize = 256;

pub(super) fn draw(form: &mut Form, level: &mut LevelFile) {
    let map = &level.map;
    let removed = form.cards(
        ("wave", Card::Wave),
        &mut level.waves,
        |i, wave| format!("{}.  {}", i + 1, summary(wave)),
        |form, _, wave| draw_wave(form, wave, map),
    );
    if let Some(i) = removed {
        level.waves.remove(i);
    }
    if form.button("add wave", "Add a wave") {
        form.log.open = Some(Card::Wave(level.waves.len()));
        level.waves.push(level.waves.last().cloned().unwrap_or_default());
        form.touch();
    }
}

pub(super) fn draw_events(form: &mut Form, level: &mut LevelFile) {
    let (map, waves) = (&level.map, level.waves.len().max(1) as f64);
    form.note("An event shows a message, gives gold or sends a wave.");
    with_script(&mut level.script, |script| {
        let mut moments = vec!["a wave begins".to_owned()];
        moments.extend(objective_names(script));
        let title = |_: usize, event: &EventFile| match &event.when {
            WhenFile::Wave(number) => format!("At wave {number}"),
            WhenFile::Done(name) => format!("After “{name}”"),
        };
        let removed =
            form.cards(("event", Card::Event), &mut script.events, title, |form, _, event| {
                form.row("when", |form| {
                    let shown =
                        if let WhenFile::Done(name) = &event.when { name } else { &moments[0] };
                    match form.choice("when", shown, &moments) {
                        Some(0) => event.when = WhenFile::Wave(1.0),
                        Some(i) => event.when = WhenFile::Done(moments[i].clone()),
                        None => {}
                    }
                    if let WhenFile::Wave(number) = &mut event.when {
                        form.number("wave", number, (1.0..=waves, 1.0));
                    }
                });
                form.row("message", |form| _ = form.text("message", &mut event.message, 2));
                form.row("gold", |form| {
                    _ = form.number("gold", &mut event.gold, (0.0..=MOST_GOLD.into(), 1.0))
                });
                let mut sends = event.wave.is_some();
                form.flag("sends a wave", &mut sends);
                event.wave = sends.then(|| event.wave.take().unwrap_or_default());
                if let Some(wave) = &mut event.wave {
                    draw_wave(form, wave, map);
                }
            });
        if let Some(i) = removed {
            script.events.remove(i);
        }
        if form.button("add event", "Add an event") {
            form.log.open = Some(Card::Event(script.events.len()));
            script.events.push(EventFile {
                when: WhenFile::Wave(1.0),
                message: String::new(),
                gold: 0.0,
                wave: None,
            });
            form.touch();
        }
    });
}

fn summary(wave: &WaveFile) -> String {
    Vec::from_iter(
        wave.groups.iter().take(4).map(|group| format!("{} {}", group.count, group.creep)),
    )
    .join(", ")
}

fn draw_wave(form: &mut Form, wave: &mut WaveFile, map: &[String]) {
    let rules = Rules::standard();
    form.optional("health ×", &mut wave.health, (1.0, "default"), (HEALTH_FACTORS, 0.1));
    form.optional("rest after", &mut wave.rest, (rules.rest.seconds().into(), "seconds"), SECONDS);
    let creeps = Vec::from_iter(rules.creeps.iter().map(|creep| creep.name.clone()));
    let rows = (0..).zip(map);
    let spawns = rows.flat_map(|(y, row)| {
        row.match_indices('S').map(move |(at, _)| Cell::new(row[..at].chars().count() as i32, y))
    });
    let spawns =
        Vec::from_iter([None].into_iter().chain(spawns.map(Some)).take(MOST_SPAWNS_LISTED));
    let describe =
        |spawn: &Option<Cell>| spawn.map_or("every spawn".to_owned(), |cell| cell.to_string());

    let mut removed = None;
    for i in form.page("group", wave.groups.len()) {
        let GroupFile { creep, count, every, delay, from } = &mut wave.groups[i];
        let form = &mut Form { scope: &format!("group {}: ", i + 1), ui: form.ui, log: form.log };
        form.ui.separator();
        form.flow(|form| {
            form.number("count", count, (1.0..=MOST_CREEPS_IN_A_WAVE.into(), 1.0));
            form.name("creep", creep, &creeps);
            removed = form.button("remove", "Remove").then_some(i).or(removed);
        });
        form.optional("every", every, (rules.every, "second"), SECONDS);
        form.optional("delay", delay, (0.0, "seconds"), SECONDS);
        if spawns.len() > 2 || from.is_some() {
            form.row("from", |form| {
                if let Some(i) = form.choice(
                    "from",
                    &describe(from),
                    &Vec::from_iter(spawns.iter().map(describe)),
                ) {
                    *from = spawns[i];
                }
                for cell in from.iter_mut().filter(|_| spawns.len() == MOST_SPAWNS_LISTED) {
                    form.cell("from", cell);
                }
            });
        }
    }
    if let Some(i) = removed {
        wave.groups.remove(i);
        form.touch();
    }
    form.ui.separator();
    if form.button("add group", "Add a group") {
        wave.groups.push(GroupFile::default());
        form.touch();
    }
}
