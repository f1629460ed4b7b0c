//! The rows that the forms of towers and of creeps share.

use bevy_egui::egui::TextEdit;

use super::fields::Form;
use crate::editor::unused;
use crate::import::Rgb;
use crate::level::own_rules::MAX_KIND_NAME;
use crate::level::own_rules::figures::Adjustable;
use crate::ui::widgets::pictures;
use crate::view::palette::rgb;

/// The old name of a tower or a creep, and the new.
pub(super) type Renaming = Option<(String, String)>;

/// A row for each figure. `current` is what they come to, whether or not they are written.
pub(super) fn figures<File, Target>(
    form: &mut Form,
    all: &[Adjustable<File, Target>],
    file: &mut File,
    current: &Target,
) {
    for figure in all {
        let scale = (figure.range.clone(), if figure.is_whole { 1.0 } else { 0.1 });
        form.optional(
            &figure.name.replace('_', " "),
            (figure.written)(file),
            ((figure.get)(current), ""),
            scale,
        );
    }
}

/// A row for a text that is `current` unless it is written.
pub(super) fn own_text(
    form: &mut Form,
    name: &str,
    written: &mut Option<String>,
    current: &str,
    rows: usize,
) {
    let mut shown = written.clone().unwrap_or_else(|| current.to_owned());
    form.row(name, |form| {
        if form.text(name, &mut shown, rows) {
            *written = Some(shown);
        }
    });
}

pub(super) fn own_flag(form: &mut Form, name: &str, written: &mut Option<bool>, current: bool) {
    let mut shown = written.unwrap_or(current);
    form.flag(name, &mut shown);
    if shown != written.unwrap_or(current) {
        *written = Some(shown);
    }
}

/// Six hex digits, and a few colours to pick from.
pub(super) fn own_colour(form: &mut Form, written: &mut Option<f64>, current: u32) {
    const OFFERED: [(&str, u32); 8] = [
        ("red", 0xff6b6b),
        ("orange", 0xff9f45),
        ("yellow", 0xffe14d),
        ("green", 0x7ee06a),
        ("cyan", 0x4fe0d0),
        ("blue", 0x5aa9ff),
        ("violet", 0xc58bff),
        ("white", 0xffffff),
    ];
    let (field, store) = (form.id("colour"), form.id("typed colour"));
    let kept = form
        .ui
        .data(|data| data.get_temp(store))
        .filter(|_| form.ui.memory(|memory| memory.has_focus(field)));
    let mut typed: String = kept.unwrap_or_else(|| format!("{current:06x}"));
    form.row("colour", |form| {
        pictures::dot(form.ui, rgb(current));
        let is_typed = form
            .add("colour", TextEdit::singleline(&mut typed).id(field).margin(4).desired_width(58.0))
            .changed();
        if let Some(Rgb([red, green, blue])) = typed.parse().ok().filter(|_| is_typed) {
            *written = Some(u32::from_be_bytes([0, red, green, blue]).into());
            form.log.change = Some(Some(field));
        }
        if let Some(index) =
            form.choice("pick colour", "Pick", &OFFERED.map(|(name, _)| name.to_owned()))
        {
            *written = Some(OFFERED[index].1.into());
        }
    });
    let has_focus = form.ui.memory(|memory| memory.has_focus(field));
    let reason = typed
        .parse::<Rgb>()
        .err()
        .map(|_| "A colour has six hex digits, such as ff8800.".to_owned());
    form.complain(field, has_focus, reason);
    form.ui.data_mut(|data| data.insert_temp(store, typed));
}

/// Whether a new tower or creep could be given this name, among those that are `taken`.
pub(super) fn is_free_name(name: &str, taken: &[String]) -> bool {
    (1..=MAX_KIND_NAME).contains(&name.chars().count())
        && !name.starts_with("boss ")
        && taken.iter().all(|other| other != name)
}

/// The two ways to start an entry. Returns its name, and the kind that it is like if it is a new one.
pub(super) fn new_entry(
    form: &mut Form,
    noun: &str,
    known: &[String],
    entries: &[&str],
) -> Option<(String, Option<String>)> {
    let unchanged =
        Vec::from_iter(known.iter().filter(|name| !entries.contains(&name.as_str())).cloned());
    let ordinary = Vec::from_iter(known.iter().filter(|name| !name.starts_with("boss ")).cloned());
    let mut entry = None;
    form.flow(|form| {
        if let Some(index) = form.choice(&format!("add {noun}"), "Add one like", &ordinary) {
            entry =
                Some((unused(&format!("new {noun}"), known.iter()), Some(ordinary[index].clone())));
            form.log.is_naming = true;
        }
        if let Some(index) = form.choice(&format!("change {noun}"), "Change", &unchanged) {
            entry = Some((unchanged[index].clone(), None));
        }
    });
    entry
}
