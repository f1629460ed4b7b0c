//! Lists in forms: cards that open, and small items that a click removes.

use std::ops::Range;

use bevy_egui::egui::style::ScrollAnimation;
use bevy_egui::egui::{Atom, AtomExt, Button, Frame, TextWrapMode, vec2};

use super::fields::Form;
use crate::source::Reordering;
use crate::ui::screens::editor::form_state::Card;
use crate::ui::wording::shortened;
use crate::view::palette::{LINE, RAISED, fade};

/// A longer list is shown a page at a time.
const PAGE: usize = 100;

/// One of the level's lists.
#[derive(Clone, Copy)]
pub(super) struct List {
    pub noun: &'static str,
    /// The list's name in the file.
    pub field: &'static str,
    pub card: fn(usize) -> Card,
    /// False if two equal items would be a mistake.
    pub can_duplicate: bool,
}

impl List {
    pub const fn of_unique(
        noun: &'static str,
        field: &'static str,
        card: fn(usize) -> Card,
    ) -> Self {
        Self { noun, field, card, can_duplicate: false }
    }
}

#[derive(Clone, Copy)]
enum ListChoice {
    SwapWith(usize),
    Duplicate,
    Remove,
}

impl Form<'_> {
    /// The part of a list of `count` items that is to be shown. It has the item at `wanted`, if one is given.
    pub fn page(&mut self, noun: &str, count: usize, wanted: Option<usize>) -> Range<usize> {
        if count <= PAGE {
            return 0..count;
        }
        let (id, pages) = (self.id(noun).with("page"), count.div_ceil(PAGE) as f64);
        let shown = wanted
            .map(|index| (index / PAGE + 1) as f64)
            .or(self.ui.data(|data| data.get_temp(id)));
        let mut page = shown.unwrap_or(1.0).min(pages);
        self.row("page", |form| {
            form.figure(&format!("{noun} page"), &mut page, (1.0..=pages, 1.0));
            form.note(&format!("of {pages}"));
        });
        self.ui.data_mut(|data| data.insert_temp(id, page));
        (page as usize - 1) * PAGE..(page as usize * PAGE).min(count)
    }

    /// A heading called `name` that opens `body`, whose fields' names start with `noun`.
    pub fn card(
        &mut self,
        card: Card,
        (name, noun): (&str, &str),
        title: &str,
        body: impl FnOnce(&mut Form),
    ) {
        let is_open = self.log.open == Some(card);
        let label =
            (if is_open { "▾" } else { "▸" }, shortened(title).atom_shrink(true), Atom::grow());
        let header = Button::new(label)
            .selected(is_open)
            .truncate()
            .min_size(vec2(self.ui.available_width(), 26.0));
        let header = self.add(name, header);
        if header.clicked() {
            self.log.open = (!is_open).then_some(card);
        }
        if !is_open {
            return;
        }
        let (log, scope) = (&mut *self.log, &format!("{noun}: "));
        let frame = Frame::new()
            .fill(fade(RAISED, 0.45))
            .stroke((1.0, LINE))
            .corner_radius(6)
            .inner_margin(6);
        let inside = frame.show(self.ui, |ui| {
            ui.set_width(ui.available_width());
            body(&mut Form { ui, log, scope });
        });
        if self.log.reveals {
            // Of a card that is higher than the panel, the top is shown.
            let whole = header.rect.union(inside.response.rect);
            let room = self.ui.clip_rect().height() - 12.0;
            self.ui.scroll_to_rect_animation(
                whole.with_max_y(whole.bottom().min(whole.top() + room)),
                None,
                ScrollAnimation::none(),
            );
        }
    }

    /// Draws a card for each item. Returns the index of an item to remove, which the caller must do.
    pub fn cards<T: Clone>(
        &mut self,
        list: List,
        items: &mut Vec<T>,
        title: impl Fn(usize, &T) -> String,
        mut body: impl FnMut(&mut Form, usize, &mut T),
    ) -> Option<usize> {
        let (List { noun, field, card, .. }, count) = (list, items.len());
        let revealed = (0..count).find(|&i| self.log.reveals && self.log.open == Some(card(i)));
        let mut chosen = None;
        for i in self.page(noun, count, revealed) {
            self.card(
                card(i),
                (&format!("{noun} {}", i + 1), noun),
                &title(i, &items[i]),
                |form| {
                    body(form, i, &mut items[i]);
                    form.flow(|form| {
                        chosen = form.list_buttons(list, i, count).map(|choice| (i, choice))
                    });
                },
            );
        }
        let (i, choice) = chosen?;
        let mut reordering = Reordering::none(field, count);
        match choice {
            ListChoice::SwapWith(other) => {
                items.swap(i, other);
                reordering.sources.swap(i, other);
                self.log.open = Some(card(other));
            }
            ListChoice::Duplicate => {
                items.insert(i + 1, items[i].clone());
                reordering.sources.insert(i + 1, None);
                self.log.open = Some(card(i + 1));
            }
            ListChoice::Remove => {
                reordering.sources.remove(i);
                self.log.open = None;
            }
        }
        self.reorder(Some(reordering));
        matches!(choice, ListChoice::Remove).then_some(i)
    }

    fn list_buttons(&mut self, list: List, index: usize, count: usize) -> Option<ListChoice> {
        let duplicate = list.can_duplicate && self.button("duplicate", "Duplicate");
        let up = index > 0 && self.button("up", "↑");
        let down = index + 1 < count && self.button("down", "↓");
        let choices = [
            (duplicate, ListChoice::Duplicate),
            (up, ListChoice::SwapWith(index.saturating_sub(1))),
            (down, ListChoice::SwapWith(index + 1)),
            (self.remove_button("remove", "Remove"), ListChoice::Remove),
        ];
        choices.into_iter().find(|&(is_chosen, _)| is_chosen).map(|(_, choice)| choice)
    }

    /// Draws each item as a button that removes it. Long items get a line each.
    pub fn chips<T: ToString>(&mut self, name: &str, items: &mut Vec<T>, are_long: bool) {
        let mut removed = None;
        for (i, item) in items.iter().enumerate().take(3 * PAGE) {
            let label = format!("{} ×", shortened(&item.to_string()));
            let chip = Button::new(label).wrap_mode(if are_long {
                TextWrapMode::Wrap
            } else {
                TextWrapMode::Extend
            });
            let chip = self.add(&format!("{name} {}", i + 1), chip);
            if are_long {
                self.ui.end_row();
            }
            removed = chip.on_hover_text("Remove").clicked().then_some(i).or(removed);
        }
        if let Some(i) = removed {
            items.remove(i);
            self.touch();
        }
    }

    /// A row of names, to which any of `known` can be added.
    pub fn names(&mut self, name: &str, names: &mut Vec<String>, known: &[String]) {
        self.row(name, |form| {
            form.chips(name, names, true);
            let others =
                Vec::from_iter(known.iter().filter(|other| !names.contains(other)).cloned());
            if others.is_empty() && names.is_empty() {
                form.note("no objective to pick");
            } else if !others.is_empty() {
                names.extend(form.choice(name, "Add", &others).map(|i| others[i].clone()));
            }
        });
    }
}
