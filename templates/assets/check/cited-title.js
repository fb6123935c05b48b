// Compares a cited title with a signed one. CitedTitle.java gives the reasons, and both run vectors/titles.txt.

import { GREEK, unaccented } from "../terms.js";
import { toUnicode } from "../typeset.js";

const GREEK_COMMAND = new RegExp(String.raw`\\(?:var|up|text)?(${GREEK.join("|")})(?![a-z])`, "g");
const TOKEN = /(\\[a-z]+|(?:and|sqrt)(?![\p{L}\p{N}])|\ufffd)|([\p{L}\p{N}]+)|(\$)|[:;?!–—]|\. | [-([]|--/gu;

function prepared(tex) {
  const text = toUnicode(tex.replace(/\$\\backslash\$|\{\\textbackslash\}|\\textbackslash(?:\{\}| )?/g, "\\"));
  return unaccented(text.normalize("NFKD").replaceAll("\u0308", "\\e{}")).toLowerCase()
    .replace(/\\(?:raisebox|hspace|unicode)\{[^{}]*\}|&#?\w{2,6};|^\W{0,3}(?:arxiv:)?(?:\d{4}\.\d{4,5}|[a-z-]{2,8}\/\d{7})(?:v\d+)?/g, "")
    .replace(/\\ell(?![a-z])/g, "{l}")
    .replace(/×|\\(?:text)?times(?![a-z])/g, "\\x\\times{}")
    .replace(GREEK_COMMAND, "{$1}")
    .replace(/[α-ω]/g, (letter) => `{${GREEK[letter.charCodeAt(0) - 0x3b1]}}`);
}

const tokensOf = (text) => [...text.matchAll(TOKEN)].map(([, optional, word, dollar]) => ({ part: optional?.replace("\\", "") ?? word ?? "", optional, dollar }));

/** Gives a test of a signed title, or null if the cited one has no words to compare. */
export function citedTitle(tex) {
  const text = prepared(tex);
  const skips = new Map();
  let letters = "";
  for (const { part, optional } of tokensOf(text)) {
    if (optional) skips.set(letters.length, letters.length + part.length);
    letters += part;
  }
  const isCut = text.endsWith("...") && letters.length >= 20;

  function reach(starts) {
    const places = new Set(starts);
    for (const at of places) places.add(skips.get(at) ?? at);
    return places;
  }
  const step = (places, letter) => reach([...places].filter((at) => letters[at] === letter || letters[at] === "\ufffd").map((at) => at + 1));

  return reach([0]).has(letters.length) ? null : (signed) => {
    let places = reach([0]), beforeFormula = null;
    for (const { part, optional, dollar } of tokensOf(prepared(signed))) {
      const startsSubtitle = !part && !dollar && !beforeFormula;
      if ((startsSubtitle || isCut) && places.has(letters.length)) return true;
      const skipping = (optional ? places : dollar && beforeFormula) ?? [];
      if (dollar) beforeFormula = beforeFormula ? null : places;
      places = new Set([...part.split("").reduce(step, places), ...skipping]);
    }
    return places.has(letters.length);
  };
}
