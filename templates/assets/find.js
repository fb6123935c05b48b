// Shows what an identifier leads to, on the search page and on the 404 page.

import { parseIdentifier } from "./identifiers.js";
import { papersStarting, resolve, root } from "./lookup.js";

const element = (name, properties) => Object.assign(document.createElement(name), properties);
const pageOf = (id) => new URL(`pith/${id}/`, root);

export function say(text) {
  document.getElementById("outcome").textContent = text;
}

/** Values from the index go in as text, never as markup. */
export function appendPapers(papers) {
  return papers.map(({ id, title, authors, source, date }) => {
    const link = element("a", { href: pageOf(id), textContent: title || source });
    if (/\$|\\[([]/.test(title)) import("./math.js").then((math) => math.markAndRender(link));
    const item = element("li");
    item.append(link);
    if (authors) item.append(element("p", { textContent: authors }));
    item.append(element("p", { className: "meta", textContent: `${source} · ${date}` }));
    document.getElementById("results").append(item);
    return link;
  });
}

export function offerElsewhere(query, identifier) {
  const box = document.getElementById("elsewhere");
  for (const link of box.querySelectorAll("a")) {
    const base = (link.dataset.base ??= link.href.replace(/\/$/, ""));
    if (identifier?.pith?.length === 26) link.href = `${base}/pith/${identifier.pith}`;
    else if ("peer" in link.dataset && query) link.href = `${base}/search/?q=${encodeURIComponent(query)}`;
    else link.href = base;
  }
  box.hidden = false;
}

/** The page to go to where one record is meant; and a message and papers(), for showing instead. */
export async function lookUp(identifier) {
  const { ids, others } = await resolve(identifier);
  const message = ids.length > 1 ? "Several records share this short form. Choose one."
    : ids.length ? "One record has this identifier."
    : others.length ? `This mirror does not hold version ${identifier.version}, but has another.`
    : "This mirror does not hold that record.";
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
  const identifier = parseIdentifier(path);
  offerElsewhere(identifier ? path : "", identifier);
  if (!identifier) return;
  try {
    const { target, found, message, papers } = await lookUp(identifier);
    // Where the record's own page is the missing one, going there again would loop.
    const alreadyThere = target?.pathname === location.pathname.replace(/index\.html$/, "");
    if (target && !alreadyThere) return location.replace(target);
    say(alreadyThere ? "This mirror lists the record, but its page is missing." : message);
    if (found && !alreadyThere) document.querySelector("h1").textContent = "Which record?";
    if (!alreadyThere) appendPapers(await papers());
  } catch {
    say("There is no page at this address, and the index could not be loaded.");
  }
}
