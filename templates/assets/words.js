// Finds papers by words. The index proposes candidates, and their rows are loaded only as far as a page needs.

import { findCandidates, isIndexed } from "./candidates.js";
import { bestFirst } from "./evidence.js";
import { leadingBits, load, papersIn, papersStarting, resolve } from "./lookup.js";
import { readQuery } from "./query.js";
import { marksIn, passes, standingOf } from "./rows.js";

export { fold } from "./terms.js";

const MOST_CANDIDATES_A_PAGE = 30;

const arxivIdOf = ({ source }) => /^arXiv:(.+?)(?:v\d+)?$/.exec(source)?.[1];

/** The paper's latest version that is held. `matchedTitle` is set where that has another title. */
async function latestOf(paper) {
  const arxiv = arxivIdOf(paper);
  const [id = paper.id] = arxiv ? (await resolve({ arxiv, version: 0 })).ids : [];
  const [latest = paper] = id === paper.id ? [] : await papersStarting(id);
  return { ...latest, isNear: paper.isNear, matchedTitle: latest.title === paper.title ? "" : paper.title };
}

/**
 * Gives {count, ignored, needsMoreLetters, hasMore(), next(n), marksIn(text)}. `count` is about how many match exactly,
 * or null if unknown. `ignored` names the year and categories, if no good match has them.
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

  async function read({ key, evidence }) {
    const file = await papersIn(Math.floor(key / 2 ** (shape.key_bits - shape.paper_bits)));
    return file.filter((paper) => leadingBits(paper.id, shape.key_bits) === key && filters.every((filter) => passes(paper, filter)))
      .map((paper) => ({ ...paper, ...standingOf(paper, query, evidence) })).filter(admits);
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
    const papers = await Promise.all(waiting.slice(0, wanted).map(latestOf));
    for (const paper of waiting.splice(0, wanted)) shown.add(nameOf(paper));
    return ignored.length ? papers.map((paper) => ({ ...paper, isNear: true })) : papers;
  }

  const last = query.needed.at(-1);
  return {
    count: ignored.length ? 0 : count,
    ignored,
    needsMoreLetters: !!last?.isOpen && /^[a-z]/.test(last.text) && last.text.length < shape.prefix_length,
    hasMore: () => position < candidates.length || waiting.length > 0,
    next,
    marksIn: (text) => marksIn(text, query),
  };
}
