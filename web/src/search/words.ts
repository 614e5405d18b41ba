// Text as words, with the differences of spelling and grammar taken out.

/** Initials with stops, or a word, or words joined by hyphens, underscores or apostrophes. */
export const WORD = /(?:\p{L}\.){2,}(?:\p{L}(?!\p{L}))?|[\p{L}\p{N}]+(?:[-–_'’][\p{L}\p{N}]+)*/gu;

const FILLER = new Set(
  "a an and are do does for how i in is it my of on or the to versus vs what why".split(" "),
);

/** The parts of one word: "Occam's" gives occam, and "i.i.d." gives iid. */
function parts(word: string): string[] {
  const plain = word.normalize("NFKD").toLowerCase();
  return plain.replace(/['’]s$|['’.\p{M}]/gu, "").split(/[-–_]/);
}

/** Lighter than Porter's stemmer, to which "generate" and "generalization" are one word. */
export function stem(word: string): string {
  return word
    .replace(/^leaves$/, "leaf")
    .replace(/([iy])s(e[sdr]?|ers|ing|ations?)$/, "$1z$2")
    .replace(/izations?$/, "ize")
    .replace(/(\w{3})our/, "$1or")
    .replace(/(\w\w)ies$/, "$1y")
    .replace(/(\w{3})(ing|ed|es|e|s)$/, "$1")
    .replace(/(\w\w)([a-z])\2$/, "$1$2")
    .replace(/(\w{3})s$/, "$1");
}

/** The words that matter in a query or a name, not yet stemmed. */
export function keywords(text: string): string[] {
  const all = (text.match(WORD) ?? []).flatMap(parts);
  const telling = all.filter((word) => !FILLER.has(word));
  return telling.length ? telling : all;
}

/** All the stems by which a text is found: "trade-off" by trade, off and tradeoff. */
export function stems(text: string): string[] {
  return (text.match(WORD) ?? [])
    .map(parts)
    .flatMap((each) => (each.length > 1 ? [...each, each.join("")] : each))
    .map(stem);
}
