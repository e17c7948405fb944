//! A desktop's part in online play, with `NIBBIT_SERVER` and `NIBBIT_ROOM`.

use std::env;

use crate::host::session::online::Network;
use crate::host::webrtc;
use crate::{Online, Result};

pub(super) fn from_env(online: &Online) -> Result<Network> {
    let read =
        |name| env::var(name).ok().map(|it| it.trim().to_owned()).filter(|it| !it.is_empty());
    let mut online = online.clone();
    if let Some(server) = read("NIBBIT_SERVER") {
        // The game's page would look for the room on the game's own server.
        (online.server, online.page) = (server, None);
        online.check()?;
    }
    Ok(Network {
        online,
        connect: Box::new(webrtc::connect),
        obstacle: None,
        copy: None,
        invitation: read("NIBBIT_ROOM"),
    })
}
