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
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, UdpSocket};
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
        rlimit::increase_nofile_limit(2 * config.max_connections as u64 + 1024)?;
        let (stop, is_stopping) = watch::channel(false);
        let shared = Arc::new(Shared {
            admission: Admission::new(config.max_connections),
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

fn local_network_address() -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let usable =
        interfaces.iter().filter(|interface| interface.is_oper_up() && !interface.is_loopback());
    let addresses = usable.filter_map(|interface| match interface.ip() {
        IpAddr::V4(address) if !address.is_link_local() => Some(address),
        _ => None,
    });
    best_address(addresses, default_route_address()).map(IpAddr::V4)
}

/// This machine's address on its default route. Connecting a UDP socket only looks the route up, and sends nothing.
fn default_route_address() -> Option<IpAddr> {
    let reserved_for_examples = Ipv4Addr::new(192, 0, 2, 1);
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect((reserved_for_examples, 9)).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

/// The default route's address is the one that friends can reach. Failing that, home networks use 192.168, which
/// is preferred to the private ranges that containers use, unless it is VirtualBox's own.
fn best_address(
    addresses: impl Iterator<Item = Ipv4Addr>,
    routed: Option<IpAddr>,
) -> Option<Ipv4Addr> {
    addresses.min_by_key(|&address| match address.octets() {
        _ if routed == Some(address.into()) => 0,
        [192, 168, 56, _] => 4,
        [192, 168, ..] => 1,
        [10, ..] => 2,
        _ => 3,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_invite_names_the_address_on_the_default_route() {
        let all: [Ipv4Addr; 3] =
            [[192, 168, 56, 1], [192, 168, 122, 1], [10, 0, 0, 7]].map(Into::into);
        assert_eq!(best_address(all.into_iter(), Some(all[2].into())), Some(all[2]));
        assert_eq!(best_address(all.into_iter(), None), Some(all[1]));
    }
}
