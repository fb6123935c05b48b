// Splits raw TeX into formulas and text, as Tex.java does, by the tables that it uses.

const table = await (await fetch(new URL("tex.json", import.meta.url))).json();
const [LETTER, ACCENT, STYLE] = ["letter", "accent", "style"].map((name) => new RegExp(table[`${name}_pattern`], "gu"));
const LONGEST_FORMULA = 1000;
const CLOSERS = [["$$", "$$"], ["$", "$"], ["\\(", "\\)"], ["\\[", "\\]"]];

const firstGroup = (groups) => groups.find((group) => group !== undefined);

export function clean(text) {
  return text.replace(/[\0- \x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]+/g, " ").replace(/^ | $/g, "");
}

function convertLetters(text) {
  let result = text.replace(LETTER, (whole, ...groups) => (Object.hasOwn(table.letters, firstGroup(groups)) ? table.letters[firstGroup(groups)] : whole));
  for (let pass = 0; pass < 2; pass++) {
    result = result.replace(ACCENT, (whole, ...groups) => {
      const command = firstGroup(groups).replace(/[\\{} ]/g, "");
      return (command.slice(1).replace("ı", "i").replace("ȷ", "j") + table.accents[command[0]]).normalize("NFC");
    });
  }
  return result.replace(STYLE, (whole, ...groups) => firstGroup(groups));
}

function formulaEnd(text, open) {
  const closer = CLOSERS.find(([opener]) => text.startsWith(opener, open))?.[1];
  if (!closer) return -1;
  const body = open + closer.length;
  for (let i = body; i < Math.min(text.length, body + LONGEST_FORMULA); i += text[i] === "\\" ? 2 : 1) {
    if (!text.startsWith(closer, i)) continue;
    const [digitFollows, spaceBefore] = [/\d/.test(text[i + 1] ?? ""), text[i - 1] === " "];
    const hasTex = /[\\^_={]/.test(text.slice(body, i));
    const isPrice = closer === "$" && /\d/.test(text[body]) && (hasTex ? digitFollows && spaceBefore : digitFollows || spaceBefore);
    return i === body || isPrice ? -1 : i + closer.length;
  }
  return -1;
}

/** Gives [{text, isFormula}]. A formula keeps its delimiters. */
export function split(text) {
  const spans = [];
  let start = 0;
  for (let i = 0; i < text.length; ) {
    const end = formulaEnd(text, i);
    if (end < 0) {
      i += text[i] === "\\" || text.startsWith("$$", i) ? 2 : 1;
    } else {
      spans.push({ text: text.slice(start, i), isFormula: false }, { text: text.slice(i, end), isFormula: true });
      start = i = end;
    }
  }
  return [...spans, { text: text.slice(start), isFormula: false }];
}

export function toUnicode(tex) {
  return split(clean(tex)).map(({ text, isFormula }) => (isFormula ? text : convertLetters(text))).join("");
}
