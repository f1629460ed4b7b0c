//! Lists in forms: cards that open, and small items that a click removes.

use std::ops::Range;

use bevy_egui::egui::{Atom, Button, Frame, TextWrapMode, vec2};

use super::fields::Form;
use crate::ui::screens::editor::form_state::Card;
use crate::ui::wording::shortened;
use crate::view::palette::{LINE, RAISED, fade};

/// A longer list is shown a page at a time.
const PAGE: usize = 100;

impl Form<'_> {
    /// The part of a list of `count` items that is to be shown.
    pub fn page(&mut self, noun: &str, count: usize) -> Range<usize> {
        if count <= PAGE {
            return 0..count;
        }
        let (id, pages) = (self.id(noun).with("page"), count.div_ceil(PAGE) as f64);
        let mut page = self.ui.data(|data| data.get_temp(id)).unwrap_or(1.0_f64).min(pages);
        self.row("page", |form| {
            form.figure(&format!("{noun} page"), &mut page, (1.0..=pages, 1.0));
            form.note(&format!("of {pages}"));
        });
        self.ui.data_mut(|data| data.insert_temp(id, page));
        (page as usize - 1) * PAGE..(page as usize * PAGE).min(count)
    }

    /// Draws a card for each item. Returns the index of an item to remove, which the caller must do.
    pub fn cards<T>(
        &mut self,
        (noun, card): (&str, fn(usize) -> Card),
        items: &mut [T],
        title: impl Fn(usize, &T) -> String,
        mut body: impl FnMut(&mut Form, usize, &mut T),
    ) -> Option<usize> {
        let (mut removed, mut swapped, count) = (None, None, items.len());
        for i in self.page(noun, count) {
            let is_open = self.log.open == Some(card(i));
            let label =
                (if is_open { "▾" } else { "▸" }, shortened(&title(i, &items[i])), Atom::grow());
            let header = Button::new(label)
                .selected(is_open)
                .truncate()
                .min_size(vec2(self.ui.available_width(), 26.0));
            let header = self.add(&format!("{noun} {}", i + 1), header);
            if header.clicked() {
                self.log.open = (!is_open).then_some(card(i));
            }
            if !is_open {
                continue;
            }
            let (log, scope) = (&mut *self.log, &format!("{noun}: "));
            let frame = Frame::new()
                .fill(fade(RAISED, 0.45))
                .stroke((1.0, LINE))
                .corner_radius(6)
                .inner_margin(6);
            let inside = frame.show(self.ui, |ui| {
                ui.set_width(ui.available_width());
                let form = &mut Form { ui, log, scope };
                body(form, i, &mut items[i]);
                form.flow(|form| {
                    removed = form.button("remove", &format!("Remove this {noun}")).then_some(i);
                    swapped = (i > 0 && form.button("up", "↑")).then(|| (i, i - 1));
                    swapped = (i + 1 < count && form.button("down", "↓"))
                        .then_some((i, i + 1))
                        .or(swapped);
                });
            });
            if self.log.reveals {
                self.ui.scroll_to_rect(header.rect.union(inside.response.rect), None);
            }
        }
        if let Some((from, to)) = swapped {
            items.swap(from, to);
            self.log.open = Some(card(to));
            self.touch();
        }
        removed.inspect(|_| {
            self.log.open = None;
            self.touch();
        })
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
