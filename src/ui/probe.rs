//! Tells an automated test what is on screen, so that it can wait for a state and aim real input.
//! It is off unless asked for, and it only reads.

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use serde_json::{Map, Value, json};

use super::editor::EditorState;
use super::input::DoubleClickGuard;
use super::paint::{Facts, Painted};
use crate::platform::Platform;
use crate::sim::Replay;
use crate::view::{BoardCamera, Uploaded};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, publish.run_if(|platform: Res<Platform>| platform.is_probed()));
}

/// Positions are in logical pixels of the window.
fn publish(
    facts: Facts,
    painted: Res<Painted>,
    (camera, bench, uploaded): (Res<BoardCamera>, Res<EditorState>, Res<Uploaded>),
    (frames, guard): (Res<FrameCount>, Res<DoubleClickGuard>),
    platform: Res<Platform>,
) {
    let Painted(marked, zoom) = &*painted;
    let place = |rect: &bevy_egui::egui::Rect| {
        json!(
            [rect.center().x, rect.center().y, rect.width(), rect.height()]
                .map(|length| length * zoom)
        )
    };
    let buttons: Map<String, Value> =
        marked.buttons.iter().map(|(name, rect)| (name.clone(), place(rect))).collect();
    let (session, game) = (&facts.active.session, facts.active.game());
    let towers: Vec<Value> = game.towers().map(|tower| json!({"name": game.rules()[tower.kind].name, "at": tower.area.corner, "level": tower.level + 1})).collect();
    let state = json!({
        "frame": frames.0,
        "screen": format!("{:?}", facts.flow.screen),
        "dialog": facts.flow.dialog.is_some(),
        "settling": guard.is_active(),
        "buttons": buttons,
        "texts": marked.texts,
        "origin": camera.to_window(Vec2::ZERO).to_array(),
        "scale": camera.scale(),
        "level": game.level().name,
        "standing": game.status(),
        "wave": game.waves().begun(),
        "creeps": game.creep_count(),
        "towers": towers,
        "thrown": game.creeps().filter(|(.., locomotion)| locomotion.air().is_some()).count(),
        "ghosts": facts.overlays.ghosts.len(),
        "routes": facts.active.route_preview.routes().lengths,
        "repairing": game.field().is_repairing(),
        "text": bench.project.document.source().text,
        "paused": session.is_paused(),
        "speed": session.speed(),
        "hash": session.is_over().then(|| format!("{:016x}", game.hash())),
        "replay": Replay::of(session.orders().to_vec()).to_string(),
        "watching": session.is_watching(),
        "cursor": facts.overlays.cursor,
        "focus": marked.focus,
        "held": session.checkpoints().iter().filter(|checkpoint| checkpoint.state.is_some()).count(),
        "uploaded": uploaded.0,
    });
    platform.publish(&state.to_string());
}
