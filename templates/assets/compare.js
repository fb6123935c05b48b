// Compares a resolver page with its verified document, as PageAudit.java does. What the theme marks with data-signed
// must be exactly what was signed. What it does not mark must at least be on the page.

import { clean, readable } from "./typeset.js";

const AROUND_NAMES = /^(?:et al\.|and(?: [\d,]+ others?)?|authors unsigned|[^\p{L}\p{N}])*$/u;
const SAME = "", NOT_COMPARED = null;

const plain = (string) => clean(string.replaceAll("\u00a0", " "));
const quoted = (string) => (string === undefined ? "no one" : `“${string.length > 200 ? `${string.slice(0, 200)}…` : string}”`);
const visible = (selector, scope = document) => [...scope.querySelectorAll(selector)].filter(isShown);
const marked = (name) => visible(`[data-signed="${name}"]`);

/** What is folded away in a details element counts, since a reader can open it. */
function isShown(element) {
  const { display, visibility } = getComputedStyle(element);
  return display !== "none" && visibility === "visible" && (!element.parentElement || isShown(element.parentElement));
}

/** A formula counts as its source only if that source renders as what is shown. */
async function formulaText(span) {
  const scope = document.createElement("div");
  scope.appendChild(document.createElement("span")).dataset.tex = span.dataset.tex;
  await (await import("./math.js")).render(scope);
  return scope.textContent === span.textContent ? span.dataset.tex : span.textContent;
}

async function rawText(node, leftOut) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.nodeType !== Node.ELEMENT_NODE || !isShown(node) || node.matches(leftOut)) return "";
  if (node.matches("[data-tex]")) return formulaText(node);
  const inside = (await Promise.all([...node.childNodes].map((child) => rawText(child, leftOut)))).join("");
  return getComputedStyle(node).display.startsWith("inline") ? inside : ` ${inside} `;
}

const textsOf = (elements, leftOut = "#report") => Promise.all(elements.map(async (element) => plain(await rawText(element, leftOut))));

async function unmarked(part, texts) {
  // A citation or a payload may repeat what the page has lost, and so does the report.
  const [body] = await textsOf([document.body], "pre, #report");
  return texts.every((text) => body.includes(plain(text))) ? NOT_COMPARED : `This page does not show the document’s ${part}.`;
}

// Each comparison gives what is wrong, SAME or NOT_COMPARED.

async function compareNumber({ number }) {
  const address = /\/pith\/([A-Z2-7]{26})\b/.exec(location.pathname)?.[1] ?? "";
  const [onPage] = await textsOf(visible("#number"));
  return onPage === number && number.endsWith(address) ? SAME : `The file is the document of ${number}, and not of this page.`;
}

async function compareTitle({ title, source }) {
  const [heading] = await textsOf(visible("h1"));
  if (heading === plain(readable(title || source.label))) return title ? SAME : NOT_COMPARED;
  return title ? "The title on this page is not the signed one." : "No signature covers the title that heads this page.";
}

async function compareSource({ source }) {
  const labels = await textsOf(marked("source"));
  if (!labels.length) return unmarked("arXiv id", [source.arxivId]);
  return labels.every((label) => label === plain(source.label)) ? SAME : `The arXiv id on this page is not the signed one, which is ${quoted(source.label)}.`;
}

async function compareAuthors({ authors }) {
  const lists = marked("authors");
  if (!lists.length) return authors.names.length ? unmarked("authors", authors.families) : SAME;
  const [onPage, signed] = [await textsOf(lists.flatMap((list) => visible("a", list))), authors.names.map(plain)];
  const first = (onPage.length > signed.length ? onPage : signed).findIndex((name, i) => onPage[i] !== signed[i]);
  if (first >= 0) return `Among the authors, this page has ${quoted(onPage[first])} where the document has ${quoted(signed[first])}.`;
  const around = (await textsOf(lists, "a")).join(" ");
  if (!AROUND_NAMES.test(around)) return `This page adds ${quoted(around)} to the authors.`;
  if (around.includes("et al.") !== authors.others) return "This page and the document differ on whether there are more authors.";
  return (await textsOf(marked("authors-text"))).every((text) => text === plain(authors.text)) ? SAME : "The author text on this page is not the document’s.";
}

async function compareAbstract({ abstract: { tex, isWhole, isCut } }) {
  const [elements, signed] = [marked("abstract"), plain(readable(tex))];
  if (!elements.length) return signed ? unmarked("abstract", [signed]) : SAME;
  if (!isWhole && elements.some((element) => element.hasAttribute("data-whole"))) return "The signed digest does not confirm this page’s abstract.";
  return (await textsOf(elements)).every((text) => text === signed || (isCut && text === `${signed}…`)) ? SAME : "The abstract on this page is not the document’s.";
}

async function compareCorrections({ corrections }) {
  const onPage = await textsOf(marked("correction"));
  if (!onPage.length && corrections.length) return unmarked("corrections", corrections);
  return JSON.stringify(onPage.sort()) === JSON.stringify(corrections.map(plain).sort()) ? SAME : "The corrections on this page are not the signed ones.";
}

async function compareFindings({ findings }) {
  const [summaries, items] = [await textsOf(marked("findings")), marked("finding")];
  if (!summaries.length && !items.length) return unmarked("integrity findings", findings.map(({ note }) => note));
  const counts = [items.length, ...summaries.map((summary) => Number(/^([\d,]+) finding/.exec(summary)?.[1].replaceAll(",", "") ?? 0))];
  const miscount = counts.find((count) => count !== findings.length);
  if (miscount !== undefined) return `The number of integrity findings is ${miscount} on this page, and ${findings.length} in the document.`;
  for (const [i, finding] of findings.entries()) {
    for (const [field, value] of Object.entries(finding)) {
      const onPage = (await textsOf(visible(`[data-field="${field}"]`, items[i]))).join(" ");
      // A type is an identifier, which pages write as words.
      const isSame = field === "type" ? onPage.toLowerCase() === plain(value.replaceAll("_", " ")).toLowerCase() : onPage === plain(value);
      if (!isSame) return `The ${field} of integrity finding ${i + 1} on this page is not the signed one.`;
    }
  }
  return SAME;
}

// The abstract comes before the authors, whose order counts only where the abstract beside it is confirmed.
const PARTS = Object.entries({
  number: compareNumber, title: compareTitle, "arXiv id": compareSource, abstract: compareAbstract,
  authors: compareAuthors, corrections: compareCorrections, findings: compareFindings,
});

/** Gives {checks, rejection}, for what signed.js has read from the document. */
export async function compareWithPage(signed) {
  if (document.querySelector("[data-tex]")) await (await import("./math.js")).render(document);
  const [same, unsigned, skipped] = [[], [], []];
  for (const [name, compare] of PARTS) {
    const wrong = await compare(signed);
    if (wrong) return { checks: [{ result: "failed", label: `This page shows the document’s ${name}: failed` }], rejection: wrong };
    const isUnsigned = !signed.isBundle && (name === "authors" || (name === "abstract" && !signed.abstract.isWhole));
    const isAbsent = name === "corrections" ? !signed.corrections.length : name === "findings" && !signed.isBundle;
    if (!isAbsent) (wrong === NOT_COMPARED ? skipped : isUnsigned ? unsigned : same).push(name);
  }
  const listed = (names) => new Intl.ListFormat("en-GB").format(names);
  const checks = [
    { result: "passed", label: `This page shows the signed ${listed(same)}` },
    !signed.title && { result: "warning", label: "No signature covers the title of this paper" },
    unsigned.length && { result: "not_checked", label: `As in the record, but unsigned: ${listed(unsigned)}` },
    { result: skipped.length ? "warning" : "not_checked", label: `Not compared: ${listed([...skipped, "the rest of this page"])}` },
  ];
  return { checks: checks.filter(Boolean), rejection: null };
}
