//! A script's events.

use super::cards::List;
use super::fields::Form;
use super::script::{objective_names, with_script};
use super::waves::{creep_names, draw_wave};
use crate::level::schema::{EventFile, LevelFile, WhenFile};
use crate::level::{MAX_GOLD, MAX_LIVES, Rules};
use crate::ui::screens::editor::form_state::Card;

const EVENTS: List =
    List { noun: "event", field: "events", card: Card::Event, can_duplicate: true };
const A_WAVE: &str = "a wave begins";
const A_KILL: &str = "a creep is killed";
const AN_ESCAPE: &str = "a creep gets out";

pub(super) fn draw(form: &mut Form, level: &mut LevelFile, rules: &Rules) {
    let (map, waves) = (&level.map, level.waves.len().max(1));
    form.note("An event shows a message, gives or takes gold or lives, or sends a wave.");
    with_script(&mut level.script, |script| {
        let objectives = objective_names(script);
        let removed = form.cards(
            EVENTS,
            &mut script.events,
            |_, event| title(&event.when),
            |form, _, event| {
                form.row("when", |form| when(form, &mut event.when, &objectives, waves, rules));
                let can_repeat = matches!(event.when, WhenFile::Killed(_) | WhenFile::Escaped(_));
                if can_repeat || event.every_time {
                    form.flag("every time", &mut event.every_time);
                }
                form.row("message", |form| _ = form.text("message", &mut event.message, 2));
                for (name, amount, most) in
                    [("gold", &mut event.gold, MAX_GOLD), ("lives", &mut event.lives, MAX_LIVES)]
                {
                    form.row(name, |form| {
                        form.number(name, amount, (-f64::from(most)..=most.into(), 1.0));
                        form.note("below 0 takes it");
                    });
                }
                let mut sends = event.wave.is_some();
                form.flag("sends a wave", &mut sends);
                event.wave = sends.then(|| event.wave.take().unwrap_or_default());
                if let Some(wave) = &mut event.wave {
                    draw_wave(form, wave, map, rules);
                }
            },
        );
        if let Some(i) = removed {
            script.events.remove(i);
        }
        if form.button("add event", "Add an event") {
            form.log.open = Some(Card::Event(script.events.len()));
            script.events.push(EventFile::new(WhenFile::Wave(1.0)));
            form.touch();
        }
    });
}

fn title(when: &WhenFile) -> String {
    match when {
        WhenFile::Wave(number) => format!("At wave {number}"),
        WhenFile::Done(name) => format!("After “{name}”"),
        WhenFile::Killed(name) => format!("A {name} is killed"),
        WhenFile::Escaped(name) => format!("A {name} gets out"),
    }
}

fn when(form: &mut Form, when: &mut WhenFile, objectives: &[String], waves: usize, rules: &Rules) {
    let creeps = creep_names(rules);
    let first_creep = creeps.first().cloned().unwrap_or_default();
    let (shown, creep) = match &*when {
        WhenFile::Wave(_) => (A_WAVE, &first_creep),
        WhenFile::Done(name) => (name.as_str(), &first_creep),
        WhenFile::Killed(name) => (A_KILL, name),
        WhenFile::Escaped(name) => (AN_ESCAPE, name),
    };
    let moments = [&[A_WAVE, A_KILL, AN_ESCAPE].map(str::to_owned), objectives].concat();
    match form.choice("when", shown, &moments) {
        Some(0) => *when = WhenFile::Wave(1.0),
        Some(1) => *when = WhenFile::Killed(creep.clone()),
        Some(2) => *when = WhenFile::Escaped(creep.clone()),
        Some(i) => *when = WhenFile::Done(moments[i].clone()),
        None => {}
    }
    match when {
        WhenFile::Wave(number) => _ = form.number("wave", number, (1.0..=waves as f64, 1.0)),
        WhenFile::Killed(name) | WhenFile::Escaped(name) => {
            form.ui.end_row();
            form.name("creep", name, &creeps);
        }
        WhenFile::Done(_) => {}
    }
}
