// The search page: one box for identifiers and words, with the query kept in the URL.

import { appendPapers, lookUp, offerElsewhere, say } from "./find.js";
import { parseIdentifier } from "./identifiers.js";

const PAGE = 10;
const box = document.getElementById("q");
const results = document.getElementById("results");
const more = document.getElementById("more");
let latest = 0;

function describe(search, shown) {
  const complete = !search.hasMore();
  const hint = search.needsMoreLetters && (search.count !== null || !complete) ? " Type more of the last word to find more." : "";
  if (complete) return (shown ? `${shown} ${shown === 1 ? "paper" : "papers"}.` : "No paper here has all of these words.") + hint;
  return (search.count === null ? `${shown} so far.` : `About ${search.count.toLocaleString("en")} papers, best first.`) + hint;
}

async function byWords(query, isCurrent) {
  const { searchWords } = await import("./words.js");
  const search = await searchWords(query.includes("\\") ? (await import("./tex.js")).toUnicode(query) : query);
  const papers = await search.next(PAGE);
  if (!isCurrent()) return;
  show(papers, describe(search, papers.length), search.hasMore());
  if (!papers.length && !search.hasMore()) offerElsewhere(query, null);
  more.onclick = () => guarded(async () => {
    more.disabled = true;
    const next = await search.next(PAGE).finally(() => (more.disabled = false));
    if (!isCurrent()) return;
    appendPapers(next)[0]?.focus();
    say(describe(search, results.children.length));
    more.hidden = !search.hasMore();
  });
}

function show(papers, message, hasMore = false) {
  results.replaceChildren();
  appendPapers(papers);
  say(message);
  more.hidden = !hasMore;
  document.getElementById("elsewhere").hidden = true;
}

/** `go` is how to leave for the one record that an identifier names. While typing, there is none. */
async function run(go) {
  const turn = ++latest;
  const isCurrent = () => turn === latest;
  const query = box.value.trim();
  if (!query) return show([], "");
  const identifier = parseIdentifier(query);
  if (identifier) {
    const { target, found, message, papers } = await lookUp(identifier);
    if (target && go && isCurrent()) return go(target);
    // "learning" has the form of a short number, so a plain word that names no record is searched for.
    if (found || !/^[a-z0-9]{8,16}$/i.test(query)) {
      const held = await papers();
      if (!isCurrent()) return;
      show(held, message);
      if (!found) offerElsewhere(query, identifier);
      return;
    }
  }
  await byWords(query, isCurrent);
}

async function guarded(action) {
  try {
    await action();
  } catch (error) {
    say(`The index could not be loaded (${error.message}). Try again, or browse the records.`);
  }
}

function update(go) {
  history.replaceState({ typed: true }, "", box.value ? `?q=${encodeURIComponent(box.value)}` : location.pathname);
  guarded(() => run(go));
}

function moveFocus(event) {
  const stops = [box, ...results.querySelectorAll("a")];
  const position = stops.indexOf(document.activeElement);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (position < 0 || !step || !stops[position + step]) return;
  event.preventDefault();
  stops[position + step].focus();
}

export function start() {
  let typing;
  box.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(update, 200);
  });
  box.form.addEventListener("submit", (event) => {
    event.preventDefault();
    clearTimeout(typing);
    update((target) => location.assign(target));
  });
  document.addEventListener("keydown", moveFocus);
  box.value ||= new URLSearchParams(location.search).get("q") ?? "";
  box.focus();
  // A reader who came back to what they typed here must not be sent away again.
  guarded(() => run(history.state?.typed ? null : (target) => location.replace(target)));
}
