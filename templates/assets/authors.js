// Compares the names on a page with an author string, by their words. It needs no rule for telling names from affiliations.

import { readable } from "./typeset.js";

const LINKING_WORDS = new Set(["and", "et", "al", "etal", "alii", "others", "for", "on", "behalf", "of", "the", "representing", "additional", "authors", "not", "shown"]);
const SUFFIXES = new Set(["jr", "sr", "ii", "iii", "iv"]);

export const wordsOf = (text) => text.replace(/[{}*]/g, "").normalize("NFC").toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** The registry cuts the string at every comma, drops repeats and sorts the pieces. It may cut at "and" too. */
export const samePieces = (...strings) => new Set(strings.map((string) =>
  [...new Set(string.toLowerCase().split(/,|\band\b/).map((piece) => piece.replace(/[ \t-\r]/g, "")))].filter(Boolean).sort().join())).size === 1;

const piecesOf = (tex) => tex.replaceAll("\\,", " ").split(",").map(readable);

/** The first name whose words do not all come from one piece. A comma may have parted initials or a suffix from their name. */
export function strangerAmong(names, tex) {
  const pieces = piecesOf(tex).map(wordsOf);
  const loose = new Set(pieces.flatMap((words) => words.filter((word, i) => SUFFIXES.has(word) || words.slice(0, i + 1).every(({ length }) => length <= 2))));
  const piecesWith = new Map();
  for (const words of pieces) words.forEach((word) => piecesWith.get(word)?.push(words) ?? piecesWith.set(word, [words]));
  return names.find((name) => {
    const words = wordsOf(name.replace(/\S*…$/, ""));
    const fits = (piece) => words.every((word) => piece.includes(word) || loose.has(word));
    return !words.some((word) => piecesWith.get(word)?.some(fits));
  });
}

function outsideBrackets(tex) {
  let text = tex;
  for (let depth = 0; depth < 4; depth++) text = text.replace(/\([^()]*\)/g, "\x02");
  return piecesOf(text.replace(/(^|,)\s*\x02[^,]*/g, "$1").replaceAll("\x02", " "))
    .map((piece) => piece.replace(/\(.*/, "").split(")").at(-1).replace(/\$[^$]*\$|\^\{?[0-9a-z*]*\}?|\[[^[\]]*\]/g, " "));
}

/** The first piece outside brackets and footnotes that the names do not account for. Initials and numbers are not counted. */
export function omittedFrom(names, tex) {
  const spare = new Map();
  for (const word of names.flatMap(wordsOf)) spare.set(word, (spare.get(word) ?? 0) + 1);
  const counts = (word) => word.length > 1 && !/\d/.test(word) && !LINKING_WORDS.has(word);
  const isSpent = (word) => spare.set(word, (spare.get(word) ?? 0) - 1).get(word) < 0;
  return outsideBrackets(tex).find((piece) => wordsOf(piece).filter(counts).some(isSpent));
}
