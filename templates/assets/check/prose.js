// Reads plain lists and running text. ListedLine.java and RunningText.java give the reasons.

import { CUT_ID, identified, lacking, unreadable } from "./entries.js";
import { among, damage, holdsId, isDamaged, isNumber, restored, whole, withVersions } from "./written-ids.js";

const GAP = /[\s,;"]+/;
const MARKER = /^\s*(?:\[(\d{1,4}|[A-Z][A-Za-z+]{0,8}\d\d[a-z]?)\](?!\()|(\d{1,3})[.)] |[-*•] )/;
const AUTHOR = /^(?!In |URL )(?:[a-z]{2,3} ){0,2}\p{Lu}(?:[\p{L}'’-]+,? \p{Lu}{1,2}[., ]|\.[ -]?\p{Lu}|[\p{L}-]+(?: \p{Lu}[\p{L}.-]*){1,2}(?:, \p{Lu}|\. | and | et al))/u;
const YEAR = /(?<![\d.])(?:19|20)\d\d(?!\d)/;

const read = (text) => (isNumber(text) ? restored(text, 0) : whole(text));
const isBroken = (word) => (isNumber(word) ? !restored(word, 0).length : isDamaged(word));

export function listedLine(text) {
  const content = text.replace(/(^|\s)#.*/, "").trim();
  const words = content.split(GAP).filter(Boolean);
  const listed = words.every((word) => read(word).length) ? words.flatMap(read) : read(content);
  const isSurelyListed = listed.length > 0 && !words.every((word) => /^[A-Za-z]{8,16}$/.test(word));
  return {
    content, words, listed, isSurelyListed,
    startsWithId: isSurelyListed || (words.length > 0 && (holdsId(words[0]) || isBroken(words[0]))),
    isWordy: !listed.length && words.length > 1 && !words.some(isBroken),
  };
}

export function readListed({ number, text }, isAnnotated) {
  const { content, words, listed, isSurelyListed } = listedLine(text);
  const isListed = isAnnotated ? isSurelyListed : listed.length > 0;
  const entries = (isListed ? listed : withVersions([...restored(words[0] ?? "", 0), ...among(content)])).map((id) => identified(number, "", id));
  if (isListed || !words.length) return entries;
  const damaged = words.slice(0, isAnnotated ? 1 : words.length).find(isBroken);
  if (damaged) return [...entries, unreadable(number, "", damage(damaged))];
  return entries.length ? entries : [lacking(number, "", isAnnotated ? "without_id" : "stray", content)];
}

const isCommentedOut = (text) => /^\s*#\s*[^#\s]/.test(text) && listedLine(text.replace(/^\s*#\s*/, "").split(GAP, 1)[0]).isSurelyListed;

/** Gathers lines into references. `add` and `end` give the entries of one that is complete. */
export class RunningText {
  reference = [];
  isDated = false;

  constructor(head, isBetweenEntries) {
    const marked = head.filter(({ text }) => MARKER.test(text)).length;
    this.isMarked = marked > 0 && marked * 12 >= head.length;
    this.isBetweenEntries = isBetweenEntries;
  }

  * add(line) {
    const text = line.text.trim();
    const isSkipped = !text || isCommentedOut(text) || (this.isBetweenEntries && text.startsWith("%"));
    if (isSkipped || this.isBetweenEntries || this.reference.length === 200 || this.startsReference(text)) yield* this.end();
    if (isSkipped) return;
    this.reference.push({ number: line.number, text });
    this.isDated ||= YEAR.test(text) || holdsId(text);
  }

  * end() {
    if (this.reference.length) yield* this.entries();
    [this.reference, this.isDated] = [[], false];
  }

  startsReference(text) {
    if (this.isMarked || !this.reference.length) return MARKER.test(text);
    const last = this.reference.at(-1).text;
    const isAfterHeading = this.reference.length === 1 && !this.isDated && !last.includes(" ");
    return isAfterHeading || (this.isDated && /[.\d)\]/]$/.test(last) && AUTHOR.test(text));
  }

  entries() {
    const first = this.reference[0].number;
    const text = this.reference.map((line) => line.text).join(" ");
    const marker = MARKER.exec(text);
    const key = marker?.[1] ?? marker?.[2] ?? "";
    const lineOf = new Map();
    for (const line of this.reference) {
      const { words, listed, isSurelyListed } = listedLine(line.text);
      for (const id of words.length === 1 && isSurelyListed ? listed : among(line.text)) lineOf.set(id, lineOf.get(id) ?? line.number);
    }
    const found = withVersions([...lineOf.keys()]);
    if (found.length) return found.map((id) => identified(found.length === 1 ? first : lineOf.get(id), key, id));
    const cut = CUT_ID.exec(text) ?? /^\d{3,4}\.\d{3,6}$/.exec(text);
    if (cut) return [unreadable(first, key, damage(cut[0]))];
    const isReference = !this.isBetweenEntries && (marker || this.isDated || text.includes("/") || text.split(" ").length >= 5);
    return isReference ? [lacking(first, key, "without_id", text.slice(marker?.[0].length))] : [];
  }
}
