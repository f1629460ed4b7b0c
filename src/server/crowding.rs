//! What a server does differently when it has many rooms for its cores. Waking threads and sending
//! messages then costs as much as the games do, so it does those in larger batches.

use std::thread::sleep;
use std::time::Duration;

use thread_priority::{ThreadPriority, set_current_thread_priority};

use super::shared::Shared;
use crate::room::Room;

const CROWDED_ROOMS_PER_CORE: usize = 100;
/// How long a crowded server lets messages gather before it looks for more.
const GATHERING: Duration = Duration::from_millis(2);

fn is_crowded(shared: &Shared) -> bool {
    shared.directory.count() > CROWDED_ROOMS_PER_CORE * shared.cores
}

/// Call it when the thread of the connections has nothing left to do.
pub(super) fn let_messages_gather(shared: &Shared) {
    if is_crowded(shared) {
        sleep(GATHERING);
    }
}

#[derive(Default)]
pub(super) struct RoomPulse {
    has_given_way: bool,
}

impl RoomPulse {
    /// Call it on the room's thread. A crowded room pulses half as often, and still answers orders at once.
    pub fn next_interval(&mut self, shared: &Shared) -> Duration {
        if !is_crowded(shared) {
            return Room::PULSE;
        }
        // Otherwise the one thread that moves every room's messages would get no more time than each
        // room does. If the system refuses, the server is only slower under load.
        if !self.has_given_way {
            self.has_given_way = true;
            set_current_thread_priority(ThreadPriority::Min).ok();
        }
        2 * Room::PULSE
    }
}
