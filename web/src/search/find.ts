import MiniSearch, { type SearchOptions, type SearchResult } from "minisearch";
import type { CourseText, Section, Term } from "./course-text";
import { keywords, stem, stems } from "./words";

const WEIGHT = { Lesson: 1, Manual: 0.8, Workbook: 0.5, Reference: 0.4 };
const MOST_FROM_A_PAGE = 3;
/** Tried in turn until one finds something: whole words, a word begun, a slip of the keys. */
const ATTEMPTS: SearchOptions[] = [
  {},
  { prefix: (word, place, all) => place === all.length - 1 && word.length > 1 },
  { fuzzy: (word) => (word.length > 3 ? 0.25 : false) },
];

export interface Findings {
  /** The glossary's entry, if the query names one. The section that teaches it is then first. */
  term?: Term;
  sections: Section[];
  /** The stems that were matched. */
  hits: Set<string>;
}

/** The same for "cross validation", "Cross-validation" and "crossvalidation". */
const key = (words: string[]) => stem(words.join(""));
const pageOf = ({ url }: { url: string }) => url.split("#")[0];

function runsOf(words: string[]): string[][] {
  return words.flatMap((_, from) =>
    words.slice(from).map((_, n) => words.slice(from, from + n + 1)),
  );
}

/** The term with this name. Failing that, one with this in its name, if no other lesson has one. */
function termFor(words: string[], terms: Term[]): Term | undefined {
  const isAsked = (name: string[]) => key(name) === key(words);
  const named =
    terms.find((term) => isAsked(keywords(term.names[0]))) ??
    terms.find((term) => term.names.map(keywords).some(isAsked));
  if (named || key(words).length < 2) return named;
  const near = terms.filter((term) => term.names.map(keywords).flatMap(runsOf).some(isAsked));
  near.sort((one, other) => one.names[0].length - other.names[0].length);
  return new Set(near.map(pageOf)).size === 1 ? near[0] : undefined;
}

function fewFromEachPage(sections: Section[]): Section[] {
  const counts = new Map<string, number>();
  return [...new Set(sections)].filter((section) => {
    const count = counts.get(pageOf(section)) ?? 0;
    counts.set(pageOf(section), count + 1);
    return count < MOST_FROM_A_PAGE;
  });
}

export function finder({ sections, terms }: CourseText): (query: string) => Findings {
  const index = new MiniSearch({
    fields: ["page", "heading", "text", "code"],
    tokenize: stems,
    searchOptions: {
      tokenize: (query) => keywords(query).map(stem),
      combineWith: "AND",
      boost: { heading: 4, code: 0.7 },
      boostDocument: (id: number) => WEIGHT[sections[id].kind],
    },
  });
  index.addAll(sections.map((section, id) => ({ ...section, id })));

  function matches(query: string, term?: Term): SearchResult[] {
    const queries = [...new Set([query, term?.names[0] ?? query])];
    for (const attempt of ATTEMPTS) {
      const found = index.search({ combineWith: "OR", queries: queries.map(allOf) }, attempt);
      if (found.length) return found;
    }
    return [];
  }

  return (query) => {
    const asked = termFor(keywords(query), terms);
    const found = matches(query, asked);
    // A word that was misspelt or left unfinished may still have led to a term.
    const term = asked ?? terms.find((each) => isMatchedBy(each, found[0], query));
    const teaching = sections.filter((section) => section.url === term?.url);
    return {
      term,
      sections: fewFromEachPage([...teaching, ...found.map(({ id }) => sections[id])]),
      hits: new Set(found.flatMap((result) => result.terms)),
    };
  };
}

function allOf(query: string) {
  return { combineWith: "AND" as const, queries: [query] };
}

function isMatchedBy(term: Term, best: SearchResult | undefined, query: string): boolean {
  const name = keywords(term.names[0]).map(stem);
  return name.length === keywords(query).length && name.every((word) => best?.terms.includes(word));
}
