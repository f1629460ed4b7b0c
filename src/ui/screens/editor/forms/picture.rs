//! How an imported picture is cut into cells, and what its colours stand for.

use bevy_egui::egui::{Color32, Sense, StrokeKind, vec2};

use super::fields::Form;
use crate::editor::Project;
use crate::import::{Rgb, Role, Swatch, Tracing};
use crate::source::{capitalised, counted};
use crate::view::palette::QUIET;

pub(super) fn draw(form: &mut Form, project: &mut Project, side: &mut Option<f64>) {
    let Some(tracing) = project.tracing() else { return };
    form.note("A change here traces the picture again. What you have painted or placed stays.");
    let mut cutting = project.cutting().clone();
    form.row("cell, pixels", |form| {
        let traced = tracing
            .as_ref()
            .map_or(16.0, |tracing| (f64::from(tracing.side) * 100.0).round() / 100.0);
        let mut shown = side.unwrap_or(traced);
        if form.figure("cell", &mut shown, (1.0..=1024.0, 0.1)) {
            *side = Some(shown);
        }
        if (side.is_some() || tracing.is_err()) && form.switch("cut", "Cut again", true) {
            cutting.side = Some(shown as f32);
            *side = None;
        }
    });
    if let Ok(tracing) = &tracing {
        form.heading(&format!("{} x {} cells", tracing.size.width, tracing.size.height));
        for (index, swatch) in tracing.swatches.iter().enumerate() {
            if let Some(role) = pick_role(form, index, swatch) {
                cutting.roles.retain(|&(colour, _)| colour != swatch.colour);
                cutting.roles.push((swatch.colour, role));
            }
        }
    }
    if let Err(errors) = tracing.and_then(|tracing: Tracing| tracing.check()) {
        form.warning(&format!("{}.", capitalised(&errors.errors[0].message)));
    }
    // The project changes the level itself, so the forms' copy is not written back.
    form.log.change = None;
    if cutting != *project.cutting() {
        project.recut(cutting);
    }
}

fn pick_role(form: &mut Form, index: usize, swatch: &Swatch) -> Option<Role> {
    let (roles, mut picked) = (Vec::from_iter(Role::all()), None);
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
        let names = Vec::from_iter(roles.iter().map(Role::to_string));
        picked = form.choice(&format!("colour {}", index + 1), &swatch.role.to_string(), &names);
        form.note(&counted(swatch.cells, "cell"));
    });
    picked.map(|index| roles[index])
}
