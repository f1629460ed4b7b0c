//! Counting connections, in all and from each address.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};

/// From one public address. A private one may be a proxy, with everyone behind it.
const MAX_FROM_ONE_ADDRESS: usize = 64;
/// How many connections past a limit are taken, only to be told why they are refused.
const MAX_BEING_REFUSED: usize = 16;

#[derive(Default)]
struct Counts {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

pub(super) struct Admission {
    most: usize,
    counts: Arc<Mutex<Counts>>,
}

/// A connection counts for as long as its ticket lives.
pub(super) struct Ticket {
    /// Why the connection must be turned away, if it must.
    pub refusal: Option<String>,
    address: IpAddr,
    counts: Arc<Mutex<Counts>>,
}

impl Admission {
    pub fn new(most: usize) -> Self {
        Self { most, counts: Arc::default() }
    }

    pub fn count(&self) -> usize {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner).total
    }

    /// `None` if the connection is to be closed without a word.
    pub fn admit(&self, address: IpAddr) -> Option<Ticket> {
        let (address, max_from_there) = match address.to_canonical() {
            IpAddr::V4(v4) if v4.is_loopback() || v4.is_private() => (v4.into(), self.most),
            IpAddr::V6(v6) if v6.is_loopback() || v6.is_unique_local() => (v6.into(), self.most),
            IpAddr::V4(v4) => (v4.into(), MAX_FROM_ONE_ADDRESS),
            // One subscriber has all the addresses that share their first half.
            IpAddr::V6(v6) => (IpAddr::V6((v6.to_bits() >> 64 << 64).into()), MAX_FROM_ONE_ADDRESS),
        };
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        let from_there = counts.by_address.get(&address).copied().unwrap_or(0);
        if counts.total >= self.most + MAX_BEING_REFUSED
            || from_there >= max_from_there + MAX_BEING_REFUSED
        {
            return None;
        }
        let refusal = if counts.total >= self.most {
            Some(format!(
                "This server is full: it takes {} connections. Try again later.",
                self.most
            ))
        } else if from_there >= max_from_there {
            Some(format!("This server takes {max_from_there} connections from one address."))
        } else {
            None
        };
        counts.total += 1;
        counts.by_address.insert(address, from_there + 1);
        Some(Ticket { refusal, address, counts: self.counts.clone() })
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        counts.total -= 1;
        if let Some(others) = counts.by_address.remove(&self.address).filter(|&count| count > 1) {
            counts.by_address.insert(self.address, others - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_address_has_a_limit_of_its_own_and_a_proxy_has_none() {
        let admission = Admission::new(1000);
        let admit = |address: &str| admission.admit(address.parse().unwrap());
        let is_welcome = |ticket: &&Ticket| ticket.refusal.is_none();
        let mut stranger =
            Vec::from_iter((0..200).filter_map(|last| admit(&format!("2001:db8::{last}"))));
        let proxy = Vec::from_iter((0..200).filter_map(|_| admit("10.0.0.1")));
        assert_eq!((stranger.len(), stranger.iter().filter(is_welcome).count()), (80, 64));
        assert_eq!(proxy.iter().filter(is_welcome).count(), 200);
        stranger.truncate(63);
        assert_eq!(admit("2001:db8::1").unwrap().refusal, None);
        assert_eq!(admission.count(), 263);
    }
}
