// Compares a query with a paper's row, which shows what the index cannot: the order of words, and whose name is whose.

import { Evidence, IN_NAME } from "./evidence.js";
import { EXACT, likeness, OTHER_FORM } from "./likeness.js";
import { personOf, personTerm, piecesOf, termsOf } from "./terms.js";

const WHOLE_TITLE_BONUS = 10;
const WHOLE_NAME_BONUS = 3;
const CUT = / et al\.$/;

const spelling = (words) => words.map(({ text }) => text).join("");

/** Each {word, kind, term} where the text has a word of the query, or two of them joined. */
function matchesIn(text, query) {
  const terms = termsOf(text);
  return [...query.words, ...query.joins].flatMap((word) => terms.flatMap((term) => {
    const kind = likeness(word, term.text);
    if (!kind || (!word.isJoin && !word.isNeeded && kind !== EXACT)) return [];
    // "data set" answers "dataset", but two words do not answer a word that merely resembles them.
    if (term.isLoose && !word.isJoin) return kind === EXACT || kind === OTHER_FORM ? [{ word, kind: OTHER_FORM, term }] : [];
    return [{ word, kind, term }];
  }));
}

/** The places worth marking: no initial, no digit apart from its stem, and no guess at a word that is there. */
export function marksIn(text, query) {
  const matches = matchesIn(text, query).filter(({ word }) => word.isJoin || (word.isNeeded && !word.isInitial && !word.stem));
  return matches.filter(({ word, kind }) => !kind.isGuess || matches.every((other) => other.word !== word || other.kind.isGuess)).map(({ term }) => term);
}

export function passes(paper, { years, terms, category }) {
  if (years) return years.some((year) => paper.date.startsWith(year) || (terms.includes(year) && paper.title.includes(year)));
  return (paper.categories ?? category).toLowerCase().split(" ").some((own) => own === category || own.startsWith(`${category}.`));
}

function enterTitle(title, query, evidence) {
  const weight = title.length <= 45 ? 3 : title.length <= 80 ? 2 : 1;
  const phrases = new Set();
  for (const { word, kind } of matchesIn(title, query)) {
    for (const part of word.parts ?? [word]) evidence.add(part, kind, weight);
    if (word.isJoin) phrases.add(word);
  }
  evidence.bonus = phrases.size + (spelling(piecesOf(title)) === spelling(query.words) ? WHOLE_TITLE_BONUS : 0);
}

function enterName(name, query, evidence) {
  for (const { word, kind, term } of matchesIn(name, query)) {
    if (!word.isInitial && !term.isLoose) for (const part of word.parts ?? [word]) evidence.add(part, kind, IN_NAME);
  }
  const own = personOf(name);
  const named = query.persons.filter(({ term }) => own.given && term === personTerm(own.given, own.family));
  for (const person of named) evidence.addPerson(person, { isSame: person.given.text === own.given, mayBeSame: own.given.length === 1 });
  if (named.length && spelling(query.words).includes(spelling(piecesOf(name)))) evidence.bonus += WHOLE_NAME_BONUS;
  return named.map(({ family }) => family);
}

/** `indexed` is the index's evidence, which is believed for the names that a row leaves out. */
export function evidenceOf(paper, query, indexed) {
  const evidence = new Evidence();
  enterTitle(paper.title, query, evidence);
  const familiesSeen = paper.authors.replace(CUT, "").split(", ").flatMap((name) => enterName(name, query, evidence));
  if (CUT.test(paper.authors)) {
    for (const [word, { kind, weight }] of indexed.matches) if (weight === IN_NAME) evidence.add(word, kind, weight);
    for (const family of indexed.persons) if (!familiesSeen.includes(family)) evidence.persons.add(family);
  }
  return evidence;
}
