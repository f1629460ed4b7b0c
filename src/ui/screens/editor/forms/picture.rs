//! How an imported picture is cut into cells, and what its colours stand for.

use bevy_egui::egui::{Color32, Sense, StrokeKind, vec2};

use super::fields::Form;
use crate::editor::Project;
use crate::import::{Rgb, Role, Tracing};
use crate::level::schema::LevelFile;
use crate::source::counted;
use crate::view::palette::QUIET;

pub(super) fn draw(
    form: &mut Form,
    level: &mut LevelFile,
    project: &mut Project,
    side: &mut Option<f64>,
) {
    let Some((picture, tracing)) = &mut project.picture else { return };
    form.note("A change here draws the map, objectives, doors and pads again from the picture.");
    let mut is_changed = false;
    form.row("cell, pixels", |form| {
        let mut shown = side.unwrap_or(
            tracing
                .as_ref()
                .map_or(16.0, |tracing| (f64::from(tracing.side) * 100.0).round() / 100.0),
        );
        if form.figure("cell", &mut shown, (1.0..=1024.0, 0.1)) {
            *side = Some(shown);
        }
        if (side.is_some() || tracing.is_err()) && form.switch("cut", "Cut again", true) {
            *tracing = Tracing::new(picture, Some(shown as f32));
            *side = None;
            is_changed = true;
        }
    });
    let tracing = match tracing {
        Ok(tracing) => tracing,
        Err(errors) => return form.note(&errors.errors[0].message),
    };
    form.heading(&format!("{} x {} cells", tracing.size.width, tracing.size.height));
    let roles = Vec::from_iter(Role::all());
    let names = Vec::from_iter(roles.iter().map(Role::to_string));
    for (i, swatch) in tracing.swatches.iter_mut().enumerate() {
        form.flow(|form| {
            let ((rect, _), Rgb([red, green, blue])) =
                (form.ui.allocate_exact_size(vec2(40.0, 24.0), Sense::hover()), swatch.colour);
            form.ui.painter().rect(
                rect,
                4.0,
                Color32::from_rgb(red, green, blue),
                (1.0, QUIET),
                StrokeKind::Inside,
            );
            if let Some(picked) =
                form.choice(&format!("colour {}", i + 1), &swatch.role.to_string(), &names)
            {
                swatch.role = roles[picked];
                is_changed = true;
            }
            form.note(&counted(swatch.cells, "cell"));
        });
    }
    match tracing.check() {
        Ok(()) if is_changed => {
            tracing.draw_on(level).ok();
            form.touch();
        }
        Ok(()) => {}
        Err(errors) => form.note(&errors.errors[0].message),
    }
}
