// The functions of online.rs. A page has this only if its game can be played online.

/** The connections that matchbox has made, which it never closes. @type {Set<RTCPeerConnection>} */
const connections = new Set();

/** matchbox panics if the browser rejects what another player has sent. Here only that connection fails. */
function guardConnections() {
  const Base = globalThis.RTCPeerConnection;
  if (!Base) return;
  /** @type {(name: string, instead: () => unknown) => void} */
  const guard = (name, instead) => {
    const call = Reflect.get(Base.prototype, name);
    Reflect.set(Base.prototype, name, /** @this {RTCPeerConnection} @param {unknown[]} args */ function (...args) {
      connections.add(this);
      return call.apply(this, args).catch(instead);
    });
  };
  for (const name of ["createOffer", "createAnswer", "setLocalDescription", "setRemoteDescription"]) guard(name, () => new Promise(() => {}));
  guard("addIceCandidate", () => {});
}

/** A hidden tab gets no frames and few timers, but a worker's timers run on. @param {Game} game */
function keepPlayingWhileHidden(game) {
  const source = new Blob(["setInterval(() => postMessage(0), 8)"], { type: "text/javascript" });
  const address = URL.createObjectURL(source);
  const worker = new Worker(address);
  worker.onmessage = () => document.hidden && game.frame(performance.now());
  return () => {
    worker.terminate();
    URL.revokeObjectURL(address);
  };
}

/** A frame on another site may not have the clipboard, but it can still copy a selection. @param {string} text */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    document.addEventListener("copy", (event) => (event.clipboardData?.setData("text/plain", text), event.preventDefault()), { once: true });
    document.execCommand("copy");
  }
}

EXTENSIONS.push(async (game) => {
  guardConnections();
  // A link that is opened in a tab which already has the game only changes the address.
  addEventListener("hashchange", () => location.hash.startsWith("#join=") && location.reload());
  let links = 0;
  let stopWorker = () => {};
  /** @type {(change: number) => void} */
  const count_links = (change) => {
    if (links === 0) stopWorker = keepPlayingWhileHidden(game);
    links += change;
    if (links > 0) return;
    stopWorker();
    for (const connection of connections) connection.close();
    connections.clear();
  };
  const post_invitation = () => {
    game.post(new URLSearchParams(location.hash.slice(1)).get("join") ?? "");
    // A code works once, so a reload should not try it again.
    if (game.posted.length) history.replaceState(null, "", location.href.split("#")[0]);
  };
  return {
    "nibbit-online": {
      post_server: () => game.post("hasRooms" in document.body.dataset ? `ws://${location.host}` : ""),
      post_address: () => game.post(location.protocol.startsWith("http") ? location.href.split("#")[0] : ""),
      post_invitation,
      has_webrtc: () => "RTCPeerConnection" in globalThis,
      copy: (/** @type {number} */ at, /** @type {number} */ length) => void copyText(game.text(at, length)),
      count_links,
    },
  };
});
