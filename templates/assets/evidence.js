// What is known of how one paper matches a query, from the index or from its row, and how that ranks it.

import { EXACT, GUESS } from "./likeness.js";

// By a posting's weight: a name, then a long, a middling and a short title. Last, an abstract.
const WEIGHTS = [1.1, 1, 1.2, 1.4, 0.1];
export const IN_NAME = 0, IN_ABSTRACT = 4;
// Papers whose title and names have every word come first, then those that need their abstract, and then guesses.
export const STRONG = 0, BY_ABSTRACT = 1, WEAK = 2;
const PERSON_BONUS = 8;

export class Evidence {
  /** For each word of the query, its best {kind, weight, worth}. */
  matches = new Map();
  /** The words that are the family name of a person whom the query names. */
  persons = new Set();
  bonus = 0;

  add(word, kind, weight) {
    // A letter in a name is just someone's initial.
    const worth = kind.worth * (weight === IN_NAME && word.text.length === 1 ? 0.3 : WEIGHTS[weight]);
    const old = this.matches.get(word);
    const isBetter = !old || (!old.kind.isNear === !kind.isNear ? worth > old.worth : old.kind.isNear);
    if (isBetter) this.matches.set(word, { kind, weight, worth });
  }

  /** For an author with that person's family name and first letter, whose given name is known to be, or may be, the same. */
  addPerson({ given, family, middle, isInOrder }, { isSame, mayBeSame }) {
    if (isSame || given.text.length === 1) {
      this.persons.add(family);
      for (const word of [given, ...middle]) this.add(word, EXACT, IN_NAME);
    } else if (mayBeSame && isInOrder && given.mayBeName) {
      this.add(given, GUESS, IN_NAME);
    }
  }

  /** A rare word counts for more. */
  standing({ needed }) {
    const standing = { missing: 0, isNear: false, isGuess: false, score: this.bonus + PERSON_BONUS * this.persons.size };
    for (const word of needed) {
      const match = word.stem?.isNeeded && !this.matches.has(word.stem) ? null : this.matches.get(word);
      standing.missing += match ? 0 : 1;
      standing.isNear ||= !match || !!match.kind.isNear;
      standing.isGuess ||= !match || !!match.kind.isGuess;
      standing.score += (match?.worth ?? 0) * word.rarity;
    }
    return { ...standing, tier: standing.isGuess ? WEAK : STRONG };
  }
}

/** Within a tier, exact matches first, then those that lack the fewest words. */
export const bestFirst = (a, b) => a.tier - b.tier || a.isNear - b.isNear || a.missing - b.missing || b.score - a.score;
