//! What has to wait for storage: opening a saved game, and fetching the states of earlier waves.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{Archive, Current, Moment, save_key, state_key};
use crate::level::Rules;
use crate::platform::{Platform, Reply};
use crate::session::{Label, Session};
use crate::sim::{Packed, Replay};
use crate::source::{Diagnostics, Source};
use crate::ui::flow::{Origin, Scene};
use crate::ui::notice::in_brief;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::ui) enum Purpose {
    Rewind(usize),
    Watch,
    Export,
}

pub(super) enum Errand {
    Open(u64),
    /// With the keys that are still awaited, and the checkpoint that each is for.
    Fetch(Purpose, BTreeMap<String, usize>),
}

impl Archive {
    pub fn open(&mut self, id: u64, platform: &Platform) {
        self.errand = Some(Errand::Open(id));
        platform.load(&save_key(id));
    }

    pub fn fetch(&mut self, purpose: Purpose, session: &Session, platform: &Platform) {
        let is_wanted = |&index: &usize| {
            session.checkpoints()[index].state.is_none()
                && !matches!(purpose, Purpose::Rewind(other) if other != index)
        };
        let keys = self.current.iter().flat_map(|current| {
            (0..session.checkpoints().len())
                .filter(is_wanted)
                .map(|index| (state_key(current.id, session, index), index))
        });
        let awaited: BTreeMap<String, usize> = keys.collect();
        awaited.keys().for_each(|key| platform.load(key));
        self.errand = Some(Errand::Fetch(purpose, awaited));
    }
}

pub(in crate::ui) fn receive(mut scene: Scene, mut replies: MessageReader<Reply>) {
    for reply in replies.read() {
        match reply {
            Reply::Listed(Ok(files)) => {
                for (name, bytes) in files {
                    let Some(id) = name.strip_suffix(".ron").and_then(|id| id.parse().ok()) else {
                        continue;
                    };
                    let label = Label::read(name, bytes).map_err(|errors| in_brief(&errors));
                    scene.archive.shelf.entry(id).or_insert(label);
                }
            }
            Reply::Loaded { key, result } => match &mut scene.archive.errand {
                Some(Errand::Open(id)) if *key == save_key(*id) => {
                    let id = *id;
                    if let Err(errors) = open(&mut scene, id, result) {
                        scene
                            .flow
                            .complain("This game cannot be opened, and is kept as it is", errors);
                    }
                }
                Some(Errand::Fetch(_, awaited)) => {
                    if let (Some(index), Ok(Some(bytes))) = (awaited.remove(key), result) {
                        take_state(&mut scene, index, key, bytes.clone().into());
                    }
                }
                _ => {}
            },
            Reply::Saved { key, result: Ok(()) } => {
                let state =
                    scene.archive.current.as_mut().and_then(|current| current.states.get_mut(key));
                state.into_iter().for_each(|has_arrived| *has_arrived = true);
            }
            Reply::Saved { key, result: Err(reason) }
                if key.starts_with("games/")
                    && !std::mem::replace(&mut scene.archive.has_warned, true) =>
            {
                scene
                    .notice
                    .alert(format!("This game cannot be saved, but you can play on ({reason})."));
            }
            Reply::Exported(Ok(place)) => scene.notice.alert(format!("The replay is in {place}")),
            Reply::Exported(Err(reason)) => {
                scene.flow.complain("The replay cannot be exported", reason)
            }
            _ => {}
        }
    }
    let is_ready =
        |errand: &mut Errand| matches!(errand, Errand::Fetch(_, awaited) if awaited.is_empty());
    if let Some(Errand::Fetch(purpose, _)) = scene.archive.errand.take_if(is_ready) {
        let record =
            |scene: &Scene| scene.stage.session.record(scene.flow.entry().map(|entry| entry.key()));
        match purpose {
            Purpose::Rewind(index) => scene.rewind(index),
            Purpose::Watch => scene.watch(&record(&scene), scene.flow.origin.clone()),
            Purpose::Export => {
                let (replay, name) = (record(&scene), &scene.stage.game().level().name);
                scene.platform.export(name, ".replay.ron", move || replay.to_string().into_bytes());
            }
        }
    }
}

fn open(
    scene: &mut Scene,
    id: u64,
    stored: &Result<Option<Vec<u8>>, String>,
) -> Result<(), Diagnostics> {
    let key = save_key(id);
    let fail = |cause: &str| Diagnostics::about_file(&key, cause);
    let bytes = stored
        .as_ref()
        .map_err(|reason| fail(reason))?
        .as_ref()
        .ok_or_else(|| fail("the file is missing"))?;
    let replay = Replay::read(&Source::decode(&key, bytes)?, &Rules::standard())?;
    let (session, recording) = Session::resume(&replay)
        .zip(replay.recording.as_ref())
        .ok_or_else(|| fail("it has no `recording`"))?;
    let saved = Moment::of(&session);
    scene.stage(session, Origin::of(recording));
    // With a label that cannot be read, the game goes on as a new one and that label is left alone.
    if scene.archive.shelf.get(&id).is_some_and(Result::is_ok) {
        scene.archive.current = Some(Current { id, saved, ..default() });
    }
    Ok(())
}

fn take_state(scene: &mut Scene, index: usize, key: &str, state: Packed) {
    let (session, current) = (&mut scene.stage.session, scene.archive.current.as_mut());
    current.into_iter().for_each(|current| _ = current.states.insert(key.to_owned(), true));
    match state.unpack(session.simulation().level(), session.simulation().rules()) {
        Ok(_) => session.set_state(index, Some(state)),
        Err(cause) => scene.notice.alert(format!(
            "{key}: {cause}. It is kept, and that wave is reached by playing the orders again."
        )),
    }
}
