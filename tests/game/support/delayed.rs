//! A driver that takes 200 ms over every order, as a server would.

use std::collections::VecDeque;
use std::time::Duration;

use longway::session::{Delivery, OrderSource};
use longway::sim::Order;

const DELAY: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Delayed {
    now: Duration,
    on_their_way: VecDeque<(Duration, Order)>,
}

impl OrderSource for Delayed {
    fn submit(&mut self, order: Order) {
        self.on_their_way.push_back((self.now + DELAY, order));
    }

    fn receive(&mut self, elapsed: Duration) -> Vec<Delivery> {
        self.now += elapsed;
        let due =
            std::iter::from_fn(|| self.on_their_way.pop_front_if(|(due, _)| *due <= self.now));
        due.map(|(_, order)| Delivery { other_player: None, order }).collect()
    }
}
