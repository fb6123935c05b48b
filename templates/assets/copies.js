// Adds to a record's page when each peer was last seen. The page itself would otherwise change every night.

const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

fetch(new URL("../network/peers.json", import.meta.url)).then((response) => response.json()).then(({ peers }) => {
  for (const copy of document.querySelectorAll("[data-copy]")) {
    const address = copy.querySelector("a").href;
    const peer = peers.find(({ base_url: base }) => address.startsWith(new URL(`${base}/pith/`).href));
    if (peer?.hinted) copy.querySelector("time").after(", last on ", Object.assign(document.createElement("time"), { dateTime: peer.last_seen, textContent: DAY.format(new Date(peer.last_seen)) }));
  }
}).catch(() => {
  // The page is complete without it.
});
