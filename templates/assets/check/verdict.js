// What the signed records say of a reference, as in CheckedReference.java. Both run vectors/verdicts.txt.

import { parseIdentifier } from "../identifiers.js";
import { readable } from "../typeset.js";
import { citedTitle } from "./cited-title.js";

const UNCHECKED = ["no_identifier", "not_found", "unreadable_entry", "transfer_failed"];

function verdict(entry, problems, record = null, isTitleCompared = false) {
  const codes = problems.map(({ code }) => code).filter((code) => code !== "newer_version");
  const status = !codes.length ? "fine" : codes.every((code) => UNCHECKED.includes(code)) ? "unchecked" : "attention";
  return { entry, status, problems, record, isTitleCompared };
}

function mismatch(entry, titled, latest) {
  const { label, title } = titled.at(-1);
  const doubt = titled.length < latest.version ? ", unless a version that was not found had that title" : "";
  return {
    code: "title_mismatch",
    message: `It is cited as “${readable(entry.title)}”, but the signed title of ${label} is “${readable(title)}”. The id may be mistyped, or the reference invented${doubt}.`,
  };
}

/** `versions` are all that are known of the paper, the latest last, as records.js gives them. `failure` says why more may exist. */
export function verdictOn(entry, versions, failure) {
  if (entry.kind === "unreadable") return verdict(entry, [{ code: "unreadable_entry", message: `It cannot be read: ${entry.remark}.` }]);
  if (!entry.identifier) return verdict(entry, [{ code: "no_identifier", message: "It has no arXiv id or Pith Number." }]);
  const cited = parseIdentifier(entry.identifier);
  const lack = failure
    ? { code: "transfer_failed", message: `A record could not be had: ${failure}.` }
    : { code: "not_found", message: `No signed record of ${entry.identifier} was found.` };
  const named = versions.filter(({ id, version }) => (cited.pith ? id.startsWith(cited.pith) : [0, version].includes(cited.version)));
  if (cited.pith && named.length > 1) return verdict(entry, [{ code: "not_found", message: "Several records start so. Give the whole Pith Number." }]);
  if (!versions.length) return verdict(entry, [lack]);

  const latest = versions.at(-1);
  const record = named.at(-1) ?? latest;
  const titled = versions.filter(({ title }) => title);
  const isOf = titled.length ? citedTitle(entry.title) : null;
  const version = cited.version ?? record.version;
  const problems = [
    isOf && !titled.some(({ title }) => isOf(title)) && mismatch(entry, titled, latest),
    latest.isWithdrawn && { code: "withdrawn_on_arxiv", message: "arXiv says that the paper was withdrawn. No signature covers that." },
    ...record.notices,
    version > 0 && version < latest.version && { code: "newer_version", message: `It cites version ${version}, and version ${latest.version} exists.` },
    (failure || version > latest.version) && lack,
  ];
  return verdict(entry, problems.filter(Boolean), record, Boolean(isOf));
}
