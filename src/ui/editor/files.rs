//! Saving, sharing, and the other things that the editor does with a whole level.

use std::path::PathBuf;

use bevy::prelude::*;

use super::drafts::others;
use crate::editor::{Drafts, Project, fingerprint, link};
use crate::level::Level;
use crate::platform::{Platform, Reply};
use crate::source::{FileKind, UserFile};
use crate::storage::Persisted;
use crate::ui::action::{Action, Edit};
use crate::ui::flow::{Dialog, Scene};

pub(in crate::ui) fn receive(
    mut scene: Scene,
    (mut actions, mut replies): (MessageReader<Action>, MessageReader<Reply>),
    mut drafts: ResMut<Persisted<Drafts>>,
) {
    for &action in actions.read() {
        if let Action::Edit(edit) = action {
            perform(edit, &mut scene, &mut drafts);
        }
    }
    for reply in replies.read().cloned() {
        match reply {
            Reply::Chosen(path) => scene.bench.typed_path = path.to_string_lossy().into_owned(),
            Reply::Written { file, result: Err(reason), .. } => {
                scene.flow.complain("The level was not saved", format!("error: cannot write {}: {reason}", file.name));
            }
            // Another level has been opened since.
            Reply::Written { ticket, .. } if ticket != scene.bench.id => {}
            Reply::Written { result: Ok(Some(found)), .. } => scene.flow.dialog = Some(Dialog::Conflict(found)),
            Reply::Written { file: UserFile { name, path: Some(path), bytes }, .. } => {
                scene.bench.project.mark_saved(path, fingerprint(&bytes));
                scene.notice.tell(&format!("Saved {name}"));
            }
            Reply::Offered(name) => {
                let draft = if drafts.get(scene.bench.id).is_some() { " Its draft stays until you discard it." } else { "" };
                scene.notice.alert(format!("Your browser has been asked to download {name}.{draft}"));
            }
            Reply::Copied(true) => scene.notice.tell("Link copied. Whoever opens it plays this level."),
            Reply::Copied(false) => scene.notice.alert("The browser refused the clipboard, so the link is in the address bar. Copy it from there.".to_owned()),
            _ => {}
        }
    }
}

fn perform(edit: Edit, scene: &mut Scene, drafts: &mut Persisted<Drafts>) {
    let platform = &*scene.platform;
    let (project, id) = (&scene.bench.project, scene.bench.id);
    let save = |path: Option<PathBuf>, expected: Option<u64>| {
        let name = path
            .as_ref()
            .map_or_else(|| project.file_name(), |path| path.to_string_lossy().into_owned());
        let expected = expected.or((path == project.path).then_some(project.base));
        platform.write(
            id,
            UserFile { name, path, bytes: project.document.to_bytes().into() },
            expected,
        );
    };
    match edit {
        Edit::New => scene.edit(Ok(Project::blank(None))),
        Edit::Save | Edit::SaveAs if !Platform::HAS_PATHS => save(None, None),
        Edit::Save if project.path.is_some() => save(project.path.clone(), None),
        Edit::Save | Edit::SaveAs => {
            let path = project.path.clone().unwrap_or_else(|| complete(&project.file_name()));
            scene.bench.typed_path = path.to_string_lossy().into_owned();
            scene.flow.dialog = Some(Dialog::SaveAs);
        }
        Edit::Browse => platform.pick_path(&project.file_name()),
        Edit::SaveThere if !scene.bench.typed_path.trim().is_empty() => {
            save(Some(complete(&scene.bench.typed_path)), None);
            scene.flow.dialog = None;
        }
        Edit::Overwrite => {
            if let Some(Dialog::Conflict(found)) = scene.flow.dialog.take() {
                save(found.path, Some(fingerprint(&found.bytes)));
            }
        }
        Edit::Reload => {
            if let Some(Dialog::Conflict(found)) = scene.flow.dialog.take() {
                scene.bench.project.outside = Some(found);
            }
            scene
                .bench
                .project
                .take_outside()
                .unwrap_or_else(|errors| scene.flow.complain("The file cannot be loaded", errors));
        }
        Edit::CopyLink => {
            let source = project.document.source();
            match Level::read(source).map(|_| link::pack(&source.text)) {
                Ok(Some(fragment)) => platform.copy_link(&fragment),
                Ok(None) => scene.flow.complain(
                    "This level is too large for a link",
                    "Download it, and send the file.",
                ),
                Err(errors) => scene.flow.complain("Nobody could play this level yet", errors),
            }
        }
        Edit::ShowProblems => {
            if let Some(problems) =
                scene.bench.review.as_ref().and_then(|review| review.problems.clone())
            {
                scene.flow.complain("What is wrong with this level", problems);
            }
        }
        Edit::ShowDrafts => scene.flow.dialog = Some(Dialog::Drafts),
        Edit::Restore(wanted) => {
            let Some(project) = drafts.get(wanted).map(Project::restore) else { return };
            scene.edit(project);
            // The draft moves to this bench's id, so that the window that made it cannot overwrite it.
            if scene.bench.id != id {
                drafts.edit().set(wanted, None);
            }
        }
        Edit::AskToDiscard(unwanted) => scene.flow.open(Dialog::Discard(unwanted)),
        Edit::Discard(unwanted) if scene.flow.dialog == Some(Dialog::Discard(unwanted)) => {
            drafts.edit().set(unwanted, None);
            scene.flow.close();
            if others(drafts, &scene.bench).next().is_none() {
                scene.flow.close();
            }
        }
        _ => {}
    }
}

/// A typed path in full, with an ending that makes it a level.
fn complete(typed: &str) -> PathBuf {
    let typed = typed.trim();
    let ending = match FileKind::by_name(typed) {
        FileKind::Level if typed.to_lowercase().ends_with(".ron") => "",
        FileKind::Replay | FileKind::Tour | FileKind::Backup => ".level.ron",
        _ => ".ron",
    };
    let name = format!("{typed}{ending}");
    let path = name
        .strip_prefix("~/")
        .zip(std::env::home_dir())
        .map_or(PathBuf::from(&name), |(rest, home)| home.join(rest));
    std::path::absolute(&path).unwrap_or(path)
}
