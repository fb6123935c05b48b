// Compares what a resolver page shows with its verified document, wherever the theme marks it with data-signed.

import { omittedFrom, samePieces, strangerAmong, wordsOf } from "./authors.js";
import { textDigest } from "./digests.js";
import { scalar, text } from "./fields.js";
import { findingsOf } from "./findings.js";
import { clean, readable, shown, toUnicode } from "./typeset.js";

const AROUND_NAMES = /^(et|al|and|others?|authors|unsigned|\d+)$/;

const plain = (string) => clean(string.replaceAll("\u00a0", " "));
const quoted = (string) => `“${string.length > 200 ? `${string.slice(0, 200)}…` : string}”`;
const marked = (selector, scope = document) => [...scope.querySelectorAll(selector)].filter(isShown);
const signed = (name) => marked(`[data-signed="${name}"]`);

/** What is folded away in a details element counts, since a reader can open it. */
function isShown(element) {
  const { display, visibility } = getComputedStyle(element);
  return display !== "none" && visibility === "visible" && (!element.parentElement || isShown(element.parentElement));
}

/** A formula counts as its source only if that source renders as what is shown. */
async function formulaText(span) {
  const fresh = Object.assign(document.createElement("span"), { className: "math", textContent: span.dataset.source });
  const scope = document.createElement("div");
  scope.append(fresh);
  await (await import("./math.js")).render(scope);
  return fresh.textContent === span.textContent ? span.dataset.source : span.textContent;
}

async function rawText(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.nodeType !== Node.ELEMENT_NODE || !isShown(node)) return "";
  if (node.matches(".math[data-source]")) return formulaText(node);
  if (node.matches(".tex[data-as]")) return node.dataset.as;
  const inside = (await Promise.all([...node.childNodes].map(rawText))).join("");
  return getComputedStyle(node).display.startsWith("inline") ? inside : ` ${inside} `;
}

const textsOf = (elements) => Promise.all(elements.map(async (element) => plain(await rawText(element))));
const formsOf = (...texts) => texts.flatMap((tex) => [readable(tex), toUnicode(tex)]).map(plain);

/** An arXiv id may be shown without the subject class of an old one. */
function isLabelOf(record, label) {
  const [kind, id, version] = [text(record, "source", "kind"), text(record, "source", "id"), scalar(record, "source", "version")];
  const suffix = /^[1-9]\d*$/.test(version) ? `v${version}` : "";
  const labels = [`${kind}:${id}`, ...(kind === "arxiv" ? [id, id.replace(/\.[A-Za-z-]+\//, "/")].map((form) => `arxiv:${form}${suffix}`) : [])];
  return labels.map((one) => plain(one).toLowerCase()).some((one) => one === label.toLowerCase() || (one.length > 100 && one.startsWith(label.toLowerCase().replace(/….*/, ""))));
}

// Each comparison gives what is wrong, "" if nothing is, or null if the page does not mark that part.

async function compareNumber({ number }) {
  const address = /\/pith\/([A-Z2-7]{26})\b/.exec(location.pathname)?.[1] ?? "";
  const [onPage] = await textsOf(marked("#number"));
  return onPage === number && number.endsWith(address) ? "" : `The file is the document of ${number}, and not of this page.`;
}

async function compareTitle({ title, content }) {
  const [heading = ""] = await textsOf(marked("h1"));
  if (title.trim()) return formsOf(title, shown.title(title)).includes(heading) ? "" : `The title on this page is not the signed one, which is ${quoted(readable(title))}.`;
  return !content || isLabelOf(content.record, heading) ? null : "No signature covers the title that heads this page.";
}

async function compareSource({ content }) {
  const labels = await textsOf(signed("source"));
  if (!labels.length) return null;
  return labels.every((label) => isLabelOf(content.record, label)) ? "" : `The arXiv id on this page is not the signed one, which is ${quoted(text(content.record, "source", "id"))}.`;
}

async function compareAuthors({ content }, arxiv) {
  const lists = signed("authors");
  if (!lists.length) return null;
  const own = text(content.paper, "authors_text");
  const tex = arxiv?.authors && samePieces(own, arxiv.authors) ? arxiv.authors : own;
  const names = await textsOf(lists.flatMap((list) => marked("a", list)));
  const stranger = strangerAmong(names, tex);
  if (stranger !== undefined) return `This page names an author, ${quoted(stranger)}, whom the document does not.`;
  const named = new Set(names.flatMap(wordsOf));
  const stray = (await textsOf(lists)).flatMap(wordsOf).find((word) => !named.has(word) && !AROUND_NAMES.test(word));
  if (stray) return `The authors on this page include ${quoted(stray)}, which is not in the document.`;
  const whole = await textsOf(signed("authors-text"));
  if (whole.length) return whole.every((one) => one === plain(toUnicode(own))) ? "" : "The author text on this page is not the document’s.";
  const omitted = omittedFrom(names, tex);
  return omitted === undefined ? "" : `This page leaves out the author ${quoted(omitted.trim())}.`;
}

async function compareAbstract({ content }, arxiv) {
  const elements = signed("abstract");
  if (!elements.length) return null;
  let expected = shown.excerpt(text(content.paper, "abstract_excerpt"));
  if (elements.some((element) => element.hasAttribute("data-whole"))) {
    if (!arxiv || await textDigest(arxiv.abstract) !== text(content.record, "metadata", "abstract_canon_sha256")) return "The signed digest does not confirm this page’s abstract.";
    expected = shown.abstractText(arxiv.abstract);
  }
  return (await textsOf(elements)).every((one) => formsOf(expected).includes(one)) ? "" : "The abstract on this page is not the document’s.";
}

async function compareFindings({ content }) {
  const [summaries, items] = [await textsOf(signed("findings")), signed("finding")];
  if (!summaries.length && !items.length) return null;
  const findings = findingsOf(content.applied);
  const counts = [items.length, ...summaries.map((summary) => Number(/^([\d,]+) finding/.exec(summary)?.[1].replaceAll(",", "") ?? 0))];
  const miscount = counts.find((count) => count !== findings.length);
  if (miscount !== undefined) return `The number of integrity findings is ${miscount} on this page, and ${findings.length} in the document.`;
  const loosely = (words) => plain(words.replaceAll("_", " ")).toLowerCase();
  for (const [i, finding] of findings.entries()) {
    for (const [field, value] of Object.entries(finding)) {
      const onPage = (await textsOf(marked(`[data-field="${field}"]`, items[i]))).join(" ");
      if (loosely(onPage) !== loosely(value)) return `The ${field} of integrity finding ${i + 1} on this page is not the signed one.`;
    }
  }
  return "";
}

async function arxivFile() {
  if (!document.querySelector("[data-whole]")) return null;
  const response = await fetch(new URL("arxiv.json", location.href), { cache: "no-cache" });
  if (!response.ok) throw new Error(`arxiv.json gave HTTP ${response.status}`);
  const { abstract = "", authors = "" } = await response.json();
  return { abstract: String(abstract), authors: String(authors) };
}

/** Adds its checks to the outcome, and sets its rejection if the page differs. */
export async function compareWithPage(outcome) {
  const { checks, content, isBundle } = outcome;
  const arxiv = await arxivFile();
  const parts = [["number", compareNumber], ["title", compareTitle], ["arXiv id", compareSource], ["authors", compareAuthors], ["abstract", compareAbstract], ["findings", compareFindings]];
  const [same, unsigned, skipped] = [[], [], []];
  for (const [i, [name, compare]] of parts.entries()) {
    // A theme's own copy of checks.js may give no content.
    const wrong = content || i < 2 ? await compare(outcome, arxiv) : null;
    if (wrong) {
      checks.push({ result: "failed", label: `This page shows the document’s ${name}: failed` });
      outcome.rejection = wrong;
      return;
    }
    const isUnsigned = !isBundle && (name === "authors" || (name === "abstract" && !arxiv));
    if (isBundle || name !== "findings") (wrong === null ? skipped : isUnsigned ? unsigned : same).push(name);
  }
  const listed = (names) => new Intl.ListFormat("en-GB").format(names);
  checks.push({ result: "passed", label: `This page shows the signed ${listed(same)}` });
  if (!outcome.title.trim()) checks.push({ result: "warning", label: "No signature covers the title of this paper" });
  if (unsigned.length) checks.push({ result: "not_checked", label: `As in the record, but unsigned: ${listed(unsigned)}` });
  checks.push({ result: "not_checked", label: `Not compared: ${listed([...skipped, "the rest of this page"])}` });
}
