//! The start and the end of each egui pass, and the places that a screen can draw in.

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy_egui::egui::layers::ShapeIdx;
use bevy_egui::egui::{
    Align2, Area, Context, Id, LayerId, Margin, Modal, Painter, Panel, Pos2, Rect, Shape,
    StrokeKind, Ui, UiBuilder, Vec2, vec2,
};
use bevy_egui::{
    EguiContext, EguiContexts, EguiPostUpdateSet, EguiPrimaryContextPass, EguiTextureHandle, egui,
};

use super::board::BoardPainter;
use super::button::Button;
use super::log::WidgetLog;
use super::metrics::Metrics;
use super::theme::PANEL_RADIUS;
use super::{log, system_fonts, theme};
use crate::profile::Settings;
use crate::storage::Persisted;
use crate::ui::schedule::PaintSet;
use crate::view::palette::{BACKDROP, CREEP, LINE, fade};
use crate::view::{BoardCamera, atlas};

#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

/// The pass that is being drawn.
#[derive(Resource)]
pub struct Gui {
    pub context: Context,
    pub metrics: Metrics,
    pub screen: Rect,
    /// The room that the panels so far have left. At the end of the pass, the board is shown in it.
    pub room: Rect,
    /// How much of the top of the screen a dialog must keep clear.
    pub banner_height: f32,
    /// A slot in the list of shapes, beneath every panel.
    backdrop: ShapeIdx,
}

/// The results of the latest pass.
#[derive(Resource, Default)]
pub struct Painted {
    pub log: WidgetLog,
    /// Logical pixels for each point.
    pub zoom: f32,
    /// Whether a widget has the keyboard.
    pub is_typing: bool,
    /// Whether a drop-down list is open, and so has the pointer.
    pub has_popup: bool,
}

#[derive(Message)]
pub struct ButtonClicked;

impl Gui {
    /// The interface size, in per cent, past which the window has no room.
    pub fn largest_scale(&self) -> u8 {
        Metrics::largest_scale(self.screen.size() * self.context.zoom_factor())
    }

    /// Paints beneath menus and dialogs.
    pub fn painter(&self) -> Painter {
        Painter::new(self.context.clone(), LayerId::background(), self.screen)
    }

    /// A panel along an edge of the room that is left. `size` is its inner width or height. With none, it fits its contents.
    pub fn dock(
        &mut self,
        name: &'static str,
        edge: Edge,
        size: Option<f32>,
        contents: impl FnOnce(&mut Ui),
    ) {
        self.dock_boxed(name, edge, size, Box::new(contents));
    }

    fn dock_boxed(
        &mut self,
        name: &'static str,
        edge: Edge,
        size: Option<f32>,
        contents: Box<dyn FnOnce(&mut Ui) + '_>,
    ) {
        let is_upright = matches!(edge, Edge::Left | Edge::Right);
        let padding = match (self.metrics.is_compact, is_upright) {
            (true, true) => Margin::same(3),
            (true, false) => Margin::symmetric(4, 1),
            (false, true) => Margin::same(9),
            (false, false) => Margin::symmetric(9, 6),
        };
        let frame = theme::panel(padding).outer_margin(self.half_gap());
        let mut panel = match edge {
            Edge::Left => Panel::left(name),
            Edge::Right => Panel::right(name),
            Edge::Top => Panel::top(name),
            Edge::Bottom => Panel::bottom(name),
        };
        if let Some(size) = size {
            let margins = frame.total_margin().sum();
            panel = panel.exact_size(size + if is_upright { margins.x } else { margins.y });
        }
        let builder = UiBuilder::new()
            .layer_id(LayerId::background())
            .max_rect(self.room.expand(self.half_gap()));
        let mut ui = Ui::new(self.context.clone(), Id::new(("dock", name)), builder);
        panel.frame(frame).resizable(false).show_separator_line(false).show(&mut ui, contents);
        self.room = ui.available_rect_before_wrap().shrink(self.half_gap());
    }

    const fn half_gap(&self) -> f32 {
        self.metrics.pick(4.0, 2.0)
    }

    /// The camera fills the window, so this covers all but a rounded opening. The opening's edge
    /// turns red as `alarm` goes from 0 to 1.
    pub fn frame_board(&self, alarm: f32) {
        let (screen, hole) = (self.screen.expand(2.0), self.room.expand(1.0));
        let strips = [
            screen.with_max_y(hole.top()),
            screen.with_min_y(hole.bottom()),
            screen.with_max_x(hole.left()),
            screen.with_min_x(hole.right()),
        ];
        let mut shapes = Vec::from(strips.map(|strip| Shape::rect_filled(strip, 0.0, BACKDROP)));
        shapes.push(Shape::rect_stroke(
            self.room,
            PANEL_RADIUS,
            (8.0, BACKDROP),
            StrokeKind::Outside,
        ));
        let edge = (1.0 + 3.0 * alarm, LINE.lerp_to_gamma(CREEP, alarm));
        shapes.push(Shape::rect_stroke(self.room, PANEL_RADIUS, edge, StrokeKind::Inside));
        self.painter().set(self.backdrop, shapes);
    }

    pub fn board<'a>(&self, camera: &'a BoardCamera) -> BoardPainter<'a> {
        BoardPainter { painter: self.painter().with_clip_rect(self.room), camera }
    }

    /// A menu of at most `size`, with no frame, which is placed within `area` by `anchor`.
    pub fn menu(
        &self,
        name: &'static str,
        anchor: Align2,
        area: Rect,
        size: Vec2,
        contents: impl FnOnce(&mut Ui),
    ) {
        let (id, size) = (Id::new(name), size.min(area.size()));
        let before = self.size_of(id);
        let menu = Area::new(id)
            .pivot(anchor)
            .fixed_pos(anchor.pos_in_rect(&area))
            .fade_in(false)
            .sense(egui::Sense::hover());
        menu.show(&self.context, |ui| {
            ui.set_width(size.x);
            ui.set_max_height(size.y);
            contents(ui);
        });
        self.redraw_if_resized(id, before);
    }

    /// A card in the middle of a dimmed screen, which is as high as its contents need and the screen allows.
    pub fn dialog(&self, name: &'static str, width: f32, contents: impl FnOnce(&mut Ui)) {
        self.dialog_boxed(name, width, Box::new(contents));
    }

    fn dialog_boxed(
        &self,
        name: &'static str,
        width: f32,
        contents: Box<dyn FnOnce(&mut Ui) + '_>,
    ) {
        log::edit(&self.context, |log| {
            log.buttons.clear();
            log.labels.clear();
        });
        let id = Id::new("dialog");
        let before = self.size_of(id);
        let frame = theme::panel(self.metrics.pick(22.0, 10.0));
        let room =
            self.screen.size() - vec2(0.0, self.banner_height) - Vec2::splat(4.0 * self.half_gap());
        let inside = room.min(vec2(width, 680.0)) - frame.total_margin().sum();
        let overlap =
            self.banner_height + 2.0 * self.half_gap() - (self.screen.height() - before.y) / 2.0;
        let area = Modal::default_area(id)
            .anchor(Align2::CENTER_CENTER, Vec2::Y * overlap.max(0.0))
            .fade_in(false);
        Modal::new(id).area(area).frame(frame).backdrop_color(fade(BACKDROP, 0.92)).show(
            &self.context,
            |ui| {
                ui.set_width(inside.x);
                ui.set_max_height(inside.y);
                ui.push_id(name, contents);
                if log::find_button(ui, "close").is_some() {
                    Button::suggest(ui, "close");
                }
            },
        );
        self.redraw_if_resized(id, before);
    }

    fn size_of(&self, area: Id) -> Vec2 {
        self.context.memory(|memory| memory.area_rect(area)).map_or(Vec2::ZERO, |rect| rect.size())
    }

    /// egui places an area by the size that it had in the pass before.
    fn redraw_if_resized(&self, area: Id, before: Vec2) {
        if (self.size_of(area) - before).length() > 1.0 {
            self.context.request_discard("an area has changed its size");
        }
    }
}

pub fn plugin(app: &mut App) {
    let parts = (PaintSet::Screen, PaintSet::Board, PaintSet::Banner, PaintSet::Dialog);
    app.add_plugins(system_fonts::plugin)
        .init_resource::<Painted>()
        .add_message::<ButtonClicked>()
        .add_systems(Update, install_theme)
        .configure_sets(EguiPrimaryContextPass, parts.chain())
        .add_systems(
            EguiPrimaryContextPass,
            (begin_pass.before(PaintSet::Screen), end_pass.after(PaintSet::Dialog)),
        )
        // Otherwise a letter that is shown for the first time reaches the GPU a frame after its text.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

fn install_theme(mut context: Single<&mut EguiContext, Added<EguiContext>>) {
    theme::install(context.get_mut());
}

fn begin_pass(
    mut commands: Commands,
    mut contexts: EguiContexts,
    window: Single<&Window>,
    settings: Res<Persisted<Settings>>,
) -> Result {
    let atlas = contexts.add_image(EguiTextureHandle::Weak(atlas::TEXTURE.id()));
    let context = contexts.ctx_mut()?.clone();
    let window = vec2(window.width(), window.height());
    let screen = Rect::from_min_size(Pos2::ZERO, window / context.zoom_factor());
    context.set_zoom_factor(Metrics::zoom(window, settings.scale));

    let metrics = Metrics::new(screen.size(), context.input(|input| input.has_touch_screen()));
    context.global_style_mut(|style| style.spacing.item_spacing = Vec2::splat(metrics.gap()));
    context.data_mut(|data| {
        data.insert_temp(Id::NULL, metrics);
        data.insert_temp(Id::NULL, atlas);
    });
    let backdrop = context.layer_painter(LayerId::background()).add(Shape::Noop);
    let room = screen.shrink(metrics.pick(8.0, 4.0));
    commands.insert_resource(Gui { context, metrics, screen, room, banner_height: 0.0, backdrop });
    Ok(())
}

fn end_pass(
    gui: Res<Gui>,
    mut painted: ResMut<Painted>,
    mut camera: ResMut<BoardCamera>,
    mut clicks: MessageWriter<ButtonClicked>,
) {
    *painted = Painted {
        log: log::edit(&gui.context, std::mem::take),
        zoom: gui.context.zoom_factor(),
        is_typing: gui.context.egui_wants_keyboard_input(),
        has_popup: egui::Popup::is_any_open(&gui.context),
    };
    if painted.log.was_clicked {
        clicks.write(ButtonClicked);
    }
    let Rect { min, max } = gui.room * painted.zoom;
    camera.viewport = bevy::math::Rect::new(min.x, min.y, max.x, max.y);
}
