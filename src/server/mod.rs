//! The server: the site and the rooms on one port. It stores nothing. `docs/server.md` describes it for users.
//!
//! Connections are tasks on a small async runtime. Each room has a thread of its own, so a room that is
//! slow, stuck or broken holds up no other.

mod admission;
mod crowding;
mod directory;
mod listening;
mod relay;
mod room_handle;
mod room_thread;
mod shared;
mod site;

use std::io;
use std::net::{IpAddr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use tokio::sync::watch;

use admission::Admission;
use directory::Directory;
pub use shared::Config;
use shared::Shared;
pub use site::find_site;

use crate::room::ServerAddress;

/// A running server. Dropping it says goodbye to every player, and waits for it to stop.
pub struct Server {
    address: SocketAddr,
    stop: watch::Sender<bool>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    pub fn start(listener: TcpListener, config: Config) -> io::Result<Self> {
        let address = listener.local_addr()?;
        listener.set_nonblocking(true)?;
        // The usual limit on open files is below the limit on connections.
        rlimit::increase_nofile_limit(2 * config.most_connections as u64 + 1024)?;
        let (stop, is_stopping) = watch::channel(false);
        let shared = Arc::new(Shared {
            admission: Admission::new(config.most_connections),
            directory: Directory::default(),
            cores: thread::available_parallelism().map_or(1, usize::from),
            config,
            is_stopping,
        });
        let when_idle = shared.clone();
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .on_thread_park(move || crowding::let_messages_gather(&when_idle))
            .build()?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let serve = move || runtime.block_on(listening::serve(listener, shared));
        let thread = thread::Builder::new().name("server".to_owned()).spawn(serve)?;
        Ok(Self { address, stop, thread: Some(thread) })
    }

    pub const fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where others find the server. If it listens on every interface, that is the local network's.
    pub fn public_address(&self) -> ServerAddress {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(local_network_address().unwrap_or(std::net::Ipv4Addr::LOCALHOST.into()));
        }
        ServerAddress::parse(&address.to_string()).expect("a socket's address is plain")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop.send_replace(true);
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

/// Home networks use 192.168, which is preferred to the private ranges that containers and tunnels use.
fn local_network_address() -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let usable =
        interfaces.iter().filter(|interface| interface.is_oper_up() && !interface.is_loopback());
    let addresses = usable.filter_map(|interface| match interface.ip() {
        IpAddr::V4(address) if !address.is_link_local() => Some(address),
        _ => None,
    });
    let best = addresses.min_by_key(|address| match address.octets() {
        [192, 168, ..] => 0,
        [10, ..] => 1,
        _ => 2,
    });
    best.map(IpAddr::V4)
}
