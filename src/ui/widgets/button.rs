//! Buttons. In a column a button is as wide as the column, and in a row as wide as its label.

use bevy_egui::egui::epaint::RectShape;
use bevy_egui::egui::layers::ShapeIdx;
use bevy_egui::egui::{
    Align, Color32, CursorIcon, Id, Layout, Order, Rect, Response, Sense, Shape, StrokeKind, Ui,
    UiBuilder, Vec2, vec2,
};

use super::metrics::{FINGER, Metrics};
use super::text::{self, Text};
use super::theme::{Font, WIDGET_RADIUS};
use super::{log, pictures};
use crate::view::palette::{BACKDROP, FLOOR, LINE, QUIET, RAISED, ROUTE, TEXT, fade};

const ICON_SIZE: f32 = 20.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Plain,
    /// The button to press next.
    Primary,
    /// A choice that is on.
    Lit,
    /// A button that cannot be used now.
    Dim,
}

impl Style {
    /// The colour for what is written on a button.
    pub fn ink(self) -> Color32 {
        match self {
            Self::Plain | Self::Lit => TEXT,
            Self::Primary => BACKDROP,
            Self::Dim => fade(QUIET, 0.8),
        }
    }
}

pub struct Button {
    name: String,
    style: Style,
    tip: Option<String>,
    width: Option<f32>,
    height: Option<f32>,
    padding: Option<Vec2>,
}

impl Button {
    /// `name` must be unique on its screen or dialog. Tests press the button by that name.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            style: Style::Plain,
            tip: None,
            width: None,
            height: None,
            padding: None,
        }
    }

    pub const fn style(mut self, style: Style) -> Self {
        self.style = style;
        self
    }

    pub const fn lit(self, is_lit: bool) -> Self {
        self.style(if is_lit { Style::Lit } else { Style::Plain })
    }

    pub fn tip(mut self, tip: impl Into<String>) -> Self {
        self.tip = Some(tip.into());
        self
    }

    pub const fn width(mut self, width: f32) -> Self {
        self.width = Some(width);
        self
    }

    /// Sets the minimum height. The button grows if its contents need more.
    pub const fn height(mut self, height: f32) -> Self {
        self.height = Some(height);
        self
    }

    /// The margin around the contents of [`show`](Self::show).
    pub const fn padding(mut self, padding: f32) -> Self {
        self.padding = Some(Vec2::splat(padding));
        self
    }

    /// Draws the button with a label, and returns whether it was clicked.
    pub fn text(self, ui: &mut Ui, label: &str) -> bool {
        let label = Text::new(label, Font::STRONG, self.style.ink());
        self.rich_text(ui, label)
    }

    pub fn rich_text(self, ui: &mut Ui, label: Text) -> bool {
        let width = self.width.or(ui.layout().is_vertical().then(|| ui.available_width()));
        let galley = label.lay_out(ui, width.unwrap_or(f32::INFINITY) - 4.0, Align::Center);
        let wanted = galley.size() + vec2(Metrics::of(ui).pick(24.0, 12.0), 4.0);
        let size = vec2(width.unwrap_or(wanted.x.max(FINGER)), wanted.y.max(self.min_height(ui)));
        let (_, rect) = ui.allocate_space(size);
        let response = self.finish(ui, rect, ui.painter().add(Shape::Noop));
        text::paint(ui, galley, rect);
        response.clicked()
    }

    /// Draws the button with the picture of the same name, and returns whether it was clicked.
    pub fn icon(self, ui: &mut Ui) -> bool {
        let height = self.min_height(ui);
        let width = if ui.layout().is_vertical() { ui.available_width() } else { height };
        let (_, rect) = ui.allocate_space(vec2(width, height));
        let response = self.finish(ui, rect, ui.painter().add(Shape::Noop));
        pictures::paint(ui.painter(), &self.name, rect.center(), ICON_SIZE, self.style.ink(), 0.0);
        response.clicked()
    }

    /// A button that holds other widgets, and takes all the width that is left.
    pub fn show(self, ui: &mut Ui, layout: Layout, contents: impl FnOnce(&mut Ui)) -> Response {
        let background = ui.painter().add(Shape::Noop);
        let padding = self.padding.unwrap_or(vec2(10.0, 4.0));
        let size = vec2(ui.available_width(), self.min_height(ui));
        let mut rect = Rect::from_min_size(ui.available_rect_before_wrap().min, size);
        let mut inside =
            ui.new_child(UiBuilder::new().max_rect(rect.shrink2(padding)).layout(layout));
        inside.spacing_mut().item_spacing.y = 0.0;
        contents(&mut inside);
        rect.max.y = rect.bottom().max(inside.min_rect().bottom() + padding.y);
        ui.advance_cursor_after_rect(rect);
        self.finish(ui, rect, background)
    }

    fn min_height(&self, ui: &Ui) -> f32 {
        self.height.unwrap_or(Metrics::of(ui).button_height())
    }

    /// Senses the pointer over `rect`, and paints the button's face in the place of `background`.
    fn finish(&self, ui: &Ui, rect: Rect, background: ShapeIdx) -> Response {
        let mut response = interact(ui, &self.name, rect, Sense::CLICK);
        if self.style == Style::Primary {
            Self::suggest(ui, &self.name);
        }
        if response.clicked() {
            log::edit(ui, |log| log.was_clicked = true);
        }
        ui.painter().set(background, self.face(ui, &response));
        if let Some(tip) = &self.tip {
            response = response.on_hover_text(tip);
        }
        response.on_hover_cursor(CursorIcon::PointingHand)
    }

    fn face(&self, ui: &Ui, response: &Response) -> Vec<Shape> {
        let (fill, line) = match self.style {
            Style::Plain => (FLOOR, LINE),
            Style::Primary => (ROUTE, ROUTE),
            Style::Lit => (RAISED, fade(ROUTE, 0.8)),
            Style::Dim => (FLOOR, fade(LINE, 0.6)),
        };
        let glow = if response.hovered() && self.style != Style::Dim { 0.09 } else { 0.0 };
        let glow = ui.animate_value_with_time(response.id, glow, 0.1);
        let stroke = if response.has_focus() {
            (2.0, TEXT)
        } else {
            (1.0, line.lerp_to_gamma(TEXT, 2.0 * glow))
        };
        let rect = response.rect.shrink(f32::from(response.is_pointer_button_down_on()));
        let fill = fill.lerp_to_gamma(TEXT, glow);
        let mut shapes =
            vec![RectShape::new(rect, WIDGET_RADIUS, fill, stroke, StrokeKind::Inside).into()];
        if self.style == Style::Lit {
            // Draw a bar as well, so that colour is not the only sign that the button is on.
            let bar = Rect::from_center_size(
                rect.center_bottom() - Vec2::Y * 1.5,
                vec2(rect.width() / 2.0, 3.0),
            );
            shapes.push(Shape::rect_filled(bar, 1.5, ROUTE));
        }
        shapes
    }

    /// Gives the keyboard's focus to the button of this name, if nothing has it.
    pub fn suggest(ui: &Ui, name: &str) {
        let layer = ui.layer_id();
        let is_free =
            ui.memory(|memory| memory.focused().is_none() && memory.allows_interaction(layer));
        if is_free && ui.is_enabled() && takes_keyboard(ui) {
            ui.memory_mut(|memory| memory.request_focus(id_of(ui, name)));
        }
    }
}

/// Tab and Enter operate the buttons of menus and dialogs. Beside a board, the game gets those keys.
pub(super) fn takes_keyboard(ui: &Ui) -> bool {
    ui.layer_id().order != Order::Background
}

fn id_of(ui: &Ui, name: &str) -> Id {
    ui.layer_id().id.with(name)
}

pub(super) fn interact(ui: &Ui, name: &str, rect: Rect, sense: Sense) -> Response {
    let sense = if takes_keyboard(ui) { sense | Sense::FOCUSABLE } else { sense };
    let response = ui.interact(rect, id_of(ui, name), sense);
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    log::button(ui, name, &response);
    response
}

/// A button's name, its label, and what it stands for.
pub type Choice<'a, T> = (&'a str, &'a str, T);

/// Buttons of one width, side by side. The one named `primary` stands out. Returns what was clicked.
pub fn choices<T: Copy>(ui: &mut Ui, choices: &[Choice<T>], primary: &str) -> Option<T> {
    choices_where(ui, choices, primary, |_| true)
}

/// As [`choices`], but those that are not usable are dim, and do nothing.
pub fn choices_where<T: Copy>(
    ui: &mut Ui,
    choices: &[Choice<T>],
    primary: &str,
    is_usable: impl Fn(T) -> bool,
) -> Option<T> {
    let style = |name: &str, choice: T| match (is_usable(choice), name == primary) {
        (false, _) => Style::Dim,
        (true, true) => Style::Primary,
        (true, false) => Style::Plain,
    };
    let buttons = choices.iter().map(|&(name, label, choice)| (name, label, style(name, choice)));
    let clicked = clicked_among(ui, &Vec::from_iter(buttons))?;
    Some(choices[clicked].2).filter(|&choice| is_usable(choice))
}

fn clicked_among(ui: &mut Ui, buttons: &[(&str, &str, Style)]) -> Option<usize> {
    let mut clicked = None;
    ui.columns(buttons.len(), |columns| {
        for (index, &(name, label, style)) in buttons.iter().enumerate() {
            if Button::new(name).style(style).height(FINGER).text(&mut columns[index], label) {
                clicked = Some(index);
            }
        }
    });
    clicked
}
