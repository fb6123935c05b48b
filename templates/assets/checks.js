// The digests and signatures of a document, as the protocol package checks them. The merge is not recomputed here.

import { Rejection, canonical, parse } from "./canonical.js";

const MAX_BYTES = 16 * 1024 * 1024;
const REGISTRY_TYPES = ["record_created", "graph_snapshot"];

const at = (value, ...path) => path.reduce((owner, key) => (owner instanceof Map ? owner.get(key) : undefined), value);
const text = (...where) => (typeof at(...where) === "string" ? at(...where) : "");
const list = (...where) => (Array.isArray(at(...where)) ? at(...where) : []);
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const sha256 = async (bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
const digest = (value, ...omitted) => sha256(new TextEncoder().encode(canonical(value, omitted)));
const knownVersion = (owner, field) => at(owner, field) === undefined || /^1(\.|$)/.test(text(owner, field));

function require(holds, cause) {
  if (!holds) throw new Rejection(cause);
}

function base64(encoded, length) {
  try {
    const raw = atob(encoded);
    return raw.length === length && btoa(raw) === encoded ? Uint8Array.from(raw, (character) => character.charCodeAt(0)) : null;
  } catch {
    return null;
  }
}

function idOf(bytes) {
  const bits = Array.from(bytes, (byte) => byte.toString(2).padStart(8, "0")).join("");
  return bits.match(/.{5}/g).slice(0, 26).map((group) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[parseInt(group, 2)]).join("");
}

/** Throws a NotSupportedError where the browser lacks Ed25519. */
export async function importKey(name, encoded, trusted) {
  const raw = base64(encoded, 32);
  if (!raw) return null;
  const key = await crypto.subtle.importKey("raw", raw, "Ed25519", false, ["verify"]);
  return { name, trusted, key, fingerprint: hex(await sha256(raw)).slice(0, 32) };
}

async function signerOf(block, signed, keys) {
  const signature = text(block, "algorithm") === "ed25519" && base64(text(block, "signature_b64"), 64);
  for (const key of signature ? keys : []) {
    if (await crypto.subtle.verify("Ed25519", key.key, signature, signed)) return key;
  }
  return null;
}

/** A field that is present must agree with the canonical record. */
function requireAgreement(owner, expected, where) {
  for (const [field, value] of Object.entries(expected)) {
    require(at(owner, field) === undefined || canonical(at(owner, field)) === canonical(value), `${where}${field} contradicts the canonical record.`);
  }
}

async function checkIdentity(json, report) {
  const record = at(json, "canonical_record");
  const submitted = text(record, "metadata", "submitted_at");
  require(knownVersion(record, "schema_version"), "The canonical record is of an unknown version.");
  require(text(record, "source", "kind") && text(record, "source", "id") && Number.isFinite(timeOf(submitted)[0]) && text(record, "metadata", "title_canon_sha256"),
    "The canonical record is of the wrong shape.");
  const signed = await digest(record);
  require(hex(signed) === text(json, "canonical_sha256"), "The canonical record does not match its digest.");
  report.pass("Canonical record digest", hex(signed));
  const id = idOf(signed);
  const number = `pith:${submitted.slice(0, 4)}:${id}`;
  const source = Object.fromEntries(["kind", "id", "version"].map((field) => [field, at(record, "source", field)]));
  require(text(json, "pith_number") === number, "The Pith Number does not derive from the canonical record.");
  requireAgreement(json, { short_pith_number: `pith:${id.slice(0, 8)}` }, "");
  requireAgreement(...(at(json, "source") instanceof Map ? [at(json, "source"), source, "source."] : [json, { source: at(record, "source") }, ""]));
  report.pass("Pith Number derives from it");
  const creation = { canonical_record: record, canonical_sha256: hex(signed), source_kind: source.kind, source_id: source.id, source_version: source.version };
  return { record, signed, number, creation };
}

async function checkReceipt(receipt, identity, keys, report) {
  requireAgreement(receipt, { canonical_sha256: hex(identity.signed) }, "The receipt’s ");
  const key = await signerOf(receipt, identity.signed, keys);
  require(key, "The receipt does not verify under a trusted key.");
  report.pass(`Receipt signature, by key ${key.name}`);
}

/** Whole seconds and their fraction, since a Date drops microseconds. */
function timeOf(written) {
  const [, day, clock = "00:00", fraction = "0", zone = "Z"] = /^(\d{4}-\d\d-\d\d)(?:[Tt ]([\d:]+)(\.\d+)?([Zz]|[+-][\d:]+)?)?$/.exec(written) ?? [];
  return [Date.parse(`${day}T${clock}${zone}`), Number(fraction)];
}

async function validEvent(json, number, keys) {
  const signed = await digest(json, "signature", "content_sha256", "event_id");
  const [type, id, time] = [text(json, "event_type"), `sha256:${hex(signed)}`, timeOf(text(json, "created_at"))];
  const fingerprint = text(json, "signer", "public_key_fingerprint")
    || keys.find((key) => !key.trusted && key.name && key.name === text(json, "signer", "key_id"))?.fingerprint;
  const key = await signerOf(at(json, "signature"), signed, keys.filter((candidate) => candidate.fingerprint === fingerprint));
  const valid = key && type && (key.trusted || !REGISTRY_TYPES.includes(type)) && knownVersion(json, "schema_version") && Number.isFinite(time[0])
    && text(json, "content_sha256") === hex(signed) && text(json, "event_id") === id && text(json, "subject_pith_number") === number;
  return valid ? { json, type, id, time, key } : null;
}

/** The title in the last snapshot that its own signer has not superseded. */
function titleOf(events) {
  const superseded = (event) => events.some((other) => other.key.fingerprint === event.key.fingerprint && list(other.json, "supersedes").includes(event.id));
  const snapshots = events.filter((event) => event.type === "graph_snapshot" && !superseded(event))
    .sort((a, b) => a.time[0] - b.time[0] || a.time[1] - b.time[1] || (a.id < b.id ? -1 : 1));
  return text(snapshots.at(-1)?.json, "payload", "graph_snapshot", "paper", "title");
}

async function checkBundle(json, identity, keys, report) {
  const state = at(json, "state");
  require(text(json, "bundle_version") && knownVersion(json, "bundle_version") && knownVersion(state, "state_version"), "The bundle is of an unknown version.");
  const stateDigest = hex(await digest(state, "state_sha256"));
  require(stateDigest === text(state, "state_sha256"), "The state does not match its digest.");
  report.pass("State digest", stateDigest);
  const signed = await digest(json, "bundle_signature");
  require(hex(signed) === text(json, "bundle_signature", "bundle_sha256"), "The bundle does not match its digest: it was changed after it was signed.");
  const key = await signerOf(at(json, "bundle_signature"), signed, keys);
  require(key, "The bundle signature does not verify under a trusted key.");
  report.pass(`Bundle digest and signature, by key ${key.name}`, hex(signed));
  require(Number.isFinite(timeOf(text(json, "built_at"))[0]), "The bundle has no valid built_at.");

  const carried = await Promise.all(list(json, "public_keys").map((entry) => importKey(text(entry, "key_id"), text(entry, "public_key_b64"), false).catch(() => null)));
  const checked = await Promise.all(list(json, "events").map((event) => validEvent(event, identity.number, [...keys, ...carried.filter(Boolean)])));
  const events = checked.filter(Boolean);
  if (events.length === checked.length) report.pass("Event digests and signatures");
  else report.warn(`${checked.length - events.length} of ${checked.length} events are invalid or about another record`);
  const creations = events.filter(({ type }) => type === "record_created");
  require(creations.length, "The bundle has no valid record_created event.");
  for (const event of creations) {
    requireAgreement(at(event.json, "payload"), identity.creation, "The record_created event’s ");
    await checkReceipt(at(event.json, "payload", "receipt"), identity, keys, report);
  }
  requireAgreement(state, { pith_number: identity.number }, "The state’s ");
  requireAgreement(at(state, "current"), { canonical_record: identity.record }, "The state’s ");
  requireAgreement(at(state, "current", "record_created", "payload"), identity.creation, "The state’s record_created ");
  report.add("not_checked", "State follows from the events: not checked in the browser");
  return titleOf(events);
}

/** Gives the title if a signature covers it, and otherwise "". */
async function checkTitle(title, isBundle, identity, report) {
  const collapsed = title.toLowerCase().split(/[\t-\r\x1c-\x1f\x85\p{Z}]+/u).filter(Boolean).join(" ");
  if (hex(await sha256(new TextEncoder().encode(collapsed))) === text(identity.record, "metadata", "title_canon_sha256")) {
    report.pass("Title digest, ignoring case and spacing");
    return title;
  }
  require(isBundle || /[^\0-\x7f]/.test(title), "The title does not match the signed title digest.");
  report.warn("The title does not match the title digest");
  return isBundle ? title : "";
}

/** Gives {checks, rejection}, and for a document that holds also {isBundle, number, title}. */
export async function checkDocument(bytes, keys) {
  const checks = [];
  const add = (result, label, detail) => checks.push({ result, label, detail });
  const report = { add, pass: (label, detail) => add("passed", label, detail), warn: (label) => add("warning", label) };
  try {
    require(bytes.length <= MAX_BYTES, "The file is over 16 MiB.");
    const json = parse(bytes);
    const isBundle = text(json, "bundle_type") === "pith_open_graph_bundle";
    require(isBundle || text(json, "record_type") === "pith_number_record", "This is neither a Pith bundle nor a Pith record.");
    require(isBundle || knownVersion(json, "schema_version"), "The record is of an unknown version.");
    const identity = await checkIdentity(json, report);
    if (!isBundle) await checkReceipt(at(json, "receipt"), identity, keys, report);
    const given = isBundle ? (await checkBundle(json, identity, keys, report)) || null : at(json, "paper", "title");
    const title = typeof given === "string" ? await checkTitle(given, isBundle, identity, report) : "";
    return { checks, rejection: null, isBundle, number: identity.number, title };
  } catch (error) {
    if (error instanceof Rejection) return { checks, rejection: error.message };
    throw error;
  }
}
