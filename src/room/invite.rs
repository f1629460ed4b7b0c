//! The link to a room: the address that a browser opens, which also tells the native game where to go.

use std::fmt;

use super::protocol::VERSION;
use crate::platform::secret;
use crate::source::quote;

/// Crockford's base 32, which has no two characters that look alike.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const CODE_LENGTH: usize = 16;

/// Eighty random bits. Whoever opens a room picks its code, so a proxy can route by it from the start.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RoomCode(String);

impl RoomCode {
    pub fn random() -> Self {
        let bits = secret();
        let letter = |place: usize| char::from(ALPHABET[(bits >> (5 * place)) as usize % 32]);
        Self((0..CODE_LENGTH).map(letter).collect())
    }

    pub fn parse(text: &str) -> Option<Self> {
        let code = text.to_ascii_lowercase();
        let is_whole =
            code.len() == CODE_LENGTH && code.bytes().all(|byte| ALPHABET.contains(&byte));
        is_whole.then_some(Self(code))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// An `http` or `https` address that ends in a slash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerAddress(String);

impl ServerAddress {
    /// Takes an address as people type or copy it, such as `example.org:8080` or a page's whole address.
    pub fn parse(text: &str) -> Result<Self, String> {
        let error = || {
            format!("{} is not a server's address, such as https://example.org", quote(text.trim()))
        };
        let address = text.trim().split(['#', '?']).next().unwrap_or_default();
        let (scheme, rest) = address.split_once("://").unwrap_or(("http", address));
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "http" | "ws" => "http",
            "https" | "wss" => "https",
            _ => return Err(error()),
        };
        let rest = rest.strip_suffix("/index.html").unwrap_or(rest).trim_end_matches('/');
        let is_plain =
            |letter: char| letter.is_ascii_alphanumeric() || "-._~:/[]%+@".contains(letter);
        if rest.is_empty() || rest.starts_with(['/', ':']) || !rest.chars().all(is_plain) {
            return Err(error());
        }
        Ok(Self(format!("{scheme}://{rest}/")))
    }

    /// Whether a typed address leaves it open if its server speaks HTTP or HTTPS.
    pub fn is_bare(text: &str) -> bool {
        !text.contains("://")
    }

    fn over_https(self) -> Self {
        Self(self.0.replacen("http://", "https://", 1))
    }

    /// Whether a browser forbids `page` to reach this server: an HTTPS page may use HTTP only on its own machine.
    pub fn is_forbidden_to(&self, page: &Self) -> bool {
        let Some(rest) = self.0.strip_prefix("http://") else { return false };
        let is_local = ["localhost", "127.0.0.1", "[::1]"]
            .into_iter()
            .any(|host| rest.strip_prefix(host).is_some_and(|after| after.starts_with([':', '/'])));
        page.0.starts_with("https://") && !is_local
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The code is in the link's fragment, so it reaches no web server's log when the page is fetched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    pub server: ServerAddress,
    /// Where the game's page is, if that is not on the server.
    pub page: Option<ServerAddress>,
    pub code: RoomCode,
}

impl Invite {
    /// An invite to a room that has yet to be opened.
    pub fn new(server: ServerAddress) -> Self {
        Self { server, page: None, code: RoomCode::random() }
    }

    /// The same room, for someone who plays on `page`.
    pub fn on_page(self, page: ServerAddress) -> Self {
        Self { page: Some(page).filter(|page| *page != self.server), ..self }
    }

    pub fn over_https(self) -> Self {
        let server = self.server.over_https();
        Self { page: self.page.filter(|page| *page != server), server, code: self.code }
    }

    /// Whether `text` is meant to be an invite, even if it is damaged.
    pub fn is_meant(text: &str) -> bool {
        text.contains("#room=")
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        // A link that is copied from a message often brings words, brackets or punctuation along.
        let word = text.split_whitespace().find(|word| Self::is_meant(word));
        let link = word.unwrap_or(text).trim_matches(|letter: char| {
            letter.is_whitespace() || "<>()[]\"'“”.,;!?".contains(letter)
        });
        let Some((page, fragment)) = link.split_once("#room=") else {
            return Err(format!("{} is not a link to a room, which has #room= in it", quote(link)));
        };
        let page = ServerAddress::parse(page)?;
        let (code, server) = match fragment.split_once("&server=") {
            Some((code, server)) => (code, Some(ServerAddress::parse(server)?)),
            None => (fragment, None),
        };
        let code =
            RoomCode::parse(code).ok_or("the link is damaged or cut short; ask for it again")?;
        Ok(match server {
            Some(server) => Self { server, page: Some(page), code },
            None => Self { server: page, page: None, code },
        })
    }

    /// The end of the link, from its `#`.
    pub fn fragment(&self) -> String {
        match self.page {
            Some(_) => format!("#room={}&server={}", self.code.0, self.server),
            None => format!("#room={}", self.code.0),
        }
    }

    pub fn socket_url(&self) -> String {
        format!(
            "{}rooms/{}?version={VERSION}",
            self.server.0.replacen("http", "ws", 1),
            self.code.0
        )
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.page.as_ref().unwrap_or(&self.server), self.fragment())
    }
}
