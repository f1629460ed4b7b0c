//! A connection that is made again whenever it is lost.

use std::time::Duration;

use crate::platform::{Connection, Incoming};
use crate::room::protocol::{Hello, Request, encode};

/// A room speaks every second, so this much silence is a cut that nobody has reported.
const MAX_SILENCE: Duration = Duration::from_secs(4);
/// While the whole game is on its way, there may be a longer wait.
const MAX_WAIT_FOR_GAME: Duration = Duration::from_secs(15);
/// The wait before another attempt grows by this much with each failure, up to the longest.
const RETRY_STEP: Duration = Duration::from_millis(200);
const MAX_RETRY_DELAY: Duration = Duration::from_secs(1);
/// After a long frame, what was sent meanwhile may not have been read yet, so it counts as only this long.
const MAX_FRAME_TIME: Duration = Duration::from_secs(1);

pub(super) type Connect = Box<dyn FnMut() -> Box<dyn Connection> + Send + Sync>;

pub(super) struct Link {
    connect: Connect,
    /// The same server over HTTPS, which is tried if the very first connection fails.
    pub over_https: Option<Connect>,
    /// Why that connection failed, once `over_https` has taken its place.
    pub http_failure: Option<String>,
    connection: Option<Box<dyn Connection>>,
    /// Since the latest message, or since the connection was made or lost.
    silence: Duration,
    /// The connections that have been lost since a message last came.
    pub failures: u32,
}

impl Link {
    pub fn new(connect: Connect) -> Self {
        Self {
            connect,
            over_https: None,
            http_failure: None,
            connection: None,
            silence: Duration::ZERO,
            failures: 0,
        }
    }

    pub fn send(&mut self, request: &Request) {
        if let Some(connection) = &mut self.connection {
            connection.send(encode(request));
        }
    }

    pub fn close(&mut self) {
        self.connection = None;
        self.silence = Duration::ZERO;
    }

    /// What has arrived. A connection is made if one is due, and begins with `hello`.
    pub fn receive(
        &mut self,
        hello: &Hello,
        awaits_game: bool,
        elapsed: Duration,
    ) -> Vec<Incoming> {
        self.silence += elapsed.min(MAX_FRAME_TIME);
        let Some(connection) = &mut self.connection else {
            if self.silence >= MAX_RETRY_DELAY.min(RETRY_STEP * self.failures.saturating_sub(1)) {
                self.connection = Some((self.connect)());
                self.silence = Duration::ZERO;
                self.send(&Request::Hello(hello.clone()));
            }
            return Vec::new();
        };
        let mut arrived = Vec::new();
        let cause = loop {
            match connection.receive() {
                Some(Incoming::Closed(cause)) => break cause,
                Some(message) => {
                    arrived.push(message);
                    self.silence = Duration::ZERO;
                    self.failures = 0;
                    self.over_https = None;
                }
                None if self.silence
                    > if awaits_game { MAX_WAIT_FOR_GAME } else { MAX_SILENCE } =>
                {
                    break "it does not answer".to_owned();
                }
                None => return arrived,
            }
        };
        self.close();
        self.failures += 1;
        if let Some(connect) = self.over_https.take() {
            self.connect = connect;
            self.http_failure = Some(cause.clone());
        }
        arrived.push(Incoming::Closed(cause));
        arrived
    }
}
