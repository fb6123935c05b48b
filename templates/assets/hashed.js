// Reads the indexes of abstracts and of names, which HashedIndex.java writes.

import { fileOf, load, unpack } from "./lookup.js";

const FILE_BITS = 10;

export const hashOf = (term) => fileOf(term, 2 ** 31);

/** The term's postings, ascending. A few may be those of another term with the same hash. */
export async function hashedPostings(group, term) {
  const { segment_bits: segmentBits, files } = (await load("index"))[group];
  const hash = hashOf(term);
  const segments = await Promise.all(Array.from({ length: 2 ** segmentBits }, (_, i) => load(`${group}/${i * files + (hash % files)}`)));
  return segments.flatMap(({ terms }) => {
    let posting = 0;
    return [...unpack(terms[(hash >> FILE_BITS).toString(36)])].map((step) => (posting += step));
  });
}
