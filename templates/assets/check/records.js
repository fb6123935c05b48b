// Finds and verifies the versions of a paper that this mirror holds, and takes from each what SignedVersion.java does.

import { checkDocument } from "../checks.js";
import { wordsOf } from "../corrections.js";
import { findingsOf } from "../findings.js";
import { papersStarting, root, versionsOf } from "../lookup.js";
import { sourceOf } from "../signed.js";
import { clean, shorten, shown } from "../typeset.js";

const DROPPED = { code: "event_dropped", message: "The latest bundle lacks a signed event that an earlier one has. The mirror keeps both, and the record's page shows the event." };

function correction({ json, key }) {
  const words = wordsOf(json);
  const signer = key.trusted ? "a trusted key" : "a key that nobody here vouches for";
  return { code: "corrected", message: `A correction, signed by ${signer}, ${words ? `says: ${words}` : "has no text."}` };
}

function finding({ standing, type, work, note }) {
  const about = [standing, clean(type.replaceAll("_", " ")), work && `of the cited work ${work}`].filter(Boolean).join(", ");
  return { code: "integrity_finding", message: `A signed automatic finding, which is no verdict on the paper${shorten(clean(`: ${about}. ${note}`), 800)}` };
}

/** `marks` are the index's word for what the document itself cannot show. */
async function verified({ id, marks = "" }, keys) {
  const get = (path) => fetch(new URL(path, root), { cache: "no-cache" });
  const response = await get(marks.includes("record_only") ? `pith/${id}.json` : `pith/${id}/bundle.json`);
  if (!response.ok) throw new Error(`this mirror gave HTTP ${response.status}`);
  const { rejection, number, title, isBundle, content } = await checkDocument(new Uint8Array(await response.arrayBuffer()), keys);
  if (rejection) throw new Error(`this mirror’s copy failed verification. ${rejection.replace(/\.$/, "")}`);
  if (!number.endsWith(`:${id}`)) throw new Error("this mirror gave another record");
  const notices = [
    ...content.applied.filter(({ type }) => type === "correction").map(correction),
    ...findingsOf(content.applied).filter(({ standing }) => standing !== "withdrawn").map(finding),
    ...marks.includes("event_dropped") ? [DROPPED] : [],
  ];
  return { id, number, ...sourceOf(content.record), title: title.trim() && shown.title(title), isBundle, isWithdrawn: marks.includes("withdrawn_on_arxiv"), notices };
}

/** Gives a function from an identifier to the versions of its paper, the latest last. It verifies each document once. */
export function recordsUnder(keys) {
  const known = new Map();
  const verifyAll = (rows) => Promise.all(rows.map((row) => known.get(row.id) ?? known.set(row.id, verified(row, keys)).get(row.id)));

  async function ofPaper(arxivId) {
    const versions = await verifyAll(await versionsOf(arxivId));
    if (versions.some((record) => record.arxivId !== arxivId)) throw new Error("this mirror’s index leads to another paper");
    return versions.sort((a, b) => a.version - b.version);
  }

  return async ({ pith, arxiv }) => {
    if (arxiv) return ofPaper(arxiv);
    const named = await verifyAll(await papersStarting(pith));
    return named.length === 1 && named[0].arxivId ? [...new Set([...named, ...await ofPaper(named[0].arxivId)])].sort((a, b) => a.version - b.version) : named;
  };
}
