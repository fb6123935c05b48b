// The "Verify in your browser" button, and the page that verifies dropped files.

import { checkDocument, importKey } from "./checks.js";
import { compareWithPage } from "./compare.js";
import { signedContent } from "./signed.js";
import { readable } from "./typeset.js";

const CAVEAT = "This script and its keys come from this mirror, so they cannot vouch for the mirror itself. To be sure, check the file elsewhere.";
const ELSEWHERE = "Use a current browser, or the verify command of pith-mirror.";
const element = (name, properties) => Object.assign(document.createElement(name), properties);
const unknown = (detail) => ({ tone: "unknown", headline: "Not checked.", detail });
const CHECKING = { tone: "unknown", headline: "Checking…", detail: "" };

async function download(url) {
  const response = await fetch(url, { cache: "no-cache" }).catch(() => {
    throw new Error("This mirror could not be reached. Try again when you are online");
  });
  if (!response.ok) throw new Error(`${url} gave HTTP ${response.status}`);
  return response;
}

export async function trustedKeys() {
  const { trusted_keys: entries } = await (await download(new URL("../verify/keys.json", import.meta.url))).json();
  return Promise.all(entries.map(async (entry) => ({ ...await importKey(entry.key_id, entry.public_key_b64, true), isRetired: Boolean(entry.retired_after) })));
}

/** The document's own words, so that a reader need not take the page's. */
function contentList({ isBundle, title, authors, abstract, corrections }) {
  const names = authors.names.join(", ") + (authors.others ? " et al." : "");
  const rows = [
    ["Signed title", readable(title)],
    [!isBundle ? "Authors, unsigned" : authors.isInOrder ? "Signed authors, in arXiv’s unsigned order" : "Signed authors", names],
    [abstract.isWhole ? "Abstract, with the signed digest" : isBundle ? "Signed abstract" : "Abstract, unsigned", readable(abstract.tex) + (abstract.isCut ? "…" : "")],
    ...corrections.map((words) => ["Signed correction", words || "It has no text."]),
    ["Signed corrections", isBundle && !corrections.length ? "None" : ""],
  ];
  const list = element("dl", { className: "signed" });
  for (const [label, textContent] of rows) if (textContent) list.append(element("dt", { textContent: label }), element("dd", { textContent, tabIndex: 0 }));
  return list;
}

function draw(target, { tone, headline, detail, signed, checks = [] }, ...before) {
  const lead = element("p");
  lead.append(element("b", { textContent: headline }), " ", detail);
  const list = element("ul", { className: "checks" });
  for (const { result, label, detail: digest } of checks) {
    const item = element("li", { className: result, textContent: result === "passed" ? `${label}: passed` : label });
    if (digest) item.append(element("code", { textContent: digest }));
    list.append(item);
  }
  target.className = `report ${tone}`;
  target.replaceChildren(...before, lead, ...(signed ? [contentList(signed)] : []), ...(checks.length ? [list] : []), ...(tone === "good" ? [element("p", { className: "note", textContent: CAVEAT })] : []));
}

async function arxivFile() {
  if (!document.querySelector("[data-whole]")) return null;
  const { abstract = "", authors = "" } = await (await download("arxiv.json")).json();
  return { abstract: String(abstract), authors: String(authors) };
}

/** `compare` gives the checks of a page against a document that holds, and its rejection. */
async function verdictOn(readBytes, compare) {
  if (!globalThis.crypto?.subtle) return unknown(`Browsers check signatures only on HTTPS pages. ${ELSEWHERE}`);
  try {
    const outcome = await checkDocument(new Uint8Array(await readBytes()), await trustedKeys());
    const { checks } = outcome;
    if (outcome.key?.isRetired) checks.push({ result: "warning", label: "That key is retired, and vouches only for what this mirror held before then" });
    if (outcome.rejection) return { tone: "bad", headline: "Verification failed.", detail: outcome.rejection, checks };
    const signed = await signedContent(outcome, await arxivFile());
    const page = await compare?.(signed);
    checks.push(...page?.checks ?? []);
    if (page?.rejection) return { tone: "bad", headline: "Verification failed.", detail: page.rejection, signed, checks };
    const warned = checks.some(({ result }) => result === "warning");
    const limit = outcome.isBundle ? "" : ` This is a record: all but its canonical record${outcome.title.trim() ? " and title" : ""} is unsigned.`;
    return { tone: "good", headline: warned ? "The signatures hold, with warnings." : "The signatures hold.", detail: `${outcome.number}.${limit}`, signed, checks };
  } catch (error) {
    return unknown(error.name === "NotSupportedError" ? `This browser lacks Ed25519. ${ELSEWHERE}` : `${(error.message ?? "A script could not be loaded").replace(/\.$/, "")}.`);
  }
}

/** The verdict that the page came with must not stand beside a failure. */
function markBox(target, failed) {
  const box = target.closest("[data-document]");
  box.classList.toggle("failed", failed);
  box.style.setProperty("--tone", failed ? "var(--bad)" : "");
  for (const part of box.children) part.hidden = failed && !part.matches("button") && !part.contains(target);
}

export async function verifyPage(url, target) {
  draw(target, CHECKING);
  const verdict = await verdictOn(async () => (await download(url)).arrayBuffer(), compareWithPage);
  draw(target, verdict);
  if (verdict.tone !== "unknown") markBox(target, verdict.tone === "bad");
}

/** Each choice gets new elements, so a slow check of an earlier one cannot pass for a verdict on this. */
async function verifyFiles(files) {
  const reports = files.map((file) => ({ file, target: element("div"), name: element("h2", { textContent: file.name }) }));
  reports.forEach(({ target, name }) => draw(target, CHECKING, name));
  document.getElementById("report").replaceChildren(...reports.map(({ target }) => target));
  for (const { file, target, name } of reports) {
    // Anything past the limit is enough to refuse a file, however large it is.
    if (target.isConnected) draw(target, await verdictOn(() => file.slice(0, 2 ** 24 + 1).arrayBuffer()), name);
  }
}

export function acceptFiles(take = verifyFiles) {
  const input = Object.assign(document.getElementById("file"), { multiple: true });
  const zone = input.closest(".drop");
  const check = (files) => {
    if (files.length) take([...files]);
    // Otherwise choosing the same file again, after it has changed, would be no change.
    input.value = "";
  };
  input.addEventListener("change", () => check(input.files));
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type === "drop") check(event.dataTransfer.files);
    });
  }
  check(input.files);
}
