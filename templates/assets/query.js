// Reads a query into the words, names, years and categories that it asks for.

import { formsOf } from "./likeness.js";
import { filterTerm, fold, personTerm, piecesOf } from "./terms.js";

// These have the longest lists and say the least, so they are not looked up. They only break ties.
const COMMON = new Set("a an and are as at by for from in is its of on the to via with".split(" "));
const ALSO_NAMES = /^(An|To|In|On)$/;
// "Cs" is caesium, and "CS" may be many things.
const CATEGORY = /(?<![^\s([,;:])(?:[A-Za-z]{1,8}-[A-Za-z]{2,4}(?:\.[A-Za-z-]{2,12})?|[A-Za-z]{2,8}\.[A-Za-z-]{2,12}|cs|eess|nlin)(?![\w/-])/g;
const YEAR = /(?<![^\s([,;])(?:199\d|20[0-4]\d)(?![^\s)\],;.:]|\.\d)/g;
const LONGEST = 600;
const MOST_WORDS = 12;
const MOST_FILTERS = 4;

/**
 * Takes out what narrows a search. A text like "x-ray" is a category only if the index has it. "math" is a word,
 * unless there are only years beside it.
 */
async function takeFilters(written, isIndexed) {
  const years = [...new Set(written.match(YEAR))].slice(0, MOST_FILTERS);
  const withoutYears = written.replace(YEAR, ",");
  const lone = years.length ? /^[\s(),]*([a-z]+)[\s(),]*$/i.exec(withoutYears)?.[1] : null;
  const pattern = lone ? /[a-z]+/gi : CATEGORY;
  const shaped = [...new Set(withoutYears.match(pattern))].slice(0, MOST_FILTERS);
  const known = await Promise.all(shaped.map((name) => isIndexed(filterTerm(name.toLowerCase()))));
  const categories = shaped.filter((name, i) => known[i]);
  const text = withoutYears.replace(pattern, (name) => (categories.includes(name) ? "," : name));
  // A paper has one year, so any of them will do. Among words, it may also be a word of the title.
  const terms = [...years.map(filterTerm), ...(/[\p{L}\d]/u.test(text) ? years : [])];
  return {
    text,
    filters: [...categories.map((name) => ({ label: name, phrase: `in ${name}`, category: name.toLowerCase(), terms: [filterTerm(name.toLowerCase())] })),
      ...(years.length ? [{ label: years.join(" or "), phrase: `from ${years.join(" or ")}`, years, terms }] : [])],
  };
}

function wordsOf(text) {
  const words = piecesOf(text).map((piece, i, pieces) => {
    const written = text.slice(piece.start, piece.end);
    const umlautsSpelledOut = fold(written.normalize("NFD").replace(/([aou])\u0308/gi, "$1e")).join("");
    return {
      ...piece,
      forms: formsOf(piece.text, umlautsSpelledOut),
      isInitial: /^[a-z]$/.test(piece.text) && text[piece.end] === "." && !/[α-ω]/i.test(written),
      isCommon: COMMON.has(piece.text) && !(ALSO_NAMES.test(written) && (pieces.length < 4 || pieces[i - 1]?.text.length === 1)),
      isOpen: piece.end === text.length && !/\d/.test(piece.text),
    };
  });
  const hasRareWord = words.some((word) => !word.isInitial && !word.isCommon);
  let needed = 0;
  words.forEach((word, i) => {
    word.isInitial &&= hasRareWord;
    const isMinor = hasRareWord && (word.isInitial ? words[i - 1]?.isInitial : word.isCommon);
    // The 2 of "MoS2" says nothing alone.
    if (word.isGlued && /^\d/.test(word.text)) word.stem = words[i - 1];
    word.isNeeded = !isMinor && needed++ < MOST_WORDS;
  });
  return words;
}

/** Each way to read two words as one person: "Edmond L. Berger", or "Berger, E." */
function personsOf(words) {
  return words.flatMap((family, i) => (!family.isNeeded || !/^\p{L}{2}/u.test(family.text) ? [] : [i - 5, i - 4, i - 3, i - 2, i - 1, i + 1]
    .filter((j) => words[j]?.isNeeded)
    .map((j) => ({
      given: words[j],
      family,
      middle: words.slice(j + 1, i).filter((word) => word.isInitial),
      isInOrder: j < i,
      term: personTerm(words[j].text, family.text),
    }))));
}

/** Gives {words, needed, joins, persons, filters}. A join is two neighbours as one term: "non linear". */
export async function readQuery(written, isIndexed) {
  const { text, filters } = await takeFilters(written.slice(0, LONGEST).trim().replace(/\bet\.? al\b\.?/gi, ","), isIndexed);
  const words = wordsOf(text);
  const joins = words.slice(1).map((second, i) => {
    const joined = words[i].text + second.text;
    const isLookedUp = second.isGlued ? words[i].isNeeded || second.isNeeded : words[i].isNeeded && !words[i].isInitial;
    return { text: joined, forms: formsOf(joined), isOpen: second.isOpen && second.isGlued, isJoin: true, parts: [words[i], second], isLookedUp };
  });
  return { words, needed: words.filter((word) => word.isNeeded), joins, persons: personsOf(words), filters };
}
