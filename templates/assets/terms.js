// The terms of a text, each with its place. TextTerms.java finds the same ones for the index.

const PLAIN = { ß: "ss", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", æ: "ae", œ: "oe", ı: "i", ς: "σ" };
export const GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau upsilon phi chi psi omega".split(" ");
const UNSEEN = /\\(?:(?:math|text)[a-z]*|rm|it|bf|sf|tt|sc|em|cal|mbox|ensuremath|operatorname|boldsymbol|left|right)(?![a-zA-Z])|\\(?:var|up(?!silon|arrow))/g;
const SINGLE = String.raw`[α-ω\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]`;
const PIECE = new RegExp(String.raw`[α-ω]{4,}|${SINGLE}|\p{Nd}+|(?:(?!${SINGLE})\p{L})+`, "gu");
const WORD = /[\p{L}\p{Nd}]+/gu;
const HUMP = /[A-Z][a-z]{2,}|[A-Z]{3,}(?![a-z])|[a-z]{3,}/g;

export const unaccented = (text) => text.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, "")
  .replace(/[^\0-\x7f]/gu, (letter) => PLAIN[letter.toLowerCase()] ?? letter);
const lower = (text) => text.toLowerCase().replaceAll("ς", "σ");

/** The same words as Words.java gives. */
export function fold(text) {
  return lower(unaccented(text)).match(WORD) ?? [];
}

/** The text as it is compared, and span(start, length), which gives a part's place in the original. */
function prepare(written) {
  let plain = "", offset = 0;
  const starts = [], ends = [];
  for (const character of written.replace(UNSEEN, (markup) => "\\".repeat(markup.length))) {
    plain += unaccented(character);
    for (; starts.length < plain.length; ends.push(offset + character.length)) starts.push(offset);
    offset += character.length;
    if (/\p{M}/u.test(character) && ends.length) ends[ends.length - 1] = offset;
  }
  return { plain, span: (start, length) => ({ start: starts[start], end: ends[start + length - 1] }) };
}

/** Gives [{text, start, end, isGlued}]: words, cut at digits, Greek symbols and Chinese characters. */
export function piecesOf(written) {
  const { plain, span } = prepare(written);
  let previousEnd = 0;
  return [...lower(plain).matchAll(PIECE)].map(({ 0: piece, index }) => {
    const isGlued = previousEnd > 0 && !/[ .,]/.test(plain.slice(previousEnd, index));
    previousEnd = index + piece.length;
    return { text: (piece.length === 1 && GREEK[piece.charCodeAt(0) - 0x3b1]) || piece, ...span(index, piece.length), isGlued };
  });
}

/** The pieces, the humps of "DeepWalker", and neighbours joined. The index lacks a join that `isLoose`. */
export function termsOf(written) {
  const pieces = piecesOf(written);
  const joins = pieces.slice(1).map(({ text, end, isGlued }, i) =>
    ({ text: pieces[i].text + text, start: pieces[i].start, end, isJoin: true, isLoose: !isGlued || !/^[a-z]/.test(pieces[i].text) }));
  const { plain, span } = prepare(written);
  const humps = [...plain.matchAll(WORD)].filter(([word]) => /^\w+$/.test(word)).flatMap(({ 0: word, index }) =>
    [...word.matchAll(HUMP)].filter(([hump]) => hump !== word).map((hump) => ({ text: lower(hump[0]), ...span(index + hump.index, hump[0].length) })));
  return [...pieces, ...humps, ...joins];
}

/** Gives {given, family}, a name's first and last words. */
export function personOf(name) {
  const words = fold(name);
  if (words.length > 1 && /^(jr|sr|ii|iii|iv)$/.test(words.at(-1))) words.pop();
  return words.length > 1 ? { given: words[0], family: words.at(-1) } : {};
}

export const personTerm = (given, family) => `${family} ${[...given][0]}`;
export const filterTerm = (name) => `#${name.slice(-2)}${name}`;
