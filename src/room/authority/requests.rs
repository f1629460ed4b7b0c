//! What a room does with each request. The connection says who is asking, so nobody can act as another.

use std::time::Duration;

use super::{ConnectionId, Room, read_game};
use crate::room::ShareRefusal;
use crate::room::limits::SPEED;
use crate::room::protocol::{Clock, Goodbye, Member, Request, Update, Upload, clean_name};

impl Room {
    /// A request that the member has no right to make is ignored, since they may just have lost that right.
    pub fn receive(&mut self, connection: ConnectionId, request: Request, now: Duration) {
        let is_contested: bool = self.is_contested();
        let is_waiting: bool =
            self.referee.as_ref().is_some_and(|referee| !referee.shown.has_begun);
        let Some(member) = self.members.on(connection) else { return };
        let Member { id, seat, is_host, .. } = member.shown;
        let is_signal = matches!(
            request,
            Request::Ping(_)
                | Request::Rename(_)
                | Request::Pause(_)
                | Request::TakeSeat(_)
                | Request::Ready(_)
                | Request::SeatBuiltIn { .. }
        );
        if is_signal && !member.signal_rate.take(1.0, now) {
            return;
        }
        match (request, seat) {
            (Request::Order(order), _) => self.answer_order(connection, order, now),
            (Request::Point(pointer), _) => {
                member.pointer = pointer;
                member.has_pointer_moved = true;
            }
            (Request::Ping(at), Some(player)) => {
                self.members.broadcast(&Update::Ping { player, at })
            }
            (Request::Pause(is_paused), Some(seat)) => self.pause(is_paused, id, seat, now),
            (Request::TakeSeat(wanted), _) => self.take_seat(id, wanted),
            (Request::Ready(is_ready), Some(seat)) => self.set_ready(seat, is_ready),
            (Request::SeatBuiltIn { seat, opponent }, _) if is_host => {
                self.seat_built_in(seat, opponent)
            }
            (Request::Rename(name), _) => {
                member.shown.name = clean_name(&name);
                self.identify(connection);
            }
            (Request::Resync { has_diverged }, _) => {
                if has_diverged && !member.needs_game {
                    let tick = self.game.simulation().status().tick;
                    self.log
                        .push(format!("member {id} had another state shortly before tick {tick}"));
                }
                member.needs_game = true;
            }
            (Request::Leave, _) => {
                self.members.dismiss(id, Goodbye::for_good("You have left the room."))
            }
            (Request::Speed(speed), _)
                if is_host && !is_contested && !is_waiting && (1.0..=SPEED).contains(&speed) =>
            {
                self.set_clock(Clock { speed, is_paused: false, set_by: Some(id) });
            }
            (Request::Load(upload), _) => self.load(connection, &upload, now),
            (Request::Remove(guest), _) if is_host && guest != id => {
                if !is_contested || !self.members.is_seated(guest) {
                    self.members.remove(guest);
                }
            }
            (Request::Lock(is_locked), _) if is_host => self.members.lock(is_locked),
            (Request::Hello(_), _) => {
                self.log.push(format!("member {id} said hello twice"));
                self.members.dismiss(
                    id,
                    Goodbye::for_good("The server could not follow this game's messages."),
                );
            }
            (
                Request::Ping(_)
                | Request::Pause(_)
                | Request::Speed(_)
                | Request::Remove(_)
                | Request::Lock(_)
                | Request::Ready(_)
                | Request::SeatBuiltIn { .. },
                _,
            ) => {}
        }
    }

    /// Replaces the game. That is how the host rewinds, restarts and picks another level.
    fn load(&mut self, connection: ConnectionId, upload: &Upload, now: Duration) {
        let is_contested: bool = self.is_contested();
        let Some(member) = self.members.on(connection) else { return };
        let game = if !member.shown.is_host {
            Err(ShareRefusal::HostOnly)
        } else if is_contested {
            Err(ShareRefusal::MatchUnderWay)
        } else if member.load_rate.take(1.0, now) {
            read_game(upload)
        } else {
            Err(ShareRefusal::TooOften)
        };
        match game {
            Ok(game) => {
                self.game = game;
                self.epoch = upload.epoch;
                self.clock = Clock { speed: 1.0, is_paused: upload.is_paused, set_by: None };
                self.seat_for_game();
                for member in self.members.iter_mut() {
                    member.needs_game = member.connection.is_some();
                }
            }
            Err(reason) => {
                member.unsent.push(Update::LoadRefused(reason));
                member.needs_game = true;
            }
        }
    }
}
