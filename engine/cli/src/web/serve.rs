//! Serves one page, and no other file, on the loopback address.

use std::net::Ipv4Addr;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

use crate::status;

/// A browser keeps saves by port, so the same one is tried first each time.
const PORTS: std::ops::Range<u16> = 8000..8020;

pub fn run(html: &str, port: Option<u16>) -> Result<()> {
    let listen = |port| Server::http((Ipv4Addr::LOCALHOST, port));
    let server = match port {
        Some(port) => listen(port),
        None => PORTS.into_iter().find_map(|port| listen(port).ok()).map_or_else(|| listen(0), Ok),
    };
    let server = server.map_err(|cause| anyhow!("cannot listen on that port: {cause}"))?;
    status("Serving", format_args!("http://{}/ (Ctrl+C stops)", server.server_addr()));

    let header = |line: &str| line.parse::<Header>().expect("it is a header");
    for request in server.incoming_requests() {
        let response = match request.url().split('?').next() {
            Some("/" | "/index.html") => Response::from_data(html)
                .with_header(header("Content-Type: text/html; charset=utf-8"))
                .with_header(header("Cache-Control: no-store")),
            _ => Response::from_string("Not found").with_status_code(404),
        };
        // A browser may leave before it has the answer.
        _ = request.respond(response);
    }
    Ok(())
}
