// What a correction says, as in EventWords.java.

import { at, scalar, text } from "./fields.js";
import { clean, shorten } from "./typeset.js";

const PROSE_FIELDS = ["note", "text", "message", "description", "summary", "statement", "reason"];

export function wordsOf(event) {
  const payload = at(event, "payload");
  const prose = [text(payload), ...PROSE_FIELDS.map((field) => text(payload, field))].join(" ");
  const rest = (payload instanceof Map ? [...payload.keys()] : []).slice(0, 12)
    .filter((key) => clean(scalar(payload, key)) && !PROSE_FIELDS.includes(key))
    .map((key) => `${clean(key.replaceAll("_", " "))}: ${clean(scalar(payload, key))}`);
  return shorten(clean(rest.length ? `${prose} (${rest.join("; ")})` : prose), 600);
}

export const correctionsOf = (applied) => applied.filter(({ type }) => type === "correction").map(({ json }) => wordsOf(json));
