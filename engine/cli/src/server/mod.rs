//! The signalling server, which introduces the players of an online game to each other. It can also
//! serve the game's page.
//!
//! It speaks matchbox's protocol. matchbox's own server has no limits and cannot say why it refuses,
//! so `registry` keeps the rooms here. A match never passes through it.

mod registry;
#[path = "../../../src/host/session/online/rooms.rs"]
mod rooms;
#[cfg(test)]
mod tests;

use std::net::{IpAddr, SocketAddr, TcpListener};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use axum::Router;
use axum::body::Bytes;
use axum::extract::ws::{Message, WebSocket};
use axum::extract::{ConnectInfo, Path, State, WebSocketUpgrade};
use axum::http::{HeaderMap, header};
use axum::response::{Html, Response};
use axum::routing::get;
use matchbox_protocol::PeerRequest;
use tokio::sync::mpsc::{self, UnboundedReceiver};
use tokio::time::{self, timeout};

use crate::status;
use registry::{Event, Registry};
use rooms::{Refusal, Request, Ticket};

/// The longest message. A browser's offer has about 2 kB.
const MAX_MESSAGE: usize = 16 << 10;

/// The most that one player may send to the others in all, and the least that a message counts for.
const BUDGET: usize = 512 << 10;
const LEAST_COST: usize = 256;

/// A game speaks every 10 s, or once a minute from a tab that has long been hidden.
const SILENCE: Duration = Duration::from_secs(150);

#[derive(clap::Args)]
pub struct Options {
    /// The address to listen on. Only this computer can reach the default
    #[arg(long, value_name = "IP:PORT", default_value = "127.0.0.1:8000")]
    listen: SocketAddr,
    /// Take each player's address from the X-Forwarded-For header, which your proxy must set
    #[arg(long)]
    behind_proxy: bool,
}

struct Shared {
    registry: Mutex<Registry>,
    is_behind_proxy: bool,
}

impl Shared {
    fn registry(&self) -> MutexGuard<'_, Registry> {
        self.registry.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn run(options: &Options) -> Result<()> {
    let listener = TcpListener::bind(options.listen)
        .with_context(|| format!("cannot listen on {}", options.listen))?;
    status("Serving", format_args!("rooms at ws://{} (Ctrl+C stops)", listener.local_addr()?));
    serve(listener, None, options.behind_proxy)
}

/// Serves rooms, and a page if there is one, until the program is stopped.
pub fn serve(listener: TcpListener, page: Option<String>, is_behind_proxy: bool) -> Result<()> {
    let shared = Arc::new(Shared { registry: Mutex::default(), is_behind_proxy });
    let mut router = Router::new().route(&format!("{}{{request}}", Request::PATH), get(upgrade));
    if let Some(page) = page.map(Bytes::from) {
        let show = get(async move || ([(header::CACHE_CONTROL, "no-store")], Html(page)));
        router = router.route("/", show.clone()).route("/index.html", show);
    }
    let service = router.with_state(shared).into_make_service_with_connect_info::<SocketAddr>();
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        Ok(axum::serve(tokio::net::TcpListener::from_std(listener)?, service).await?)
    })
}

async fn upgrade(
    socket: WebSocketUpgrade,
    Path(request): Path<String>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    State(shared): State<Arc<Shared>>,
    headers: HeaderMap,
) -> Response {
    let address = forwarded_for(&headers).filter(|_| shared.is_behind_proxy).unwrap_or(peer.ip());
    let socket = socket.max_message_size(MAX_MESSAGE).max_frame_size(MAX_MESSAGE);
    socket.read_buffer_size(4096).on_upgrade(async move |mut socket| {
        let (sender, events) = mpsc::unbounded_channel();
        let admit = |request| shared.registry().admit(request, address, sender, Instant::now());
        let answer = Request::parse(&request).ok_or(Refusal::Unknown).and_then(admit);
        let id = answer.map_or_else(|refusal| refusal as u128, Ticket::id);
        let is_told = send(&mut socket, &Event::IdAssigned(registry::peer_id(id))).await;
        if let Ok(ticket) = answer {
            if is_told {
                relay(&mut socket, events, ticket, &shared).await;
            }
            shared.registry().leave(ticket, address);
        }
        _ = timeout(SILENCE, socket.send(Message::Close(None))).await;
    })
}

/// The address that the nearest proxy has added. Any before it are the client's own word.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
    list.rsplit(',').next()?.trim().parse().ok()
}

/// Passes signals between a player and their room, until they leave or break a limit.
async fn relay(
    socket: &mut WebSocket,
    mut events: UnboundedReceiver<Event>,
    ticket: Ticket,
    shared: &Shared,
) -> Option<()> {
    let (mut budget, mut deadline) = (BUDGET, time::Instant::now() + SILENCE);
    loop {
        let message = tokio::select! {
            message = time::timeout_at(deadline, socket.recv()) => message.ok()??.ok()?,
            event = events.recv() => {
                send(socket, &event?).await.then_some(())?;
                continue;
            }
        };
        deadline = time::Instant::now() + SILENCE;
        if let Message::Text(text) = message
            && let PeerRequest::Signal { receiver, data } = serde_json::from_str(&text).ok()?
        {
            budget = budget.checked_sub(text.len().max(LEAST_COST))?;
            shared.registry().signal(ticket, receiver, data);
        }
    }
}

async fn send(socket: &mut WebSocket, event: &Event) -> bool {
    let text = serde_json::to_string(event).expect("an event is plain data");
    matches!(timeout(SILENCE, socket.send(Message::text(text))).await, Ok(Ok(())))
}
