// Reads the static index. SearchShape.java says how it is cut into files.

export const root = new URL("../", import.meta.url);
const ID_DIGITS = "234567ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const PACKED_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const files = new Map();

export const pageOf = (id) => new URL(`pith/${id}/${document.documentElement.dataset.links === "files" ? "index.html" : ""}`, root);

export function load(name) {
  if (!files.has(name)) {
    const file = fetch(new URL(`search/${name}.json`, root)).then((response) => {
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      return response.json();
    });
    file.catch(() => files.delete(name));
    files.set(name, file);
  }
  return files.get(name);
}

export function fileOf(text, fileCount) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash ^ (hash >>> 16)) & (fileCount - 1);
}

export function leadingBits(id, count) {
  const first40 = [...id.slice(0, 8)].reduce((bits, digit) => bits * 32 + ID_DIGITS.indexOf(digit), 0);
  return Math.floor(first40 / 2 ** (40 - count));
}

/** The numbers in a packed list. Postings.java packs them. */
export function* unpack(text = "") {
  let value = 0, scale = 1;
  for (const character of text) {
    const digit = PACKED_DIGITS.indexOf(character);
    value += (digit % 32) * scale;
    scale *= 32;
    if (digit < 32) {
      yield value;
      [value, scale] = [0, 1];
    }
  }
}

export async function papersIn(file) {
  const { rows } = await load(`papers/${file}`);
  return rows.map(([id, title, authors, source, date, categories, marks = "", unsignedAuthors]) =>
    ({ id, title, authors: unsignedAuthors ?? authors, source, date, categories, marks }));
}

/** The word indexes know a paper by its key, which a few share. */
export async function papersWithKey(key) {
  const shape = await load("index");
  return (await papersIn(Math.floor(key / 2 ** (shape.key_bits - shape.paper_bits)))).filter(({ id }) => leadingBits(id, shape.key_bits) === key);
}

export const arxivIdOf = ({ source }) => /^arXiv:(.+?)(?:v\d+)?$/.exec(source)?.[1];

export async function papersStarting(prefix) {
  const shape = await load("index");
  return (await papersIn(leadingBits(prefix, shape.paper_bits))).filter(({ id }) => id.startsWith(prefix));
}

/** The latest last. */
export async function versionsOf(arxivId) {
  const shape = await load("index");
  const { rows } = await load(`arxiv/${fileOf(arxivId, shape.arxiv_files)}`);
  return rows.filter(([paper]) => paper === arxivId).map(([, version, id, marks]) => ({ version, id, marks })).sort((a, b) => a.version - b.version);
}

/** The IDs that an identifier names, and for an arXiv version that is not held, the IDs of those that are. */
export async function resolve(identifier) {
  if (identifier.pith) return { ids: (await papersStarting(identifier.pith)).map(({ id }) => id), others: [] };
  const latestFirst = (await versionsOf(identifier.arxiv)).reverse();
  const wanted = latestFirst.filter(({ version }) => !identifier.version || version === identifier.version);
  return { ids: wanted.slice(0, 1).map(({ id }) => id), others: latestFirst.map(({ id }) => id) };
}

/** The row of the paper's latest version that is held. */
export async function latestOf(paper) {
  const arxiv = arxivIdOf(paper);
  const [id = paper.id] = arxiv ? (await resolve({ arxiv, version: 0 })).ids : [];
  const [latest = paper] = id === paper.id ? [] : await papersStarting(id);
  return latest;
}
