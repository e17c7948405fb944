//! The settings of online play.

use crate::devices::input::PLAYERS;
use crate::{Error, Result};

/// The [`Online`] settings for a signalling server, such as `"wss://rooms.example.org"`.
///
/// It is a macro because it also takes a fingerprint of the calling package's source. Only builds
/// with the same source and the same assets can join each other.
///
/// ```
/// # use nibbit::Config;
/// let config = Config::new("Duel").players(2).online(nibbit::online!("ws://127.0.0.1:8000"));
/// ```
#[macro_export]
macro_rules! online {
    ($server:expr) => {
        $crate::Online::with_source($server, $crate::hash_source!())
    };
}

/// Where players find each other, for [`Config::online`](crate::Config::online).
/// [`online!`](crate::online!) makes one. The game contacts no server that is not named here.
#[derive(Clone, Debug)]
#[must_use]
#[cfg_attr(not(feature = "online"), allow(dead_code, reason = "only the lobby reads them all"))]
pub struct Online {
    pub(crate) server: String,
    pub(crate) source: u64,
    /// The addresses of the STUN and TURN servers.
    pub(crate) helpers: Vec<String>,
    /// The user name and password for TURN.
    pub(crate) login: Option<[String; 2]>,
    pub(crate) page: Option<String>,
    pub(crate) seats: Option<u32>,
    pub(crate) lobby_at_start: bool,
}

impl Online {
    /// What `online!` expands to.
    #[doc(hidden)]
    pub fn with_source(server: impl Into<String>, source: u64) -> Self {
        Self {
            server: server.into(),
            source,
            helpers: Vec::new(),
            login: None,
            page: None,
            seats: None,
            lobby_at_start: true,
        }
    }

    /// Adds a STUN server, such as `"stun:stun.example.org:3478"`. Players on different networks
    /// need one to learn each other's addresses.
    pub fn stun(mut self, address: impl Into<String>) -> Self {
        self.helpers.push(address.into());
        self
    }

    /// Names a TURN server, such as `"turn:turn.example.org:3478"`, which relays a match between
    /// networks that allow no direct connection. Further calls add addresses, and must give the
    /// same user and password, because a game has only one login.
    pub fn turn(
        mut self,
        address: impl Into<String>,
        user: impl Into<String>,
        password: impl Into<String>,
    ) -> Self {
        self.helpers.push(address.into());
        Self { login: Some([user.into(), password.into()]), ..self }
    }

    /// The address of the game's web export, from which the lobby makes a link to join. Without it,
    /// a browser uses the address of its own page, and a desktop shows only the code.
    pub fn page(self, address: impl Into<String>) -> Self {
        Self { page: Some(address.into()), ..self }
    }

    /// The most players in a match, from 2 to 4. By default it is the number in
    /// [`Config::players`](crate::Config::players), or 2 if that is 1.
    pub fn seats(self, seats: u32) -> Self {
        Self { seats: Some(seats), ..self }
    }

    /// Whether the game opens at the lobby, as it does by default. Turn it off if the game's own
    /// menu calls [`Context::open_lobby`](crate::Context::open_lobby).
    pub fn lobby_at_start(self, lobby_at_start: bool) -> Self {
        Self { lobby_at_start, ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let fault = |wanted: &str, given: &dyn std::fmt::Debug| {
            Err(Error::new(format_args!("online play needs {wanted}, not {given:?}")))
        };
        if !is_address(&self.server, &["ws://", "wss://"]) {
            return fault(
                r#"a server such as "ws://127.0.0.1:8000" or "wss://rooms.example.org""#,
                &self.server,
            );
        }
        let has_login = self.login.as_ref().is_some_and(|it| it.iter().all(|it| !it.is_empty()));
        for address in &self.helpers {
            let is_turn = is_address(address, &["turn:", "turns:"]);
            if !(is_address(address, &["stun:"]) || is_turn && has_login)
                || !has_host_and_port(address, is_turn)
            {
                let wanted = "\"stun:HOST:PORT\", or \"turn:HOST:PORT\" with a user and a password";
                return fault(wanted, address);
            }
        }
        match self.seats.filter(|seats| !(2..=PLAYERS as u32).contains(seats)) {
            Some(seats) => fault("2 to 4 seats", &seats),
            None => Ok(()),
        }
    }
}

fn is_address(text: &str, schemes: &[&str]) -> bool {
    let rest = schemes.iter().find_map(|scheme| text.strip_prefix(scheme));
    rest.is_some_and(|rest| !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_graphic()))
}

/// A browser throws an error at any other form.
fn has_host_and_port(address: &str, is_turn: bool) -> bool {
    let rest = address.split_once(':').map_or("", |(_, rest)| rest);
    let plain = ["?transport=udp", "?transport=tcp"].iter().find_map(|end| rest.strip_suffix(end));
    let rest = plain.filter(|_| is_turn).unwrap_or(rest);
    let (host, port) =
        rest.rsplit_once(':').filter(|_| !rest.ends_with(']')).unwrap_or((rest, "1"));
    let is_name = host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte));
    let is_ipv6 = host.starts_with('[') && host.ends_with(']');
    (is_name && !host.is_empty() || is_ipv6) && matches!(port.parse::<u16>(), Ok(1..))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistyped_address_is_refused_with_an_example() {
        let good = || Online::with_source("wss://rooms.example.org/nibbit", 0);
        let full =
            good().stun("stun:example.org").turn("turns:example.org?transport=tcp", "u", "p");
        assert_eq!(full.stun("stun:[2001:db8::1]:3478").seats(4).check(), Ok(()));
        for (online, words) in [
            (Online::with_source("https://example.org", 0), "wss://rooms.example.org"),
            (Online::with_source("127.0.0.1:8000", 0), "ws://127.0.0.1:8000"),
            (Online::with_source("ws://", 0), "a server such as"),
            (good().stun("example.org:3478"), "stun:HOST:PORT"),
            (good().stun("stun://example.org"), "stun:HOST:PORT"),
            (good().stun("stun:example.org:99999"), "stun:HOST:PORT"),
            (good().stun("stun:example.org?transport=udp"), "stun:HOST:PORT"),
            (good().stun("turn:example.org"), "a user and a password"),
            (good().seats(5), "2 to 4 seats, not 5"),
        ] {
            assert!(online.check().unwrap_err().to_string().contains(words), "{online:?}");
        }
    }
}
