//! What has changed among a room's members.

use crate::room::protocol::{Member, MemberId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    Left(Member),
    /// As a watcher, if the member has no seat.
    Joined(Member),
    BecameHost(Member),
    YouBecameHost,
    YouWereSeated,
    /// The room has been opened again, with a later moment of the same game.
    GameMovedOn,
}

pub(super) fn changes(before: &[Member], now: &[Member], you: Option<MemberId>) -> Vec<News> {
    let is_gone = |old: &&Member| now.iter().all(|member| member.id != old.id);
    let mut news: Vec<News> = before.iter().filter(is_gone).cloned().map(News::Left).collect();
    for member in now {
        let is_you: bool = Some(member.id) == you;
        let Some(old) = before.iter().find(|old| old.id == member.id) else {
            news.push(News::Joined(member.clone()));
            continue;
        };
        if member.is_host && !old.is_host {
            news.push(if is_you { News::YouBecameHost } else { News::BecameHost(member.clone()) });
        }
        if is_you && member.seat.is_some() && old.seat.is_none() {
            news.push(News::YouWereSeated);
        }
    }
    news
}
