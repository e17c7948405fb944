// Files for the player: captures and saves.

/** @type {(file: Blob, extension: string) => void} */
function download(file, extension) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = `${document.title}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  // Firefox opens a panel that takes the keys. The hint goes when the game has them again.
  const hint = () => (element("hint").hidden = !element("end").hidden);
  addEventListener("blur", hint, { signal: AbortSignal.timeout(10_000) });
}

/**
 * Makes a PNG of the screen. A canvas could, but gives noise in a browser that resists fingerprinting.
 * @param {Uint8Array} rgba
 */
async function encodePng(rgba) {
  // Each row starts with the number of its filter, which is 0 for none.
  const rows = new Uint8Array(240 * 1281);
  for (let y = 0; y < 240; y++) rows.set(rgba.subarray(y * 1280, (y + 1) * 1280), y * 1281 + 1);
  const packed = await new Response(new Blob([rows]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();

  /** @type {(number: number) => number[]} */
  const word = (number) => [24, 16, 8, 0].map((shift) => (number >>> shift) & 255);
  /** @type {(kind: string, data: Iterable<number>) => Uint8Array<ArrayBuffer>} */
  const chunk = (kind, data) => {
    const body = [...new TextEncoder().encode(kind), ...data];
    let crc = ~0;
    for (const byte of body) {
      crc ^= byte;
      for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return new Uint8Array([...word(body.length - 4), ...body, ...word(~crc)]);
  };
  const header = chunk("IHDR", [...word(320), ...word(240), 8, 6, 0, 0, 0]);
  const parts = [new Uint8Array([0x89]), "PNG\r\n\x1a\n", header, chunk("IDAT", new Uint8Array(packed)), chunk("IEND", [])];
  return new Blob(parts, { type: "image/png" });
}
