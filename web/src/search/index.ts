// The search page. Results follow the box as the reader types.
import "./search.css";
import type { Section, Term } from "./course-text";
import { excerpt, hitsIn } from "./excerpt";
import { type Findings, finder } from "./find";

const MOST_SHOWN = 30;

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function marked(text: string, hits: Set<string>): (Node | string)[] {
  let done = 0;
  const pieces = hitsIn(text, hits).flatMap(({ word, start }) => {
    const before = text.slice(done, start);
    done = start + word.length;
    return [before, element("mark", "", word)];
  });
  return [...pieces, text.slice(done)];
}

/** Sphinx's script marks these words in the page, even inside others, so short ones stay out. */
function address(section: Section, text: string, hits: Set<string>): string {
  const words = hitsIn(`${section.heading} ${text}`, hits).map((hit) => hit.word.toLowerCase());
  const highlight = [...new Set(words.filter((word) => word.length > 3))].join(" ");
  const url = new URL(section.url, location.href);
  url.searchParams.set("highlight", highlight); // Even if empty, it shows what waits for a guess.
  return url.href;
}

function result(section: Section, hits: Set<string>): HTMLElement {
  const { text, isCode } = excerpt(section, hits);
  const title = section.heading === section.page ? [] : [" › ", ...marked(section.heading, hits)];
  const link = element("a", "", ...marked(section.page, hits), ...title);
  link.setAttribute("href", address(section, text, hits));
  const shown = element(isCode ? "code" : "span", "", ...marked(text, hits));
  const kind = element("span", "search-kind", section.kind);
  return element("li", "", kind, link, element("p", "search-excerpt", shown));
}

function definition({ names, meaning }: Term): HTMLElement {
  return element("p", "search-term", element("strong", "", names[0]), meaning);
}

function summary(query: string, { sections }: Findings): string {
  if (!query) return "Type a term, a function's name, or a few words.";
  if (!sections.length) return `Nothing was found for “${query}”. Try fewer words, or other ones.`;
  if (sections.length > MOST_SHOWN) return `The best ${MOST_SHOWN} of ${sections.length} results.`;
  return sections.length === 1 ? "1 result." : `${sections.length} results.`;
}

function start(box: HTMLInputElement, status: Element, results: Element): void {
  box.value = new URLSearchParams(location.search).get("q") ?? "";
  if (!window.COURSE_TEXT) {
    status.textContent = "The index did not load. Check your connection, and reload the page.";
    return;
  }
  const find = finder(window.COURSE_TEXT);
  const show = () => {
    const query = box.value.trim();
    const found = find(query);
    const items = found.sections.slice(0, MOST_SHOWN).map((each) => result(each, found.hits));
    results.replaceChildren(found.term ? definition(found.term) : "", element("ol", "", ...items));
    status.textContent = summary(query, found);
    history.replaceState(null, "", `?${new URLSearchParams({ q: query })}`);
  };
  let pause: number | undefined;
  box.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(show, 150);
  });
  show();
  if (!box.value) box.focus();
}

const box = document.querySelector<HTMLInputElement>("#search input");
const status = document.querySelector("#search-status");
const results = document.querySelector("#search-results");
if (box && status && results) start(box, status, results);
