// Ranks papers by the index alone, before any row is loaded. SearchFiles.java writes what this reads.

import { abstractCandidates } from "./abstracts.js";
import { bestFirst, Evidence, IN_NAME, STRONG, WEAK } from "./evidence.js";
import { EXACT, likeness, OTHER_FORM } from "./likeness.js";
import { fileOf, load, unpack } from "./lookup.js";

// With fewer good matches than this, guesses follow them.
const ENOUGH = 10;
// A longer query has words to spare, and does not load more files for a doubtful one.
const FEW_WORDS = 4;

function* postings(text) {
  let key = 0;
  for (const value of unpack(text)) yield [key += Math.floor(value / 4), value % 4];
}

async function termsBeside(term) {
  const shape = await load("index");
  return (await load(`words/${fileOf(term.slice(0, shape.prefix_length), shape.word_files)}`)).words;
}

export async function isIndexed(term) {
  return Object.hasOwn(await termsBeside(term), term);
}

async function postingsOf(term) {
  return new Map(await isIndexed(term) ? postings((await termsBeside(term))[term]) : []);
}

/** Evidence by a paper's key. */
class Findings extends Map {
  of(key) {
    return this.get(key) ?? this.set(key, new Evidence()).get(key);
  }

  /** Enters each term that is like the word, in the files of those texts. */
  async consult(word, texts) {
    for (const file of new Set(await Promise.all(texts.map(termsBeside)))) {
      for (const term in file) {
        const kind = !term.includes(" ") && likeness(word, term);
        if (!kind) continue;
        for (const [key, weight] of postings(file[term])) {
          for (const part of word.parts ?? [word]) this.of(key).add(part, kind, weight);
          if (word.isJoin && kind === EXACT && weight !== IN_NAME) this.of(key).bonus++;
        }
      }
    }
  }

  /** Sets how rare the word is, whether any paper has it, and whether it may be a given name. */
  survey(word, papers) {
    let sure = 0, guessed = 0, inNames = 0;
    for (const { matches } of this.values()) {
      const match = matches.get(word);
      if (match?.kind.isGuess) guessed++;
      else if (match) [sure, inNames] = [sure + 1, inNames + (match.weight === IN_NAME)];
    }
    Object.assign(word, { rarity: word.isInitial ? 1 : Math.log(2 + papers / (sure || guessed || 1)), isUnknown: !sure, mayBeName: 2 * inNames >= sure });
  }

  enterPerson(person, keys) {
    for (const key of keys) this.of(key).addPerson(person, { isSame: this.of(key).matches.get(person.given)?.kind === EXACT, mayBeSame: true });
  }

  /** Tries "dataset" as "data set", and a word that no paper has as mistyped in the letters that choose its file. */
  async widen(word, shape) {
    const { text } = word;
    const file = await termsBeside(text);
    const cuts = [...text].map((letter, i) => i).filter((i) => i >= 3 && i <= text.length - 3 && Object.hasOwn(file, text.slice(0, i)));
    await Promise.all(cuts.slice(-2).map(async (cut) => {
      const [heads, tails] = await Promise.all([text.slice(0, cut), text.slice(cut)].map(postingsOf));
      for (const [key, weight] of heads) if (tails.has(key)) this.of(key).add(word, OTHER_FORM, weight);
    }));
    if (!word.isUnknown || [...this.values()].some(({ matches }) => matches.has(word))) return;
    await this.consult(word, Array.from({ length: shape.prefix_length }, (_, i) =>
      [text.slice(0, i) + text.slice(i + 1), text.slice(0, i) + text[i + 1] + text[i] + text.slice(i + 2)]).flat());
  }
}

async function gather(query, shape) {
  const findings = new Findings();
  const lookedUp = [...query.needed.filter((word) => !word.isInitial), ...query.joins.filter((join) => join.isLookedUp)];
  const [persons] = await Promise.all([
    Promise.all(query.persons.map(({ term }) => postingsOf(term))),
    ...lookedUp.map((word) => findings.consult(word, [word.text, ...(word.isJoin ? [] : word.forms)]))]);
  const survey = () => query.needed.forEach((word) => findings.survey(word, 2 ** (shape.paper_bits + 5)));
  survey();
  query.persons.forEach((person, i) => findings.enterPerson(person, persons[i].keys()));
  if (query.needed.length <= FEW_WORDS && ![...findings.values()].some((evidence) => !evidence.standing(query).missing)) {
    await Promise.all(query.needed.filter((word) => word.forms.size && word.text.length > 3).map((word) => findings.widen(word, shape)));
    survey();
  }
  return findings;
}

/** The most words that a result may lack: one more than the best paper does, while it still has a fair share. */
function allowedMissing(fewestMissing, wordCount) {
  const most = Math.max(0, wordCount - fewestMissing);
  const least = Math.max(most - 1, Math.min(most, wordCount < 5 ? 2 : 3), Math.min(3, Math.ceil(wordCount / 3)));
  return wordCount - least;
}

/**
 * The best that a row could show. The index cannot tell for a last word that is too short to choose a file,
 * for the "C." of "C. elegans", or for a word that is mistyped in its first letters.
 */
function hope({ evidence, missing, isNear, score }, query, shape) {
  const isInTitle = (word) => evidence.matches.get(word)?.weight > IN_NAME;
  const lacking = missing ? query.needed.filter((word) => !evidence.matches.has(word)) : [];
  const unseen = lacking.filter((word) => (word.isOpen && word.text.length < shape.prefix_length)
    || (word.isInitial && query.joins.some(({ parts }) => parts.includes(word) && parts.some(isInTitle))));
  const mistyped = lacking.filter((word) => word.isUnknown && word.forms.size && !unseen.includes(word));
  return {
    tier: missing > unseen.length || [...evidence.matches.values()].some(({ kind }) => kind.isGuess) ? WEAK : STRONG,
    lacks: missing - unseen.length,
    missing: missing - unseen.length - mistyped.length,
    isNear: unseen.length ? missing > unseen.length || [...evidence.matches.values()].some(({ kind }) => kind.isNear) : isNear,
    score,
  };
}

/**
 * Gives {candidates, admits(standing), filters, count}. `filters` is empty where they would leave none of the best
 * papers. `count` is of keys that match exactly, which a few papers share, or null if only rows can tell.
 */
export async function findCandidates(query) {
  const shape = await load("index");
  const [findings, ...filterKeys] = await Promise.all([gather(query, shape), ...query.filters.map(async ({ terms }) =>
    new Set((await Promise.all(terms.map(postingsOf))).flatMap((list) => [...list.keys()])))]);
  if (!query.needed.length) filterKeys[0]?.forEach((key) => findings.of(key));
  const inTitles = [...findings].map(([key, evidence]) => ({ key, evidence, ...evidence.standing(query) }));
  const inAbstracts = await abstractCandidates(query, findings, shape);
  const passes = ({ key }) => filterKeys.every((keys) => keys.has(key));
  const fewestMissing = (list) => list.reduce((least, { missing }) => Math.min(least, missing), Infinity);
  const fewest = (test) => fewestMissing([...inTitles, ...inAbstracts].filter(test));
  const isNarrowed = !query.needed.length || fewest(passes) === fewest(() => true);
  const [pool, abstracts] = [inTitles, inAbstracts].map((list) => (isNarrowed ? list.filter(passes) : list));

  const sure = new Set([...pool.filter(({ isGuess }) => !isGuess), ...abstracts.filter(({ missing }) => !missing)].map(({ key }) => key));
  const hasEnough = pool.filter(({ isGuess }) => !isGuess).length >= ENOUGH;
  const allowed = hasEnough ? 0 : allowedMissing(fewestMissing(pool), query.needed.length);
  // Where enough papers have every word, those that lack one are no help.
  const mayLack = sure.size < ENOUGH ? allowed : 0;
  const candidates = pool.filter(({ missing }) => missing <= allowed + 2)
    .map((candidate) => ({ ...candidate, hope: hope(candidate, query, shape) }))
    .filter(({ hope, isGuess, missing }) => hope.lacks <= allowed && hope.missing <= mayLack && !(hasEnough && isGuess && !missing))
    .concat(abstracts.filter(({ missing }) => !missing || !sure.size))
    .sort((a, b) => bestFirst(a.hope, b.hope) || a.key - b.key);
  const exact = candidates.filter(({ hope }) => !hope.isNear);
  return {
    candidates,
    admits: ({ missing, isGuess }) => missing <= allowed && !(hasEnough && isGuess),
    filters: isNarrowed ? query.filters : [],
    count: exact.some(({ isNear }) => isNear) ? null : exact.length,
  };
}
