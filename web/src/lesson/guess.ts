/** "Predict before you run": the answer waits until the reader has guessed, or asks to see it. */
import { html } from "../explorers/toolkit/dom";
import { siteUrl } from "../workbench/course";
import { guesses } from "../workbench/store";

const HINT = "The rest of this section waits here. To skip the guess, leave the box empty.";

/** What a reader has searched for could be in any answer. */
function cameFromSearch(): boolean {
  const isHighlighted = new URLSearchParams(location.search).has("highlight");
  return isHighlighted || document.referrer.startsWith(siteUrl("search.html"));
}

const showsAll = cameFromSearch() || history.state?.showsAnswers === true;
// Sphinx may tidy the address, and a reload must not hide what was being read.
for (const event of showsAll ? ["load", "hashchange"] : []) {
  addEventListener(event, () => history.replaceState({ ...history.state, showsAnswers: true }, ""));
}

const nameOf = (element: HTMLElement) => element.dataset.name ?? "";
const isWaiting = (name: string) => !showsAll && !guesses.get(name);
const named = (tag: string, name: string) =>
  document.querySelectorAll<HTMLElement>(`${tag}[data-name="${CSS.escape(name)}"]`);

function showGuess(place: HTMLElement): void {
  const text = guesses.get(nameOf(place))?.text;
  const words = [html("strong", {}, "Your guess: "), text ?? ""];
  place.replaceChildren(...(text ? [html("p", { tabindex: -1 }, ...words)] : []));
}

/** Whatever shows an answer, a guess that has been typed is kept. */
function reveal(name: string): void {
  const [place] = named("lesson-guess", name);
  const field = place.querySelector("input");
  if (!field) return;
  // An empty box does not replace a guess from another tab.
  guesses.set(name, { text: field.value.trim() || (guesses.get(name)?.text ?? "") });
  showGuess(place);
  for (const answer of named("lesson-answer", name)) answer.hidden = false;
}

export function addGuess(place: HTMLElement): void {
  const name = nameOf(place);
  if (!isWaiting(name)) {
    showGuess(place);
    return;
  }
  const [id, hint] = [`guess-${name}`, `guess-hint-${name}`];
  const form = html(
    "form",
    {},
    html("label", { for: id }, "Your guess"),
    html("input", { id, type: "text", autocomplete: "off", "aria-describedby": hint }),
    html("button", {}, "Show the answer"),
    html("p", { id: hint }, HINT),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    reveal(name);
    const [answer] = named("lesson-answer", name);
    answer.tabIndex = -1;
    (place.querySelector("p") ?? answer).focus({ preventScroll: true });
  });
  place.append(form);
}

export function holdBack(answer: HTMLElement): void {
  if (!isWaiting(nameOf(answer))) return;
  // The browser's own search looks inside "until-found", and says so with this event.
  answer.setAttribute("hidden", "onbeforematch" in answer ? "until-found" : "");
  answer.addEventListener("beforematch", () => reveal(nameOf(answer)));
}

/** Shows every answer that `element` is in, and returns whether any was hidden. */
export function revealAround(element: Element | null): boolean {
  const answer = element?.closest<HTMLElement>("lesson-answer[hidden]");
  if (!answer) return false;
  reveal(nameOf(answer));
  revealAround(answer.parentElement);
  return true;
}

/** For browsers that do not open "until-found" on the way to a link's target. */
export function followLinks(): void {
  const follow = () => {
    const target =
      document.getElementById(location.hash.slice(1)) ?? document.querySelector(":target");
    if (revealAround(target)) target?.scrollIntoView();
  };
  addEventListener("DOMContentLoaded", follow);
  addEventListener("hashchange", follow);
}
