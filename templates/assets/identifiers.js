// The written forms of an identifier. IdentifierSyntax.java reads the same ones.

const ARXIV =
  /(?:^|\/)(?:(?:doi: ?)?10\.48550\/arxiv\.|arxiv: ?)?(?:(\d{4}\.\d{4,5})|([a-z]{2,12}(?:-[a-z]{2,12})?)(?:\.[a-z-]{2,12})?\/(\d{7}))(?:v(\d{1,4}))?(?:\.pdf| ?\[[a-z.-]+\])?$/;
const PITH =
  /(?:^|(?:^|\/)(?:pith|paper|pith-number)\/)(?:pith: ?)?(?:\d{4}:)?([a-z2-7]{26}|[a-z2-7]{16}|[a-z2-7]{12}|[a-z2-7]{8})(?:\.json|\/[a-z_]+\.json)?$/;

/** Gives {pith}, {arxiv, version} with 0 for any version, or null. */
export function parseIdentifier(written) {
  const text = written.trim().toLowerCase().replaceAll("%3a", ":").replaceAll("%2f", "/")
    .replace(/[?#].*/, "").replace(/(\/index\.html|\/+)$/, "");
  const pith = PITH.exec(text);
  if (pith) return { pith: pith[1].toUpperCase() };
  const arxiv = ARXIV.exec(text);
  if (!arxiv || text.slice(0, arxiv.index).includes(" ")) return null;
  return { arxiv: arxiv[1] ?? `${arxiv[2]}/${arxiv[3]}`, version: Number(arxiv[4] ?? 0) };
}
