//! Tells an automated test what is on screen, so that it can wait for a state and aim real input.
//! The probe is off unless asked for, and changes nothing in the game.

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use serde_json::{Map, Value, json};

use super::input::DoubleClickGuard;
use super::navigation::Showing;
use super::screens::editor::EditorState;
use super::together::CurrentRoom;
pub use super::widgets::log::WidgetLog;
use super::widgets::{Painted, SystemFonts};
use crate::platform::Platform;
use crate::room::Status;
use crate::room::protocol::Member;
use crate::sim::{MatchReport, Replay};
use crate::view::{ActiveGame, BoardCamera, Overlays, Redraw, Uploaded};

pub(super) fn plugin(app: &mut App) {
    let publish =
        |In(state): In<Value>, platform: Res<Platform>| platform.publish(&state.to_string());
    app.add_systems(
        Last,
        describe.pipe(publish).run_if(|platform: Res<Platform>| platform.is_probed()),
    );
}

/// What a [headless](super::headless) game shows, and its widgets.
pub fn read(world: &mut World) -> (Value, WidgetLog) {
    let state = world.run_system_cached(describe).expect("the game's resources exist");
    (state, world.resource::<Painted>().log.clone())
}

/// Positions are in logical pixels of the window.
fn describe(
    (painted, showing, guard): (Res<Painted>, Showing, Res<DoubleClickGuard>),
    (active, overlays, camera): (Res<ActiveGame>, Res<Overlays>, Res<BoardCamera>),
    (editor, uploaded, frames): (Res<EditorState>, Res<Uploaded>, Res<FrameCount>),
    (redraw, fonts): (Res<Redraw>, Res<SystemFonts>),
    room: Option<Res<CurrentRoom>>,
) -> Value {
    let mut buttons = Map::new();
    for button in &painted.log.buttons {
        let rect = button.rect * painted.zoom;
        buttons.insert(
            button.name.clone(),
            json!([rect.center().x, rect.center().y, rect.width(), rect.height()]),
        );
    }
    let (session, game) = (&active.session, active.game());
    let towers = game.towers().map(|tower| {
        json!({"name": game.rules()[tower.kind].name, "at": tower.area.corner, "level": tower.level + 1, "builder": tower.builder})
    });
    json!({
        "frame": frames.0,
        "drawn": redraw.count,
        "boxes": String::from_iter(fonts.lacking()),
        "screen": format!("{:?}", showing.screen()),
        "dialog": showing.has_dialog(),
        "settling": guard.is_active() || showing.is_about_to_change(),
        "buttons": buttons,
        "texts": painted.log.texts,
        "focus": painted.log.focus,
        "zoom": painted.zoom,
        "origin": camera.to_window(Vec2::ZERO).to_array(),
        "scale": camera.scale(),
        "level": game.level().name,
        "status": game.status(),
        "side": game.side().index(),
        "match": MatchReport::of(game),
        "wave": game.waves().begun(),
        "creeps": game.creep_count(),
        "towers": Vec::from_iter(towers),
        "thrown": game.creeps().filter(|(.., locomotion)| locomotion.air().is_some()).count(),
        "ghosts": overlays.ghosts.len(),
        "hinted_towers": Vec::from_iter(overlays.hinted_towers.iter().map(|hinted| hinted.site.area.corner)),
        "routes": active.route_preview.routes().lengths,
        "repairing": game.fields().is_repairing(),
        "text": editor.project.document.source().text,
        "paused": session.clock().is_paused,
        "speed": session.clock().speed,
        "hash": session.is_over().then(|| format!("{:016x}", game.hash())),
        "replay": Replay::of(session.orders().to_vec()).to_string(),
        "watching": !session.is_playing(),
        "cursor": overlays.cursor,
        "held": session.checkpoints().iter().filter(|checkpoint| checkpoint.state.is_some()).count(),
        "uploaded": uploaded.0,
        "room": room.map(|room| describe_room(&room)),
    })
}

fn describe_room(room: &CurrentRoom) -> Value {
    let client = &room.client;
    json!({
        "connected": *client.status() == Status::Connected,
        "invite": room.invite.to_string(),
        "seat": client.seat(),
        "host": client.is_host(),
        "members": Vec::from_iter(client.members().iter().map(Member::label)),
        "pointers": client.pointers().count(),
        "pings": room.pings.len(),
        "lobby": client.is_in_lobby(),
        "resyncs": client.resyncs(),
    })
}
