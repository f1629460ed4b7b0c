//! Rewinding, watching and exporting the game in play. Each first fetches checkpoints from storage.

use bevy::prelude::*;

use super::HistoryRequest;
use super::current::CurrentGame;
use crate::platform::Platform;
use crate::sim::Replay;
use crate::sound::Sound;
use crate::storage::StorageEvent;
use crate::ui::navigation::{Navigate, Screen};
use crate::ui::schedule::{HandleInput, InputSet};
use crate::ui::sounds::PlaySound;

/// Trigger this to watch someone else's game on the level in play. The player's own game waits meanwhile.
#[derive(Event)]
pub struct WatchOther(pub Replay);

pub fn plugin(app: &mut App) {
    app.add_observer(|watch: On<WatchOther>, mut game: CurrentGame| game.watch_other(&watch.0));
    app.add_message::<HistoryRequest>().add_systems(
        HandleInput,
        respond.in_set(InputSet::Respond).run_if(in_state(Screen::Playing)),
    );
}

fn respond(
    mut commands: Commands,
    mut game: CurrentGame,
    mut requests: MessageReader<HistoryRequest>,
    mut answers: MessageReader<StorageEvent>,
    mut waiting: Local<Option<HistoryRequest>>,
    platform: Res<Platform>,
) {
    for answer in answers.read() {
        let StorageEvent::StatesFetched(states) = answer else { continue };
        let Some(request) = waiting.take() else { continue };
        for (index, state) in states {
            game.active.session.playthrough.set_state(*index, Some(state.clone()));
        }
        carry_out(request, &mut game, &mut commands, &platform);
    }
    for &request in requests.read() {
        let checkpoints = match request {
            HistoryRequest::Rewind(index) => index..index + 1,
            HistoryRequest::Watch | HistoryRequest::Export => 0..usize::MAX,
            HistoryRequest::UndoRewind | HistoryRequest::StopWatching => {
                *waiting = None;
                carry_out(request, &mut game, &mut commands, &platform);
                continue;
            }
        };
        let session = &game.active.session;
        let wanted = checkpoints.take_while(|&index| index < session.checkpoints().len());
        game.saves.fetch_states(session, wanted);
        *waiting = Some(request);
    }
}

fn carry_out(
    request: HistoryRequest,
    game: &mut CurrentGame,
    commands: &mut Commands,
    platform: &Platform,
) {
    match request {
        HistoryRequest::Rewind(index) => {
            game.rewind(index);
            commands.write_message(PlaySound(Sound::Rewind));
        }
        HistoryRequest::UndoRewind => game.undo_rewind(),
        HistoryRequest::Watch => game.watch(),
        HistoryRequest::StopWatching => game.return_to_own_game(),
        HistoryRequest::Export => {
            let (replay, name) = (game.record(), &game.active.game().level().name);
            return platform
                .export("replay", name, ".replay.ron", move || replay.to_string().into_bytes());
        }
    }
    commands.close_all_dialogs();
}
