//! Connections between players, over matchbox's WebRTC sockets.
//!
//! A socket's work is done by a future, on a thread of its own or on the page's event loop. That also
//! moves each message to a bounded inbox, so memory stays flat even while the game runs no frames.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures::channel::mpsc::UnboundedSender;
use futures::channel::oneshot;
use futures::{FutureExt, StreamExt, future, stream};
use matchbox_socket::{Packet, PeerId, RtcIceServerConfig, WebRtcSocket};

use super::session::online::rooms::{self, Refusal, Ticket};
use super::session::online::{Channel, Inbox, Link, Messages};
use crate::Online;

struct WebRtc {
    socket: WebRtcSocket,
    senders: [UnboundedSender<(PeerId, Packet)>; 2],
    ids: BTreeMap<u8, PeerId>,
    /// The future has the other reference, until it ends.
    inbox: Arc<Mutex<Inbox>>,
    /// Dropping it ends the future.
    _life: oneshot::Sender<()>,
    #[cfg(target_arch = "wasm32")]
    _counted: super::web::online::Counted,
}

pub(super) fn connect(address: String, online: &Online) -> Box<dyn Link> {
    // Left to itself, matchbox would use a third party's STUN servers.
    let (username, credential) = online.login.clone().map(|[user, word]| (user, word)).unzip();
    let helpers = RtcIceServerConfig { urls: online.helpers.clone(), username, credential };
    let builder = WebRtcSocket::builder(address).ice_server(helpers).reconnect_attempts(Some(1));
    let (mut socket, work) = builder.add_unreliable_channel().add_reliable_channel().build();

    let [(packets, packets_in), (notes, notes_in)] =
        [Channel::Packets, Channel::Notes].map(|channel| {
            let (sender, receiver) =
                socket.take_channel(channel as usize).expect("it was added").split();
            (sender, receiver.map(move |(id, message)| (channel, id, message)))
        });
    let (inbox, (life, death)) = (Arc::<Mutex<Inbox>>::default(), oneshot::channel());
    let shared = inbox.clone();
    let sorting = stream::select(packets_in, notes_in).for_each(move |(channel, id, message)| {
        number_of(id).into_iter().for_each(|from| lock(&shared).push(channel, from, &message));
        future::ready(())
    });
    let task = future::select(future::select(work, sorting), death).map(drop);
    #[cfg(target_arch = "wasm32")]
    wasm_bindgen_futures::spawn_local(task);
    #[cfg(not(target_arch = "wasm32"))]
    std::thread::spawn(|| futures::executor::block_on(task));
    Box::new(WebRtc {
        socket,
        senders: [packets, notes],
        ids: BTreeMap::new(),
        inbox,
        _life: life,
        #[cfg(target_arch = "wasm32")]
        _counted: super::web::online::Counted::new(),
    })
}

fn number_of(id: PeerId) -> Option<u8> {
    rooms::answer(id.0.as_u128()).ok().map(|ticket| ticket.number)
}

fn lock(inbox: &Mutex<Inbox>) -> MutexGuard<'_, Inbox> {
    inbox.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Link for WebRtc {
    fn answer(&mut self) -> Option<Result<Ticket, Refusal>> {
        self.socket.id().map(|id| rooms::answer(id.0.as_u128()))
    }

    fn is_broken(&self) -> bool {
        Arc::strong_count(&self.inbox) == 1
    }

    fn peers(&mut self) -> Vec<u8> {
        _ = self.socket.try_update_peers();
        let known = self.socket.connected_peers().filter_map(|id| Some((number_of(id)?, id)));
        let connected: BTreeMap<u8, PeerId> = known.collect();
        self.ids.extend(&connected);
        connected.into_keys().collect()
    }

    fn send(&mut self, channel: Channel, to: u8, message: &[u8]) {
        if !self.ids.contains_key(&to) {
            self.peers();
        }
        if let Some(&id) = self.ids.get(&to) {
            _ = self.senders[channel as usize].unbounded_send((id, message.to_vec().into()));
        }
    }

    fn receive(&mut self, channel: Channel) -> Messages {
        lock(&self.inbox).take(channel)
    }
}
