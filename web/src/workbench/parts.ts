/** Pieces that the workbook pages and the progress page share. */
import { type Child, html } from "../explorers/toolkit/dom";
import { siteUrl } from "./course";
import type { Standing } from "./work";

/** A double click counts once: by its second half, another button may be under the pointer. */
export function button(label: string, onClick: () => void, kind = ""): HTMLButtonElement {
  const element = html("button", { type: "button", class: kind }, label);
  element.addEventListener("click", (event) => event.detail > 1 || onClick());
  return element;
}

export const link = (path: string, ...text: Child[]): HTMLElement =>
  html("a", { href: siteUrl(path) }, ...text);

export const note = (...text: Child[]): HTMLElement =>
  html("p", { class: "workbench-note" }, ...text);

export const badge = ({ kind, label, warning }: Standing): HTMLElement =>
  html("span", { class: `workbench-badge is-${warning ? "wrong" : kind}` }, label);

/** Changes an element's text only if it differs, so that screen readers do not repeat it. */
export function say(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
