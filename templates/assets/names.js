// Divides one author's name, and tells people from groups and places, as Name.java and Affiliations.java do.

import table from "./names-table.js";
import { fold } from "./terms.js";
import { toUnicode } from "./typeset.js";

export const [GROUP, INSTITUTION, ADDRESS, OTHER] = [0, 1, 2, 3];
const EAST_ASIAN = /^[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]/u;

function kindOfWord(word, position) {
  if (position === 0 && table.first_words_of_towns.includes(word)) return ADDRESS;
  if (table.groups.includes(word)) return GROUP;
  if (table.institutions.includes(word) || table.institution_stems.some((stem) => word.startsWith(stem))) return INSTITUTION;
  return table.addresses.includes(word) ? ADDRESS : OTHER;
}

export function kindOf(text) {
  if (text.endsWith(" Coll.")) return GROUP;
  const words = fold(text.includes("\\") ? toUnicode(text) : text);
  return words.map(kindOfWord).reduce((a, b) => Math.min(a, b), table.towns.includes(words.join(" ")) ? ADDRESS : OTHER);
}

export const isSuffix = (word) => table.suffixes.includes(word);
export const isInitial = (word) => word.endsWith(".") && (word.length <= 3 || word.indexOf(".") < word.length - 1);

/** Splits at spaces, and after the stops of initials that run together. */
export function wordsOf(text) {
  const words = [];
  for (const word of text.split(/ |(?<=\.)(?=\p{L})(?=[\0-\uffff])/u).filter(Boolean)) {
    if (word[0] === "-" && words.length) words[words.length - 1] += word;
    else words.push(word);
  }
  return words;
}

const spaced = (text) => text.replaceAll("\xa0", " ");
export const whole = (text) => ({ given: "", surname: spaced(text), family: spaced(text), suffix: "" });

/** Gives {given, surname, family, suffix}. A surname is a family name with its particle. Only a person has a given name. */
export function nameOf(text) {
  const words = wordsOf(text);
  const suffix = words.length > 2 && isSuffix(words.at(-1)) ? words.pop() : "";
  const last = words.length - 1;
  if (last < 1 || isInitial(words[last]) || isSuffix(words[last]) || !/^\p{L}/u.test(text) || EAST_ASIAN.test(text)
    || (/\p{Lowercase}/u.test(text[0]) && table.particles.includes(words[0]))) return whole(text);
  let particle = 1;
  while (particle < last && !table.particles.includes(words[particle]) && !(particle + 1 < last && table.conjunctions.includes(words[particle + 1]))) particle++;
  let family = particle;
  while (family < last && !/\p{Uppercase}/u.test(words[family][0])) family++;
  const join = (from, to) => spaced(words.slice(from, to).join(" "));
  return { given: join(0, particle), surname: join(particle), family: join(family), suffix };
}

export const textOf = ({ given, surname, suffix }) => [given, surname, suffix].filter(Boolean).join(" ");
