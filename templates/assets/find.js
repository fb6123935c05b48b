// Shows papers and what an identifier leads to, on the search page and on the 404 page.

import { parseIdentifier } from "./identifiers.js";
import { pageOf, papersStarting, resolve, root } from "./lookup.js";
import { findIdentifiers } from "./scan.js";

const HAS_TEX = /[$\\{~]|--|``|''/;
const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });
const element = (name, properties) => Object.assign(document.createElement(name), properties);
const textOf = ({ pith, arxiv, version }) => pith ?? (version ? `${arxiv}v${version}` : arxiv);

export function say(text) {
  document.getElementById("outcome").textContent = text;
}

function formula(source) {
  const span = element("span", { textContent: source });
  span.dataset.tex = source;
  return span;
}

async function typeset(line, mark) {
  const { readable, split } = await import("./typeset.js");
  line.replaceChildren(...split(readable(line.textContent)).map(({ text, isFormula }) =>
    (isFormula ? formula(text) : text)));
  mark(line);
  if (line.querySelector("[data-tex]")) await (await import("./math.js")).render(line);
}

/** Values from the index go in as text, never as markup. `mark` may dress a line of them. */
export function appendPapers(papers, mark = () => {}) {
  function line(name, textContent, properties) {
    const made = element(name, { textContent, ...properties });
    if (HAS_TEX.test(textContent)) typeset(made, mark);
    else mark(made);
    return made;
  }
  return papers.map(({ id, title, authors, source, date, categories, isNear, matchedTitle }) => {
    const link = line("a", title || source, { href: pageOf(id) });
    const day = Number.isNaN(Date.parse(date)) ? date : DAY.format(new Date(date));
    const meta = element("p", { className: "meta", textContent: [source, categories?.split(" ")[0], day].filter(Boolean).join(" · ") });
    if (isNear) meta.append(" ", element("b", { className: "tag", textContent: "near match" }));
    const item = element("li");
    item.append(link, authors && line("p", authors), meta);
    if (matchedTitle) item.appendChild(element("p", { className: "meta", textContent: "Earlier title: " })).append(line("span", matchedTitle));
    document.getElementById("results").append(item);
    return link;
  });
}

export function offerElsewhere(query, identifier) {
  const box = document.getElementById("elsewhere");
  const asked = identifier ? textOf(identifier) : query;
  box.querySelector("[data-arxiv]")?.parentNode.remove();
  for (const link of box.querySelectorAll("[data-registry], [data-peer]")) {
    const base = (link.dataset.base ??= link.href.replace(/\/(index\.html)?$/, ""));
    if (identifier?.pith?.length === 26) link.href = `${base}/pith/${asked}`;
    else if ("peer" in link.dataset) link.href = asked ? `${base}/search/?q=${encodeURIComponent(asked)}` : base;
    else if (identifier?.pith) link.href = `${base}/paper/${asked.slice(0, 8)}`;
    else link.href = identifier ? `${base}/api/pith-number/resolve?arxiv=${asked}` : base;
  }
  if (identifier?.arxiv) {
    const link = element("a", { href: `https://arxiv.org/abs/${asked}`, textContent: `arXiv:${asked}` });
    link.dataset.arxiv = "";
    box.querySelector("ul")?.appendChild(element("li")).append(link, ", the paper itself");
  }
  box.hidden = false;
  if (box.querySelector("[data-peer]")) import("./peers.js").then((peers) => peers.offerPeers(box, identifier));
}

/** The page to go to where one record is meant; and a message and papers(), for showing instead. */
export async function lookUp(identifier) {
  const { ids, others } = await resolve(identifier);
  const message = ids.length > 1 ? "Several records share this short form. Choose one."
    : ids.length ? "One record has this identifier."
    : others.length ? `This mirror does not hold version ${identifier.version}, but has another.`
    : `This mirror does not hold that record (${identifier.pith ? "pith" : "arXiv"}:${textOf(identifier)}).`;
  const papers = async () => (await Promise.all((ids.length ? ids : others).map(papersStarting))).flat();
  return { target: ids.length === 1 ? pageOf(ids[0]) : null, found: ids.length > 0, message, papers };
}

export async function resolvePath() {
  let path = location.pathname.slice(root.pathname.length);
  try {
    path = decodeURIComponent(path);
  } catch {
    // A stray % is left as it is.
  }
  const identifier = parseIdentifier(path) ?? findIdentifiers(path)[0];
  // "/policies" has the form of a short number.
  const mayBeWord = /^[a-z]{8,16}\/?$/.test(path);
  const tell = (heading, message) => {
    document.querySelector("h1").textContent = heading;
    say(message);
  };
  const noPage = () => tell("Page not found", "There is no page at this address.");
  offerElsewhere("", mayBeWord ? null : identifier);
  if (!identifier) return noPage();
  tell("Looking for the record", "Searching…");
  try {
    const { target, found, message, papers } = await lookUp(identifier);
    // Where the record's own page is the missing one, going there again would loop.
    const folderOf = ({ pathname }) => pathname.replace(/index\.html$/, "");
    if (target && folderOf(target) === folderOf(location)) return tell("Page not found", "This mirror lists the record, but its page is missing.");
    if (target) return location.replace(target);
    if (mayBeWord && !found) return noPage();
    appendPapers(await papers());
    tell(found ? "Which record?" : "Not on this mirror", message);
  } catch {
    tell("Page not found", "There is no page at this address, and the index could not be loaded. The mirror may still hold the record.");
  }
}
