import type { Section } from "./course-text";
import { stems, WORD } from "./words";

const LENGTH = 220;
const LONGEST_LEAD = 110;

export interface Hit {
  word: string;
  start: number;
  stems: string[];
}

export function hitsIn(text: string, wanted: Set<string>): Hit[] {
  return [...text.matchAll(WORD)]
    .map(({ 0: word, index }) => {
      return { word, start: index, stems: stems(word).filter((each) => wanted.has(each)) };
    })
    .filter((hit) => hit.stems.length);
}

/** The first hit that has the most of the other words close behind it. */
function bestHit(hits: Hit[]): Hit | undefined {
  const variety = hits.map(({ start }) => {
    const close = hits.filter((hit) => hit.start >= start && hit.start < start + 40);
    return new Set(close.flatMap((hit) => hit.stems)).size;
  });
  return hits[variety.indexOf(Math.max(...variety))];
}

/** From the start of the sentence that holds `place`, if that is near, to the end of a word. */
function around(text: string, place: number): string {
  const latest = Math.min(place, Math.max(0, text.length - LENGTH / 2));
  let start = [...text.slice(0, latest).matchAll(/(?<=[.?!…] )/g)].at(-1)?.index ?? 0;
  const isCut = latest - start > LONGEST_LEAD;
  if (isCut) start = text.lastIndexOf(" ", latest - LONGEST_LEAD / 2) + 1;
  const end = text.indexOf(" ", start + LENGTH);
  const rest = end < 0 ? text.slice(start) : `${text.slice(start, end)} …`;
  return isCut ? `… ${rest}` : rest;
}

export function excerpt(section: Section, wanted: Set<string>): { text: string; isCode: boolean } {
  const inText = bestHit(hitsIn(section.text, wanted));
  const inCode = bestHit(hitsIn(section.code, wanted));
  if (inCode && !inText) {
    const lineStart = section.code.lastIndexOf("\n", inCode.start) + 1;
    return { text: section.code.slice(lineStart).split("\n")[0].trim(), isCode: true };
  }
  return { text: around(section.text, inText?.start ?? 0), isCode: false };
}
