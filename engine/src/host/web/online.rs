//! A page's part in online play. `page/online.js` has the other side.

use super::page_calls;
use crate::Online;
use crate::host::session::online::Network;
use crate::host::webrtc;

mod page {
    #[link(wasm_import_module = "nibbit-online")]
    unsafe extern "C" {
        /// Each of these three posts a text, which may be empty.
        pub safe fn post_server();
        pub safe fn post_address();
        pub safe fn post_invitation();
        pub safe fn has_webrtc() -> bool;
        pub fn copy(text: *const u8, len: usize);
        /// Counts the sockets. When the last is dropped, the page closes what they have left open.
        pub safe fn count_links(change: i32);
    }
}

/// Counts a socket for as long as it lives.
pub(in crate::host) struct Counted(());

impl Counted {
    pub fn new() -> Self {
        page::count_links(1);
        Self(())
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        page::count_links(-1);
    }
}

pub(super) fn network(online: &Online) -> Network {
    let posted = |post: extern "C" fn()| {
        post();
        Some(page_calls::posted()).filter(|text| !text.is_empty())
    };
    let (mut online, address) = (online.clone(), posted(page::post_address));
    // A page from `cargo nibbit web --serve` plays with its own copies.
    if let Some(server) = posted(page::post_server) {
        (online.server, online.page) = (server, None);
    }
    online.page = online.page.or(address);
    Network {
        online,
        connect: Box::new(webrtc::connect),
        obstacle: (!page::has_webrtc())
            .then_some("Online play needs WebRTC, which is off in this browser."),
        copy: Some(copy),
        invitation: posted(page::post_invitation),
    }
}

fn copy(text: &str) {
    // SAFETY: the page only reads the text, and it outlives the call.
    unsafe { page::copy(text.as_ptr(), text.len()) }
}
