// Which events of a bundle count, as in EventChecks.java and EventLog.java.

import { digest, hex, importKey, signerOf } from "./digests.js";
import { at, byTime, list, text, timeOf } from "./fields.js";

export const INTEGRITY = "pith.integrity.v1";
const REGISTRY_TYPES = ["record_created", "graph_snapshot"];

export const knownVersion = (owner, field) => at(owner, field) === undefined || /^1(\.|$)/.test(text(owner, field));

async function usualEnvelope(json, identity, keys) {
  const signed = await digest(json, "signature", "content_sha256", "event_id");
  const id = `sha256:${hex(signed)}`;
  const fingerprint = text(json, "signer", "public_key_fingerprint")
    || keys.find((key) => !key.trusted && key.name && key.name === text(json, "signer", "key_id"))?.fingerprint;
  const holds = knownVersion(json, "schema_version") && text(json, "signature", "algorithm") === "ed25519"
    && text(json, "content_sha256") === hex(signed) && text(json, "event_id") === id;
  const key = holds && await signerOf(at(json, "signature"), signed, keys.filter((candidate) => candidate.fingerprint === fingerprint));
  return { id, key, isForeign: text(json, "subject_pith_number") !== identity.number };
}

async function shortEnvelope(json, identity, keys) {
  const signed = await digest(at(json, "payload"));
  const key = text(json, "payload_sha256") === hex(signed) && await signerOf(json, signed, keys.filter(({ trusted }) => trusted));
  const paper = text(json, "payload", "arxiv_id");
  const isForeign = paper !== "" && paper.replace(/v\d+$/, "") !== text(identity.record, "source", "id");
  return { id: `sha256:${hex(await digest(json, "signature_b64"))}`, key, isForeign };
}

async function checkEvent(json, identity, keys) {
  const [type, time] = [text(json, "event_type"), timeOf(text(json, "created_at"))];
  const isShort = type === INTEGRITY && at(json, "payload_sha256") !== undefined && at(json, "signature") === undefined;
  const { id, key, isForeign } = await (isShort ? shortEnvelope : usualEnvelope)(json, identity, keys);
  if (!key || !type || (!key.trusted && REGISTRY_TYPES.includes(type))) return { fault: "invalid_event" };
  if (isForeign) return { fault: "foreign_event" };
  return time ? { json, type, id, time, key } : { fault: "invalid_event" };
}

/** Gives the distinct `valid` events by time, those of them that are `applied`, and a code for each other one in `faults`. */
export async function checkEvents(bundle, identity, trusted) {
  const carried = await Promise.all(list(bundle, "public_keys").map((entry) => importKey(text(entry, "key_id"), text(entry, "public_key_b64"), false).catch(() => null)));
  const keys = [...trusted, ...carried.filter(Boolean)];
  const checked = await Promise.all(list(bundle, "events").map((event) => checkEvent(event, identity, keys)));
  const byId = new Map(checked.filter(({ fault }) => !fault).map((event) => [event.id, event]));
  const valid = [...byId.values()].sort((a, b) => byTime(a.time, b.time) || (a.id < b.id ? -1 : 1));
  const superseded = new Set(valid.flatMap(({ json, key }) => list(json, "supersedes").filter((id) => byId.get(id)?.key.fingerprint === key.fingerprint)));
  return { valid, applied: valid.filter(({ id }) => !superseded.has(id)), faults: checked.map(({ fault }) => fault).filter(Boolean) };
}

export const lastSnapshot = (applied) => applied.filter(({ type }) => type === "graph_snapshot").at(-1);
