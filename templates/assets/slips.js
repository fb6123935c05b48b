// What a text that is no identifier may have been meant as. A command never guesses, but a reader can see where a guess leads.

import { papersStarting, resolve } from "./lookup.js";

const PITH = /^(?<mark>(?:\S*(?:pith|paper)\/)?(?:pith: ?)?)(?:\d{4}:)?(?<id>[a-z\d][a-z\d -]{2,40})(?:\.{3}|…)?\/?$/i;
const ARXIV = /^(?:\S*\/|arxiv:? ?)?(?<month>\d{1,2}(?:0[1-9]|1[0-2]))[.,](?<number>\d{1,6})(?: ?v(?<version>\d{1,4}))?\/?$/i;
const JOURNAL_DOI = /^(?:\S*doi\.org\/|doi:? ?)?(10\.(?!48550\/arxiv)\d{4,9}\/\S+?)[.,;]?$/i;
const LOOK_ALIKES = { 0: "O", 1: "IL", 8: "B" };
const SHORTEST = 8, WHOLE = 26, MOST_SPELLINGS = 8;

async function asPithNumber(text) {
  const { mark, id: written } = PITH.exec(text)?.groups ?? {};
  const id = (mark ? written.replace(/[ -]/g, "") : written)?.toUpperCase();
  // Without its "pith:", it must not look like a word or a plain number.
  if (!id || (!mark && (id.length < SHORTEST || !/^(?=.*[A-Z])\w+$/.test(id) || (written !== id && !/\d/.test(id))))) return null;
  if (id.length < SHORTEST) return { ids: [], advice: `This looks like the start of a Pith Number. Give at least its first ${SHORTEST} characters.` };
  const spellings = [...id].reduce((starts, letter) =>
    starts.flatMap((start) => [...LOOK_ALIKES[letter] ?? letter].map((like) => start + like)).slice(0, MOST_SPELLINGS), [""]);
  const held = (prefixes) => Promise.all(prefixes.filter((prefix) => !prefix.includes("9")).map(papersStarting))
    .then((lists) => [...new Set(lists.flat().map((paper) => paper.id))]);
  const ids = await held(spellings);
  if (ids.length) return { ids, isSure: ids.length === 1, advice: "This looks like a Pith Number. These records fit it." };
  const close = await held(spellings.map((spelling) => spelling.slice(0, SHORTEST)));
  if (close.length) return { ids: close, advice: "This looks like a mistyped Pith Number. No record here has it, but this one starts in the same way." };
  return {
    ids: [],
    mayBeWords: !mark && id.length < 20,
    advice: `This looks like a Pith Number, but no record here fits it. A whole one ends in ${WHOLE} characters, from A to Z and 2 to 7. Try the paper’s arXiv id or its title.`,
  };
}

/** A spreadsheet takes an arXiv id for a number, and drops the zeros at both of its ends. */
async function asArxivId(text) {
  const { month, number, version = 0 } = ARXIV.exec(text)?.groups ?? {};
  if (!month) return null;
  const [yymm, digits] = [month.padStart(4, "0"), month < 1500 ? 4 : 5];
  if (yymm < "0704") return null;
  const papers = new Set(number.length > digits ? [] : [number.padEnd(digits, "0"), number.padStart(digits, "0")].map((whole) => `${yymm}.${whole}`));
  const meant = [...papers].map((arxiv) => ({ arxiv, version: Number(version) }));
  if (number.length === digits) return { identifier: meant[0] };
  const ids = (await Promise.all(meant.map(resolve))).flatMap((answer) => answer.ids);
  return {
    ids,
    mayBeWords: !ids.length && number.length < 3,
    advice: `This looks like an arXiv id, but one of that month has ${digits} digits after its point. ${ids.length ? "Did you mean this?" : "Check it, or try the paper’s title."}`,
  };
}

function asJournalDoi(text) {
  const doi = JOURNAL_DOI.exec(text)?.[1];
  return doi && { ids: [], doi, advice: "This looks like a journal’s DOI. The records here know a paper only by arXiv’s own, so try its title or its arXiv id." };
}

/**
 * Gives {identifier} where only one can be meant, or {ids, isSure, advice, mayBeWords, doi}, or null.
 * `isSure` says that the one record among the `ids` is the one that is meant.
 */
export async function guess(text) {
  return asJournalDoi(text) || await asArxivId(text) || asPithNumber(text);
}
