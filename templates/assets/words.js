// Finds papers by the words of their titles and names. WordIndex.java writes what this reads.

import { fileOf, leadingBits, load, papersIn } from "./lookup.js";

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const PLAIN = { ß: "ss", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", æ: "ae", œ: "oe", ı: "i", ς: "σ" };
// By a posting's weight: a name, then a long, a middling and a short title.
const WEIGHTS = [1.1, 1, 1.2, 1.4];
const PREFIX_WEIGHT = 0.6;
const MAX_WORDS = 16;
const MAX_CANDIDATES_A_PAGE = 60;

/** The same words as Words.java gives. */
export function fold(text) {
  const plain = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  return plain.replace(/[ßøłđðþæœıς]/g, (letter) => PLAIN[letter]).match(/[\p{L}\p{Nd}]+/gu) ?? [];
}

function* postings(text) {
  let key = 0, value = 0, scale = 1;
  for (const character of text) {
    const digit = DIGITS.indexOf(character);
    value += (digit % 32) * scale;
    scale *= 32;
    if (digit < 32) {
      key += Math.floor(value / 4);
      yield [key, value % 4];
      [value, scale] = [0, 1];
    }
  }
}

/** The score of each paper that has the word, by the paper's key. */
async function scoresOf(word, asPrefix, shape) {
  const { words } = await load(`words/${fileOf(word.slice(0, shape.prefix_length), shape.word_files)}`);
  const scores = new Map();
  for (const [found, list] of Object.entries(words)) {
    if (found !== word && !(asPrefix && found.startsWith(word))) continue;
    for (const [key, weight] of postings(list)) {
      scores.set(key, Math.max(scores.get(key) ?? 0, WEIGHTS[weight] * (found === word ? 1 : PREFIX_WEIGHT)));
    }
  }
  return scores;
}

/** The keys that have every word, the best first. A rare word counts for more. */
function rank(lists, shape) {
  const [rarest, ...rest] = lists.sort((a, b) => a.size - b.size);
  const rarity = (list) => Math.log(2 + 2 ** (shape.paper_bits + 5) / list.size);
  return [...rarest.keys()]
    .filter((key) => rest.every((list) => list.has(key)))
    .map((key) => [key, lists.reduce((score, list) => score + list.get(key) * rarity(list), 0)])
    .sort((a, b) => b[1] - a[1] || a[0] - b[0])
    .map(([key]) => key);
}

/** Gives {count, needsMoreLetters, hasMore(), next(n)}. The count is of keys, which a few papers share, or null if unknown. */
export async function searchWords(query) {
  const shape = await load("index");
  const words = fold(query).slice(0, MAX_WORDS);
  const last = words.at(-1) ?? "";
  // A file holds the words with one prefix, so a shorter prefix cannot be looked up. It filters the other words' papers.
  const short = last.length < shape.prefix_length;
  const filters = short && words.length > 1;
  const lists = await Promise.all(
    (filters ? words.slice(0, -1) : words).map((word, i) => scoresOf(word, !short && i === words.length - 1, shape)));
  let keys = lists.length ? rank(lists, shape) : [];
  const exact = filters ? await scoresOf(last, false, shape) : new Map();
  keys = [...keys.filter((key) => exact.has(key)), ...keys.filter((key) => !exact.has(key))];

  function matches(paper) {
    const own = fold(`${paper.title} ${paper.authors}`);
    return words.every((word, i) => own.some((found) => (i === words.length - 1 ? found.startsWith(word) : found === word)));
  }

  async function papersWith(key) {
    const file = await papersIn(Math.floor(key / 2 ** (shape.key_bits - shape.paper_bits)));
    const sharers = file.filter(({ id }) => leadingBits(id, shape.key_bits) === key);
    const matching = sharers.filter(matches);
    // The index has every name, and a row only the first few.
    return matching.length || (filters && !exact.has(key)) ? matching : sharers.filter(({ authors }) => authors.endsWith(" et al."));
  }

  let position = 0;
  async function next(wanted) {
    const papers = [];
    for (const end = Math.min(keys.length, position + MAX_CANDIDATES_A_PAGE); papers.length < wanted && position < end; ) {
      const batch = keys.slice(position, position + wanted - papers.length);
      papers.push(...(await Promise.all(batch.map(papersWith))).flat());
      position += batch.length;
    }
    return papers;
  }

  return { count: filters ? null : keys.length, needsMoreLetters: short && words.length > 0, hasMore: () => position < keys.length, next };
}
