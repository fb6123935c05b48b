// One entry of a list, and the rule for which id is its own. EntryFields.java gives the reasons.

import { fold } from "../terms.js";
import { clean, shorten } from "../typeset.js";
import { among, damage, isDamaged, isNumber, restored } from "./written-ids.js";

const ROLES = Object.entries({
  id: /^(?:arxiv|eprint|pith)(?:id|ids|no|nr|number|identifier|url|link)?$/,
  place: /^(?:doi|ur[li]|links?|pdf(?:url)?|ee|journal(?:title)?|containertitle|publication(?:title)?|venue|booktitle|howpublished|publisher|archive(?:location)?|source|institution|series)$/,
  number: /^(?:volume|number|issue|eid|pages?|reportnumber)$/,
  note: /^(?:note|extra|addendum)$/,
  title: /^(?:paper|article|document|item)?(?:title|titel|titre|titulo)$/,
  archive: /^(?:eprinttype|archiveprefix)$/,
  other: /^/,
});
const ARXIV = /arxiv|^corr$/i;
const MARKED = /arxiv|pith|abs\/|\.co\/papers\/|^[a-z.-]{2,20}\/\d{7}/i;
const OWN_CLAUSE = /^(?:[\W_]|arxiv|preprint|e-?prints?|available|online|also|cite|at|on|as|from|url|href|doi|id|number){0,40}(?:https?:\/\/|\.org|abs\/|\d{2}|pith|[a-z.-]{2,20}\/\d)/i;
const MARKUP = /<\/?(?:i|b|em|sub|sup|sc|scp|span|mml:\w+)(?: [^<>]{0,200})?>/gi;
export const CUT_ID = /arxiv(?::|\.org\/abs\/) ?\d[\d.]*/i;

export const lettersOf = (name) => fold(name).join("").replace(/[^a-z]/g, "");
export const roleOf = (name) => ROLES.find(([, names]) => names.test(lettersOf(name)))[0];

/** As ListEntry.java, where the kinds are explained. */
function entry(line, key, kind, { identifier = null, title = "", remark = "" }) {
  const plain = title.replace(MARKUP, "").replaceAll("&nbsp;", " ").replaceAll("&amp;", "&");
  return { line, key: shorten(clean(key), 200), kind, identifier, title: shorten(clean(plain), 1000), remark: shorten(clean(remark), 300) };
}

export const identified = (line, key, identifier, title) => entry(line, key, "identified", { identifier, title });
export const lacking = (line, key, kind, remark) => entry(line, key, kind, { remark });
export const unreadable = (line, key, cause) => lacking(line, key, "unreadable", cause);

function read(value, mayBeBare) {
  if (/^(?:file:|[a-z]:[\\/]|~?\/)/i.test(value)) return [];
  if (mayBeBare && isNumber(value)) return restored(value, 0);
  return (mayBeBare && !value.includes("/")) || MARKED.test(value) ? among(value) : [];
}

/** `fields` are [role, value]. `certain` are ids that the format's reader has found by its own rule. */
export function entryOf(line, key, fields, certain = []) {
  const all = (wanted) => fields.filter(([role]) => role === wanted).map(([, value]) => value.trim()).filter(Boolean);
  const bare = (role) => all(role).map((value) => value.replaceAll("}{", " ").replace(/[{}]/g, ""));
  const clauses = bare("note").flatMap((note) => note.split(/\n|[,;] |(?<=\D)\. /)).filter((clause) => OWN_CLAUSE.test(clause));
  const isEprintOfArxiv = all("archive").every((archive) => ARXIV.test(archive));
  const isAtArxiv = bare("place").some((place) => ARXIV.test(place));
  const found = [
    ...certain,
    ...bare("id").flatMap((value) => read(value, isEprintOfArxiv)),
    ...bare("place").flatMap((value) => read(value, false)),
    ...bare("number").flatMap((value) => read(value, isAtArxiv)),
    ...clauses.flatMap((value) => read(value, false)),
  ];
  const [title] = all("title");
  if (found.length) return identified(line, key, found.find((id) => id.startsWith(`${found[0]}v`)) ?? found[0], title);
  const damaged = bare("id").find((value) => isEprintOfArxiv && isDamaged(value))
    ?? [...bare("place"), ...clauses].map((value) => CUT_ID.exec(value)?.[0]).find(Boolean);
  return damaged ? unreadable(line, key, damage(damaged)) : entry(line, key, "without_id", { title });
}
