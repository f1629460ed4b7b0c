//! The game's real storage on a real folder, in an `App` with no window.

use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use longway::editor::{Draft, Drafts};
use longway::level::Level;
use longway::level::campaign::BuiltInLevel;
use longway::platform::Store;
use longway::profile::Progress;
use longway::session::Session;
use longway::sim::{Order, Replay};
use longway::source::UserFile;
use longway::storage;
use longway::storage::{
    Backups, GameId, Persisted, Record, RestoreReport, SavedGames, StorageEvent, Urgency,
};
use tempfile::tempdir;

use crate::support::by_cell::ByCell;
use crate::support::sessions::run_to;

pub struct Instance {
    pub app: App,
    pub session: Option<Session>,
    /// Every event so far that no step has waited for.
    pub events: Vec<StorageEvent>,
}

impl Instance {
    pub fn open(folder: &Path) -> Self {
        let mut app = App::new();
        app.insert_resource(Store::in_folder(Some(folder.to_owned()))).add_plugins(storage::plugin);
        let mut instance = Self { app, session: None, events: Vec::new() };
        instance.until("the list of games", |instance| instance.games().is_loaded());
        instance
    }

    pub fn frame(&mut self) {
        self.save(Urgency::Usual);
        self.app.update();
        self.events.extend(self.app.world_mut().resource_mut::<Messages<StorageEvent>>().drain());
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, reached: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        self.frame();
        while !reached(self) {
            assert!(
                began.elapsed().as_secs() < 60,
                "gave up waiting for {what}: {:?}",
                self.events
            );
            std::thread::sleep(Duration::from_millis(1));
            self.frame();
        }
    }

    #[track_caller]
    pub fn await_event(&mut self, wanted: impl Fn(&StorageEvent) -> bool) -> StorageEvent {
        self.until("an event", |instance| instance.events.iter().any(&wanted));
        let index = self.events.iter().position(wanted).unwrap();
        self.events.remove(index)
    }

    /// Until everything has been written.
    #[track_caller]
    pub fn settle(&mut self) {
        self.save(Urgency::Now);
        self.until("storage", |instance| storage::is_idle(instance.app.world()));
    }

    /// Until the reads that have been sent are answered, and any that those lead to.
    pub fn catch_up(&mut self) {
        for _ in 0..2 {
            await_answers(self.app.world().resource());
            self.frame();
        }
    }

    fn save(&mut self, urgency: Urgency) {
        if let Some(session) = &mut self.session {
            self.app.world_mut().resource_mut::<SavedGames>().save(session, None, urgency);
        }
    }

    pub fn games(&self) -> &SavedGames {
        self.app.world().resource()
    }

    pub fn games_mut(&mut self) -> Mut<'_, SavedGames> {
        self.app.world_mut().resource_mut()
    }

    pub fn ids(&self) -> Vec<GameId> {
        self.games().list().iter().map(|game| game.id).collect()
    }

    pub fn record<T: Record>(&self) -> &T {
        self.app.world().resource::<Persisted<T>>().deref()
    }

    pub fn edit<T: Record>(&mut self) -> &mut T {
        self.app.world_mut().resource_mut::<Persisted<T>>().into_inner().edit()
    }

    pub fn session(&mut self) -> &mut Session {
        self.session.as_mut().unwrap()
    }

    pub fn leave(&mut self) {
        self.save(Urgency::Now);
        self.games_mut().close();
        self.session = None;
    }

    pub fn begin(&mut self, level: Arc<Level>) {
        self.leave();
        self.session = Some(Session::new(level, &Replay::default()));
    }

    pub fn begin_crossroads(&mut self) {
        self.begin(BuiltInLevel::named("crossroads").unwrap().load().into());
    }

    #[track_caller]
    pub fn resume(&mut self, id: GameId) {
        self.games_mut().open(id);
        let opened = self.await_event(|event| matches!(event, StorageEvent::GameOpened(_)));
        let StorageEvent::GameOpened(opened) = opened else { unreachable!() };
        self.leave();
        let (mut session, _) = self.games_mut().resume(*opened.unwrap());
        session.finish_seeking();
        self.session = Some(session);
        self.frame();
    }

    #[track_caller]
    pub fn continue_latest(&mut self) {
        let latest = self.games().unfinished().next().expect("there is no game to continue").0;
        self.resume(latest);
    }

    /// Returns whether the checkpoint's state was found.
    pub fn rewind(&mut self, checkpoint: usize) -> bool {
        let session = self.session.take().unwrap();
        self.games_mut().fetch_states(&session, [checkpoint].into_iter());
        self.session = Some(session);
        let fetched = self.await_event(|event| matches!(event, StorageEvent::StatesFetched(_)));
        let StorageEvent::StatesFetched(mut states) = fetched else { unreachable!() };
        self.save(Urgency::Now);
        self.games_mut().branch();
        let state = states.pop().map(|(_, state)| state);
        self.session().playthrough.set_state(checkpoint, state.clone());
        self.session().rewind(checkpoint);
        self.session().finish_seeking();
        state.is_some()
    }

    /// Builds a wall in the top part of Crossroads, and runs the one frame that gives the order.
    #[track_caller]
    pub fn wall(&mut self, x: i32) {
        self.order(ByCell::Build { tower: "wall".to_owned(), at: (x + 8, 3).into() }.order());
    }

    #[track_caller]
    pub fn order(&mut self, order: Order) {
        self.session().order(order).unwrap();
        self.frame();
    }

    pub fn run(&mut self, ticks: u64) {
        let now = self.session().simulation().status().tick;
        run_to(self.session(), now + ticks);
        self.frame();
    }

    pub fn towers(&mut self) -> usize {
        self.session().simulation().towers().count()
    }

    pub fn hash(&mut self) -> u64 {
        self.session().simulation().hash()
    }

    pub fn back_up(&mut self) -> Vec<u8> {
        self.app.world_mut().resource_mut::<Backups>().back_up();
        match self.await_event(|event| matches!(event, StorageEvent::BackedUp(_))) {
            StorageEvent::BackedUp(Ok((bytes, _))) => bytes,
            other => panic!("{other:?}"),
        }
    }

    pub fn restore(&mut self, backup: &[u8]) -> RestoreReport {
        self.app
            .world_mut()
            .resource_mut::<Backups>()
            .restore(UserFile::new("a.ron", backup).unwrap());
        match self.await_event(|event| matches!(event, StorageEvent::Restored(_))) {
            StorageEvent::Restored(Ok(report)) => report,
            other => panic!("{other:?}"),
        }
    }
}

/// The store answers in order, so one more request is answered after all before it.
pub fn await_answers(store: &Store) {
    let mut answer = store.read(Vec::new());
    while answer.take().is_none() {
        std::thread::yield_now();
    }
}

pub fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

pub fn draft(id: u64, text: &str) -> Draft {
    let (name, title) = ("a.ron".to_owned(), "A".to_owned());
    Draft {
        id,
        name,
        title,
        path: None,
        base: 0,
        text: text.to_owned(),
        encoding: None,
        changed_at: None,
        picture: None,
        listed_as: None,
    }
}

pub fn draft_texts(instance: &Instance) -> Vec<&str> {
    let mut texts =
        Vec::from_iter(instance.record::<Drafts>().drafts.iter().map(|draft| &*draft.text));
    texts.sort_unstable();
    texts
}

pub fn won(level: &str) -> Progress {
    Progress::read(format!("(format: 1, best: {{{level:?}: 7}})").as_bytes()).unwrap()
}

/// A folder with one game of Crossroads, in its second wave and with one wall.
pub fn folder_with_a_game() -> tempfile::TempDir {
    let folder = tempdir().unwrap();
    let mut game = Instance::open(folder.path());
    game.begin_crossroads();
    game.wall(0);
    for _ in 0..2 {
        game.order(Order::SendWave);
        game.run(100);
    }
    game.settle();
    folder
}

/// How many towers each listed game has, the latest first.
pub fn towers_in_each_game(folder: &Path) -> Vec<usize> {
    let mut game = Instance::open(folder);
    let count = |id| {
        game.resume(id);
        game.towers()
    };
    Instance::open(folder).ids().into_iter().map(count).collect()
}
