// Finds papers by words. The index proposes candidates, and their rows are loaded only as far as a page needs.

import { marksInPassage, standingByAbstract } from "./abstracts.js";
import { findCandidates, isIndexed } from "./candidates.js";
import { bestFirst } from "./evidence.js";
import { arxivIdOf, latestOf, load, papersWithKey } from "./lookup.js";
import { readQuery } from "./query.js";
import { evidenceOf, marksIn, passes } from "./rows.js";

export { fold } from "./terms.js";

const MOST_CANDIDATES_A_PAGE = 30;

/** As the paper's latest version. `matchedTitle` is set where that has another title. */
async function asShown(paper) {
  const latest = await latestOf(paper);
  return { ...latest, isNear: paper.isNear, passage: paper.passage, matchedTitle: latest.title === paper.title ? "" : paper.title };
}

/**
 * Gives {count, ignored, within, isRanked, needsMoreLetters, hasMore(), next(n), marksIn(text, isPassage)}.
 * `count` is about how many match exactly, or null if unknown. `within` words the year and categories that narrow them.
 * `ignored` names the year and categories, if no good match has them.
 */
export async function searchWords(written) {
  const shape = await load("index");
  const query = await readQuery(written, isIndexed);
  const { candidates, admits, filters, count } = await findCandidates(query);
  const ignored = query.filters.filter((filter) => !filters.includes(filter)).map(({ label }) => label);
  const shown = new Set();
  const nameOf = (paper) => arxivIdOf(paper) ?? paper.id;
  let waiting = [];
  let position = 0;

  async function read({ key, evidence: indexed, needsAbstract, hope }) {
    const papers = (await papersWithKey(key)).filter((paper) => filters.every((filter) => passes(paper, filter)));
    return (await Promise.all(papers.map(async (paper) => {
      const evidence = evidenceOf(paper, query, indexed);
      const standing = needsAbstract ? await standingByAbstract(paper, query, evidence, hope) : evidence.standing(query);
      return standing && (needsAbstract || admits(standing)) ? [{ ...paper, ...standing }] : [];
    }))).flat();
  }

  function enqueue(papers) {
    const queued = new Set(shown);
    waiting = [...waiting, ...papers].sort((a, b) => bestFirst(a, b) || b.date.localeCompare(a.date))
      .filter((paper) => !queued.has(nameOf(paper)) && queued.add(nameOf(paper)));
  }

  async function next(wanted) {
    const end = Math.min(candidates.length, position + MOST_CANDIDATES_A_PAGE);
    while (position < end) {
      const settled = waiting.filter((paper) => bestFirst(paper, candidates[position].hope) <= 0).length;
      if (settled >= wanted) break;
      const batch = candidates.slice(position, Math.min(end, position + Math.max(3, wanted - settled)));
      enqueue((await Promise.all(batch.map(read))).flat());
      position += batch.length;
    }
    const papers = await Promise.all(waiting.slice(0, wanted).map(asShown));
    for (const paper of waiting.splice(0, wanted)) shown.add(nameOf(paper));
    return ignored.length ? papers.map((paper) => ({ ...paper, isNear: true })) : papers;
  }

  const last = query.needed.at(-1);
  return {
    count: ignored.length ? 0 : count,
    ignored,
    within: filters.map(({ phrase }) => phrase).join(" "),
    isRanked: query.needed.length > 0,
    needsMoreLetters: !!last?.isOpen && /^[a-z]/.test(last.text) && last.text.length < shape.prefix_length,
    hasMore: () => position < candidates.length || waiting.length > 0,
    next,
    marksIn: (text, isPassage) => (isPassage ? marksInPassage : marksIn)(text, query),
  };
}
