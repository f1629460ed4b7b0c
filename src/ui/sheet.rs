//! The game's own widgets, painted at given rectangles.

use std::f32::consts::FRAC_PI_4;

use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    Align2, Color32, CursorIcon, FontId, Id, Mesh, Pos2, Rect, Response, Sense, Stroke, StrokeKind,
    TextureId, Ui, Vec2, pos2,
};

use super::action::Action;
use super::layout::Layout;
use super::theme::bold;
use crate::level::{CreepRules, TowerRules};
use crate::view::palette::{BACKDROP, FLOOR, LINE, PANEL, QUIET, RAISED, ROUTE, TEXT, fade};
use crate::view::{Recoil, TowerLook, atlas};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Plain,
    /// The one to press next.
    Primary,
    /// A choice that is on.
    Lit,
    /// It cannot be used now.
    Dim,
}

impl Style {
    pub const fn lit_if(lit: bool) -> Self {
        if lit { Self::Lit } else { Self::Plain }
    }

    /// The colour for what is written on a button.
    pub fn ink(self) -> Color32 {
        match self {
            Self::Plain | Self::Lit => TEXT,
            Self::Primary => BACKDROP,
            Self::Dim => fade(QUIET, 0.8),
        }
    }
}

/// What one pass of the interface produced.
#[derive(Default)]
pub(super) struct Marked {
    pub actions: Vec<Action>,
    /// Each button's name and place, and all the text, for tests to read.
    pub buttons: Vec<(String, Rect)>,
    pub texts: Vec<String>,
    pub focus: Option<String>,
}

pub(super) struct Sheet<'a> {
    pub ui: &'a mut Ui,
    pub layout: Layout,
    pub atlas: TextureId,
    /// Whether Tab and Enter work the buttons. They do in menus; in play those keys are the game's.
    pub focusable: bool,
    pub marked: &'a mut Marked,
}

impl Sheet<'_> {
    pub fn frame(&self, rect: Rect, radius: f32, fill: Color32, line: Color32) {
        self.ui.painter().rect(rect, radius, fill, Stroke::new(1.0, line), StrokeKind::Inside);
    }

    pub fn panel(&self, rect: Rect) {
        self.frame(rect, self.layout.pick(10.0, 7.0), PANEL, LINE);
    }

    pub fn width_of(&self, text: &str, font: FontId) -> f32 {
        self.ui.painter().layout_no_wrap(text.to_owned(), font, TEXT).size().x
    }

    pub fn text(
        &mut self,
        at: Pos2,
        anchor: Align2,
        text: impl ToString,
        font: FontId,
        colour: Color32,
    ) -> Rect {
        let text = text.to_string();
        let rect = self.ui.painter().text(at, anchor, &text, font, colour);
        self.marked.texts.push(text);
        rect
    }

    /// Text that stays inside `rect`: wrapped, then shrunk a little, then cut short. Returns where it went.
    pub fn fitted(
        &mut self,
        rect: Rect,
        anchor: Align2,
        text: &str,
        font: FontId,
        colour: Color32,
    ) -> Rect {
        let text: String = text.chars().take(600).collect();
        let lay_out = |scale: f32| {
            let size = font.size * scale;
            let max_rows = ((rect.height() / (size * 1.18)) as usize).max(1);
            let mut job = LayoutJob::simple(
                text.clone(),
                FontId::new(size, font.family.clone()),
                colour,
                rect.width(),
            );
            job.wrap = TextWrapping { max_width: rect.width(), max_rows, ..job.wrap };
            job.halign = anchor.x();
            self.ui.painter().layout_job(job)
        };
        let galley = [1.0, 0.92, 0.85]
            .into_iter()
            .map(lay_out)
            .find(|galley| !galley.elided)
            .unwrap_or_else(|| lay_out(0.78));
        let place = anchor.align_size_within_rect(galley.size(), rect);
        self.ui.painter().galley(place.min - galley.rect.min.to_vec2(), galley, colour);
        self.marked.texts.push(text);
        place
    }

    pub fn picture(&self, name: &str, centre: Pos2, size: f32, tint: Color32) {
        self.turned_picture(name, centre, size, tint, 0.0);
    }

    pub fn creep(&self, rules: &CreepRules, centre: Pos2, size: f32, tint: Color32) {
        self.picture(rules.picture(), centre, size, tint);
        if rules.is_boss() {
            self.picture("crown", centre - Vec2::Y * size * 0.36, size * 0.55, tint);
        }
    }

    /// A tower as it looks on the board.
    pub fn tower(&self, rules: &TowerRules, centre: Pos2, size: f32, tint: Color32) {
        if rules.is_armed() {
            let recoil = &TowerLook::of(rules).recoil;
            self.picture("plate", centre, size, tint);
            let angle = if rules.faces() || *recoil == Recoil::Still { 0.0 } else { -FRAC_PI_4 };
            self.turned_picture(&rules.name, centre, size, tint, angle);
            if let Recoil::Swing { arm } = recoil {
                self.turned_picture(arm, centre, size, tint, angle);
            }
        } else {
            self.picture(&rules.name, centre, size * 0.72, tint);
        }
    }

    /// A blank button that asks for `action` when clicked. `name` must be unique on the screen.
    pub fn button(
        &mut self,
        name: &str,
        rect: Rect,
        style: Style,
        action: impl Into<Action>,
    ) -> Response {
        let response = self.ui.interact(
            rect,
            Id::new(name),
            if self.focusable { Sense::click() } else { Sense::CLICK },
        );
        if style == Style::Primary {
            self.suggest(name);
        }
        let (fill, line) = match style {
            Style::Plain => (FLOOR, LINE),
            Style::Primary => (ROUTE, ROUTE),
            Style::Lit => (RAISED, fade(ROUTE, 0.8)),
            Style::Dim => (FLOOR, fade(LINE, 0.6)),
        };
        let light = if response.hovered() && style != Style::Dim { 0.09 } else { 0.0 };
        let light = self.ui.ctx().animate_value_with_time(response.id, light, 0.1);
        let line = line.lerp_to_gamma(TEXT, light * 2.0);
        let pressed = f32::from(response.is_pointer_button_down_on());
        self.frame(rect.shrink(pressed), 8.0, fill.lerp_to_gamma(TEXT, light), line);
        if style == Style::Lit {
            // A bar as well, so that it does not rest on colour alone.
            let bar = Rect::from_center_size(
                rect.center_bottom() - Vec2::Y * 1.5,
                Vec2::new(rect.width() * 0.5, 3.0),
            );
            self.ui.painter().rect_filled(bar, 1.5, ROUTE);
        }
        if response.clicked() {
            self.marked.actions.push(action.into());
        }
        self.mark(name, &response);
        response.on_hover_cursor(CursorIcon::PointingHand)
    }

    pub fn text_button(
        &mut self,
        name: &str,
        rect: Rect,
        label: &str,
        style: Style,
        action: impl Into<Action>,
    ) -> Response {
        let response = self.button(name, rect, style, action);
        let size = (rect.height() * 0.4).clamp(12.0, self.layout.pick(15.0, 13.0));
        self.fitted(
            rect.shrink2(Vec2::new(3.0, 1.0)),
            Align2::CENTER_CENTER,
            label,
            bold(size),
            style.ink(),
        );
        response
    }

    pub fn icon_button(
        &mut self,
        icon: &str,
        rect: Rect,
        style: Style,
        action: impl Into<Action>,
    ) -> Response {
        let response = self.button(icon, rect, style, action);
        self.picture(icon, rect.center(), 20.0, style.ink());
        response
    }

    pub fn turned_picture(&self, name: &str, centre: Pos2, size: f32, tint: Color32, angle: f32) {
        let Some(tile) = atlas::find(name) else { return };
        let mut mesh = Mesh::with_texture(self.atlas);
        let coordinates =
            Rect::from_min_max(pos2(tile.min.x, tile.min.y), pos2(tile.max.x, tile.max.y));
        mesh.add_rect_with_uv(Rect::from_center_size(centre, Vec2::splat(size)), coordinates, tint);
        mesh.rotate(Rot2::from_angle(angle), centre);
        self.ui.painter().add(mesh);
    }
}
