//! What a game asks of the signalling server, and what the server answers.
//!
//! The two speak matchbox's protocol. A [`Request`] is the last part of the socket's address, and the
//! answer is the id that the server assigns: a [`Ticket`], or a [`Refusal`]. A browser cannot read an
//! HTTP error from a socket, so that is the only way to tell it why. `cargo nibbit` shares this file.

#![allow(dead_code, reason = "the game and the server each use their own half")]

use std::fmt;

/// There are no vowels, so a code spells no word, and there are no digits to mistake for letters.
pub const LETTERS: &str = "BCDFGHJKLMNPQRSTVWXZ";
pub const CODE_LENGTH: usize = 8;
const CODES: u64 = (LETTERS.len() as u64).pow(CODE_LENGTH as u32);

/// The number of the player who opened a room. Guests count up from it as they arrive.
pub const HOST: u8 = 0;

/// The name of a room: one of 25.6 billion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Code(u64);

impl Code {
    pub fn from_random(bits: u64) -> Self {
        Self(bits % CODES)
    }

    /// Reads a code in any letter case, with or without its hyphen.
    pub fn parse(text: &str) -> Option<Self> {
        let letters = text.chars().filter(|&it| it != '-' && !it.is_ascii_whitespace());
        let digits = letters.map(|letter| LETTERS.find(letter.to_ascii_uppercase()));
        let digits: Vec<usize> = digits.collect::<Option<_>>()?;
        let add = |number: u64, &digit: &usize| number * LETTERS.len() as u64 + digit as u64;
        (digits.len() == CODE_LENGTH).then(|| Self(digits.iter().fold(0, add)))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let base = LETTERS.len() as u64;
        (0..CODE_LENGTH).rev().try_for_each(|place| {
            let digit = (self.0 / base.pow(place as u32) % base) as usize;
            let hyphen = if place == CODE_LENGTH / 2 { "-" } else { "" };
            write!(f, "{}{hyphen}", &LETTERS[digit..=digit])
        })
    }
}

/// `build` is the fingerprint of the game, which all the players in a room must share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Host {
        build: u64,
        seats: u8,
    },
    Join {
        build: u64,
        code: Code,
    },
    /// The host's match has begun, so the room takes no more players.
    Close(Ticket),
}

impl Request {
    /// What comes between the server's address and a request.
    pub const PATH: &str = "/rooms/";

    pub fn parse(text: &str) -> Option<Self> {
        match text.split('.').collect::<Vec<_>>()[..] {
            ["host", build, seats] => {
                Some(Self::Host { build: build.parse().ok()?, seats: seats.parse().ok()? })
            }
            ["join", build, code] => {
                Some(Self::Join { build: build.parse().ok()?, code: Code::parse(code)? })
            }
            ["close", id] => answer(id.parse().ok()?).ok().map(Self::Close),
            _ => None,
        }
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Host { build, seats } => write!(f, "host.{build}.{seats}"),
            Self::Join { build, code } => write!(f, "join.{build}.{code}"),
            Self::Close(ticket) => write!(f, "close.{}", ticket.id()),
        }
    }
}

/// A player's place in a room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ticket {
    pub code: Code,
    pub number: u8,
    /// Random bits that only the room's players see.
    pub secret: u64,
}

impl Ticket {
    pub fn id(self) -> u128 {
        u128::from(self.secret) << 64
            | u128::from(1 << 63 | self.code.0 << 8 | u64::from(self.number))
    }
}

/// Why a request gets no ticket. Its number is the id.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    /// The request is not one that this server knows, or the answer is not one that this game knows.
    Unknown = 1,
    NoSuchRoom,
    Full,
    OtherBuild,
    TooManyTries,
    Busy,
}

/// Reads the id that the server has assigned.
pub fn answer(id: u128) -> Result<Ticket, Refusal> {
    use Refusal::*;
    let ticket = Ticket {
        code: Code::from_random((id as u64 & u64::MAX >> 1) >> 8),
        number: id as u8,
        secret: (id >> 64) as u64,
    };
    let refusals = [NoSuchRoom, Full, OtherBuild, TooManyTries, Busy];
    match refusals.into_iter().find(|&refusal| refusal as u128 == id) {
        None if ticket.id() == id => Ok(ticket),
        refusal => Err(refusal.unwrap_or(Unknown)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_requests_and_answers_read_back() {
        let code = Code::parse(" bcdf-ZXWV\n").unwrap();
        assert_eq!(code.to_string(), "BCDF-ZXWV");
        assert_eq!(Code::from_random(CODES - 1).to_string(), "ZZZZ-ZZZZ");
        for wrong in ["", "BCDF-ZXW", "BCDF-ZXWVB", "ACDF-ZXWV", &"Z".repeat(99)] {
            assert_eq!(Code::parse(wrong), None, "{wrong}");
        }
        let ticket = Ticket { code, number: 3, secret: u64::MAX - 1 };
        let build = u64::MAX;
        for request in [
            Request::Host { build, seats: 4 },
            Request::Join { build, code },
            Request::Close(ticket),
        ] {
            assert_eq!(Request::parse(&request.to_string()), Some(request));
        }
        assert_eq!(answer(Refusal::Full as u128), Err(Refusal::Full));
        assert_eq!([0, 99, u128::MAX].map(answer), [Err(Refusal::Unknown); 3]);
    }
}
