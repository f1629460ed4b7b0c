//! A WebSocket on a thread of its own.

use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::thread;
use std::time::Duration;

use bevy::platform::cell::SyncCell;
use futures_util::{SinkExt, StreamExt};
use rustls::CertificateError;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::timeout;
use tokio_tungstenite::connect_async_with_config;
use tokio_tungstenite::tungstenite::{Error, Message};

use super::{Connection, Incoming, MAX_UNREAD};

/// How long connecting, or sending one message, may take.
const PATIENCE: Duration = Duration::from_secs(20);
/// How long dropping a socket waits for its last messages to leave, since the program may be ending.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(100);

const MAKE_A_CERTIFICATE: &str = "To make one that works, with the server's name in place of NAME: \
    openssl req -x509 -newkey rsa:2048 -nodes -days 365 -keyout key.pem -out cert.pem -subj /CN=NAME \
    -addext subjectAltName=DNS:NAME -addext basicConstraints=critical,CA:FALSE";

pub struct Socket {
    outgoing: Option<UnboundedSender<Vec<u8>>>,
    incoming: SyncCell<Receiver<Incoming>>,
    /// Disconnects when the thread ends.
    thread_ended: SyncCell<Receiver<()>>,
}

impl Socket {
    pub fn open(url: &str) -> Self {
        let (outgoing, to_send) = unbounded_channel();
        let (received, incoming) = mpsc::sync_channel(MAX_UNREAD);
        let (running, thread_ended) = mpsc::channel();
        let url = url.to_owned();
        thread::spawn(move || {
            let _running: mpsc::Sender<()> = running;
            let mut received = Some(received);
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            let result = runtime
                .map_err(Error::Io)
                .and_then(|runtime| runtime.block_on(relay(&url, to_send, &mut received)));
            if let (Err(error), Some(received)) = (result, received) {
                received.try_send(Incoming::Closed(describe(&error))).ok();
            }
        });
        Self {
            outgoing: Some(outgoing),
            incoming: SyncCell::new(incoming),
            thread_ended: SyncCell::new(thread_ended),
        }
    }
}

impl Connection for Socket {
    fn send(&mut self, message: Vec<u8>) {
        if let Some(outgoing) = &self.outgoing {
            outgoing.send(message).ok();
        }
    }

    fn receive(&mut self) -> Option<Incoming> {
        match self.incoming.get().try_recv() {
            Ok(message) => Some(message),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => {
                Some(Incoming::Closed("it closed the connection".to_owned()))
            }
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.outgoing = None;
        self.thread_ended.get().recv_timeout(CLOSE_TIMEOUT).ok();
    }
}

/// Passes messages both ways until either end closes. `received` is dropped if it overflows.
async fn relay(
    url: &str,
    mut to_send: UnboundedReceiver<Vec<u8>>,
    received: &mut Option<SyncSender<Incoming>>,
) -> Result<(), Error> {
    let timed_out = |_| Error::Io(std::io::ErrorKind::TimedOut.into());
    let connecting = connect_async_with_config(url, None, true);
    let (mut socket, _) = timeout(PATIENCE, connecting).await.map_err(timed_out)??;
    loop {
        tokio::select! {
            biased;
            message = socket.next() => {
                let incoming = match message.transpose()? {
                    Some(Message::Binary(bytes)) => Incoming::Binary(bytes.into()),
                    Some(Message::Text(text)) => Incoming::Text(text.to_string()),
                    Some(_) => continue,
                    None => return Ok(()),
                };
                if received.as_ref().is_some_and(|queue| queue.try_send(incoming).is_err()) {
                    *received = None;
                }
            }
            message = to_send.recv() => {
                let Some(bytes) = message else { break };
                timeout(PATIENCE, socket.send(Message::binary(bytes))).await.map_err(timed_out)??;
            }
        }
    }
    // Closing with messages unread would reset the connection, and the server would lose the last ones sent.
    socket.close(None).await?;
    timeout(PATIENCE, socket.count()).await.map_err(timed_out)?;
    Ok(())
}

fn describe(error: &Error) -> String {
    match error {
        Error::Io(error) => match error.get_ref().and_then(|cause| cause.downcast_ref()) {
            Some(rustls::Error::InvalidMessage(_)) => {
                "it does not speak HTTPS, so try http://".to_owned()
            }
            Some(rustls::Error::InvalidCertificate(fault)) => describe_certificate(fault),
            _ => error.to_string(),
        },
        Error::Http(response) => format!("it answered {}", response.status()),
        other => other.to_string(),
    }
}

fn describe_certificate(fault: &CertificateError) -> String {
    match fault {
        // This is what `openssl req -x509` makes unless it is told otherwise. `rustls` has no name of its own for it.
        CertificateError::Other(cause) if format!("{cause:?}").contains("CaUsedAsEndEntity") => {
            format!(
                "its certificate is marked as an authority's, which a server may not use as its own. {MAKE_A_CERTIFICATE}"
            )
        }
        CertificateError::UnknownIssuer => {
            "its certificate is not trusted here. If it is your own, set SSL_CERT_FILE to its file"
                .to_owned()
        }
        CertificateError::NotValidForName | CertificateError::NotValidForNameContext { .. } => {
            format!("its certificate does not have this server's name. {MAKE_A_CERTIFICATE}")
        }
        other => format!("its certificate is not valid: {other}"),
    }
}

/// A number that nobody can guess.
pub fn secret() -> u128 {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    u128::from_le_bytes(bytes)
}
