// The JavaScript that wasm-bindgen has written for the game's crates. A page has this only if they use it.

EXTENSIONS.push(async (game) => {
  /** Each module's name and source. @type {[string, string][]} */
  const modules = JSON.parse(element("bindings").textContent ?? "");
  /** @type {Map<string, string>} */
  const addresses = new Map();
  /** @type {WebAssembly.Imports} */
  const imports = {};
  for (const [name, source] of modules) {
    const linked = source.replace(/(?<=from )(["'])(\.\/.*?)\1/g, (all, _, from) => JSON.stringify(addresses.get(from)) ?? all);
    const address = URL.createObjectURL(new Blob([linked], { type: "text/javascript" }));
    addresses.set(name, address);
    imports[name] = await import(address);
  }
  game.bind = /** @type {Game["bind"]} */ (imports["./game_bg.js"].__wbg_set_wasm);
  return imports;
});
