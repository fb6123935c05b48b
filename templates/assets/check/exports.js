// Reads .bbl, RIS, CSL-JSON and Atom, as BblItems.java, RisRecords.java, CslItems.java and AtomEntries.java do.

import { entryOf, roleOf, unreadable } from "./entries.js";
import { among } from "./written-ids.js";

export const BBL_START = /^\s*\\(?:bibitem(?![A-Za-z])|entry\{)/;
export const RIS_START = /^\s*TY {1,2}[-–] /;
const BBL_END = new RegExp(String.raw`${BBL_START.source}|^\s*\\end(?:entry|\{thebibliography)`);
const RIS_ROLES = Object.entries({ title: /TI|T1/, place: /UR|DO|JO|JF|JA|J2|T2|PB|DB|DP|LK|L2/, number: /VL|IS|SP|M1|AN|C7|SN/, note: /N1|M3/, other: /^/ });

/** The text from there to the brace that closes it. */
function group(text, start) {
  let end = start;
  for (let depth = 1; end < text.length && (depth += (text[end] === "{") - (text[end] === "}")) > 0; ) end++;
  return text.slice(start, end);
}

function biberFields(body) {
  const fields = [];
  const field = /\\field\{(\w+)\}\{/g;
  for (let match; (match = field.exec(body)); field.lastIndex += fields.at(-1)[1].length) fields.push([match[1], group(body, field.lastIndex)]);
  const verbatim = [...body.matchAll(/\\verb\{(\w+)\}\s*\\verb (\S+)/g)].map((match) => match.slice(1));
  return [...fields, ...verbatim].map(([name, value]) => [roleOf(name), value]);
}

export function readBbl(first, lines) {
  let text = "";
  const comment = /^\s*\\entry/.test(first.text) ? /(?<!\\)%$/ : /(?<!\\)%(?![0-9A-F]{2}).*/;
  for (let line = first; line; line = lines.nextBefore(BBL_END)) text += `${line.text.replace(comment, "").trim()} `;
  const [opening, key] = /^\s*\\[a-z]+\s*(?:\[.{0,5000}?\]\s*)?\{([^{}]*)\}/s.exec(text) ?? [];
  if (!opening) return unreadable(first.number, "", "the item has no key");
  const body = text.slice(opening.length);
  if (text.startsWith("\\entry")) return entryOf(first.number, key, biberFields(body));
  const marker = /\\(?:bibinfo\s*\{title\}|showarticletitle|bibtitle)\s*\{/.exec(body);
  const title = marker ? group(body, marker.index + marker[0].length) : "";
  const rest = (title ? body.replaceAll(title, "") : body).replace(/\{pages\}\s*\{\d[^{}]{0,40}\}/g, "").replace(/\\allowbreak ?|\\-/g, "");
  return entryOf(first.number, key, [["title", title]], among(rest));
}

export function readRis(first, lines) {
  const fields = [["other", ""]];
  let key = "";
  for (let line; (line = lines.nextBefore(RIS_START)); ) {
    const [, tag, value] = /^\s*([A-Z][A-Z0-9]) {1,2}[-–](?: |$)(.*)/s.exec(line.text) ?? [];
    if (tag === "ER") break;
    if (tag === "ID") key = value;
    if (tag) fields.push([RIS_ROLES.find(([, tags]) => tags.test(tag))[0], value]);
    else fields.at(-1)[1] += `\n${line.text}`;
  }
  return entryOf(first.number, key, fields);
}

export const beginsCsl = (head) => /^(?:\s*\/\/.*$){0,9}\s*(?:\[\s*)?\{\s*"/my.test(head) && /"title"\s*:/.test(head) && /"(?:type|issued|URL|DOI)"\s*:/.test(head);

function cslItem(line, json) {
  let variables;
  try {
    variables = JSON.parse(json);
  } catch {
    return unreadable(line, "", "the item is not valid JSON");
  }
  const scalar = (value) => (value === undefined || typeof value === "object" ? undefined : String(value));
  const fields = Object.entries(variables).filter(([, value]) => typeof value === "string").map(([name, value]) => [roleOf(name), value]);
  const id = scalar(variables.id) ?? "";
  return entryOf(line, scalar(variables["citation-key"]) ?? id, [...fields, ["number", id]]);
}

/** Each item is cut out and parsed alone. A brace in the column of the item's own starts the next. */
export function* readCsl(head, lines) {
  let toSkip = /^\s*\{[^[]{0,500}"(?:items|references|data|papers|results)"\s*:\s*\[/.test(head) ? head.indexOf("[") : 0;
  let item = "", depth = 0, firstLine = 0, opening = "";
  for (let line; (line = lines.next()); toSkip = Math.max(0, toSkip - line.text.length - 1)) {
    const { number, text } = line;
    if (depth > 0 && opening && text.startsWith(opening)) {
      yield unreadable(firstLine, "", "the item is never closed");
      depth = 0;
    }
    for (let i = toSkip, inString = false, isEscaped = false; i < text.length; i++) {
      const next = text[i];
      if (depth === 0 && next !== "{") continue;
      if (depth === 0) [item, firstLine, opening] = ["", number, i < 20 && text.length > 1 && !text.slice(0, i).trim() ? text.slice(0, i + 1) : ""];
      item += next;
      if (inString) [inString, isEscaped] = [isEscaped || next !== '"', !isEscaped && next === "\\"];
      else if (next === '"') inString = true;
      else if (next === "{") depth++;
      else if (next === "}" && --depth === 0) yield cslItem(firstLine, item);
    }
  }
  if (depth > 0) yield unreadable(firstLine, "", "the item is never closed");
}

export const beginsAtom = (head) => /^\s*(?:<[?!][^>]*>\s*){0,9}<feed[\s>]/.test(head);

export function* readAtom(text) {
  let line = 1;
  for (const piece of text.split(/(?=<entry[\s>])/)) {
    const end = piece.indexOf("</entry>");
    if (/^<entry[\s>]/.test(piece)) yield end < 0 ? unreadable(line, "", "the entry is never closed") : atomEntry(line, piece.slice(0, end));
    line += piece.split("\n").length - 1;
  }
}

/** The parser of HTML forgives what that of XML does not, and runs and loads nothing. */
function atomEntry(line, xml) {
  const fields = [...new DOMParser().parseFromString(xml, "text/html").querySelectorAll("id, link, title")];
  return entryOf(line, "", fields.map((part) => [part.localName === "title" ? "title" : "place", part.getAttribute("href") ?? part.firstChild?.data ?? ""]));
}
