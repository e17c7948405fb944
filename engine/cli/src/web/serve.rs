//! Serves one page and the rooms for its online matches, and no file, on the loopback address.

use std::net::{Ipv4Addr, TcpListener};

use anyhow::{Context, Result};

use crate::{server, status};

/// A browser keeps saves by port, so the same one is tried first each time.
const PORTS: std::ops::Range<u16> = 8000..8020;

pub fn run(html: &str, port: Option<u16>) -> Result<()> {
    let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match port {
        Some(port) => listen(port),
        None => PORTS.into_iter().find_map(|port| listen(port).ok()).map_or_else(|| listen(0), Ok),
    };
    let listener = listener.context("cannot listen on that port")?;
    status("Serving", format_args!("http://{}/ (Ctrl+C stops)", listener.local_addr()?));
    // This mark has the page use these rooms, and not those of the server that the game names.
    server::serve(listener, Some(html.replacen("<body ", "<body data-has-rooms ", 1)), false)
}
