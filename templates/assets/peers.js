// For an identifier that is not held: names the peers whose scope may cover it, and asks them when the reader says so.

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const NOTICE = "Your browser will ask for the record there, and check its signatures under this mirror’s keys. Nothing has been sent yet.";
const element = (name, properties) => Object.assign(document.createElement(name), properties);
let known;
let offer;

/** As Share.java has it. */
export function shareHolds(share, id) {
  const [k, n] = share.split("/").map(Number);
  const value = [...id.slice(0, 4)].reduce((sum, digit) => sum * 32 + DIGITS.indexOf(digit), 0);
  return Math.floor((value * n) / 2 ** 20) === k - 1;
}

/** An arXiv id tells nothing of the share. A silent peer may be a parked domain, and is left out; one that is new is not. */
const mayCover = (peer, { pith }) => (peer.hinted || !peer.last_asked) && (!pith || !peer.scope || shareHolds(peer.scope.share, pith));
const pageAt = (peer, id) => `${peer.base_url}/pith/${id}/${peer.links === "files" ? "index.html" : ""}`;

/** Gives the verified records, and a sentence on each peer that had none. */
async function askAll(peers, identifier) {
  const [{ recordsAt, Refusal }, { trustedKeys }] = await Promise.all([import("./peer-record.js"), import("./verify.js")]);
  // A retired key vouches only for what this mirror itself held.
  const keys = (await trustedKeys()).filter(({ isRetired }) => !isRetired);
  const records = [];
  const misses = [];
  // Any peer's answer will do for one ID. Otherwise another may have a later version, or a second record.
  const isExact = identifier.pith ? identifier.pith.length === 26 : identifier.version > 0;
  await new Promise((enough) => {
    Promise.all(peers.map(async (peer) => {
      try {
        const held = await recordsAt(peer.base_url, identifier, keys);
        records.push(...held.map((record) => ({ ...record, peer })));
        if (!held.length) misses.push(`${peer.name} does not hold it.`);
        else if (isExact) enough();
      } catch (error) {
        misses.push(error instanceof Refusal ? `${peer.name} sent an answer that failed verification. ${error.message}` : `${peer.name} gave no answer that this browser could read.`);
      }
    })).then(enough);
  });
  const latest = Math.max(...records.map(({ version }) => version));
  const best = records.filter(({ id, version }, position) => (identifier.pith || version === latest) && records.findIndex((other) => other.id === id) === position);
  return { records: best, misses };
}

async function ask(peers, identifier, panel) {
  const [button, report] = [panel.querySelector("button"), panel.querySelector("[role=status]")];
  const say = (...lines) => report.replaceChildren(...lines.map((textContent) => element("p", { textContent })));
  if (!globalThis.crypto?.subtle) return say("Not asked. Browsers check signatures only on HTTPS pages, so follow a link above instead.");
  button.disabled = true;
  say("Asking…");
  try {
    const { records, misses } = await askAll(peers, identifier);
    const { readable } = await import("./typeset.js");
    say(...records.length > 1 ? ["Several records have this identifier, and the signatures of each hold. Choose one."] : records.length ? ["The signatures hold."] : ["No peer gave the record.", ...misses]);
    for (const { id, title, peer } of records) report.appendChild(element("p")).append(element("a", { href: pageAt(peer, id), textContent: readable(title) }), `, at ${peer.name}`);
    if (records.length === 1 && panel.isConnected) location.assign(pageAt(records[0].peer, records[0].id));
  } catch (error) {
    say(error.name === "NotSupportedError" ? "Not asked. This browser lacks Ed25519, so follow a link above instead." : "Not asked. This mirror’s keys or scripts could not be loaded.");
  }
  button.disabled = false;
}

/** `box` lists every peer. With no identifier, it stays so. */
export async function offerPeers(box, identifier) {
  offer?.remove();
  const panel = (offer = element("div", { id: "ask-peers" }));
  const links = [...box.querySelectorAll("[data-peer]")];
  for (const link of links) link.parentNode.hidden = false;
  if (!identifier) return;
  known ??= fetch(new URL("../network/peers.json", import.meta.url)).then((response) => response.json());
  const all = await known.then(({ peers }) => peers, () => (known = null));
  if (!all || panel !== offer) return;
  const peers = all.filter((peer) => mayCover(peer, identifier));
  const isAt = (link, peer) => ["/pith/", "/search/"].some((folder) => link.href.startsWith(new URL(peer.base_url + folder).href));
  for (const link of links) link.parentNode.hidden = !peers.some((peer) => isAt(link, peer));
  if (!peers.length) return;
  const button = element("button", { type: "button", textContent: peers.length === 1 ? "Ask that peer" : `Ask these ${peers.length} peers`, onclick: () => ask(peers, identifier, panel) });
  const report = element("div", { className: "note", role: "status" });
  report.append(element("p", { textContent: NOTICE }));
  panel.append(button, report);
  box.append(panel);
}
