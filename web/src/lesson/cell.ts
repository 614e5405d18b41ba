/** The line under a lesson's code: a button that brings the editor, or a link to the notebook. */
import { html } from "../explorers/toolkit/dom";
import { siteUrl } from "../workbench/course";
import { revealAround } from "./guess";

/** The events that this script and web/src/cell-editor send to a `lesson-cell`. */
export type CellEvent = "cell-edit" | "cell-run";

let editor: Promise<unknown> | undefined;

function load(element: HTMLElement): Promise<unknown> {
  return new Promise((resolve, reject) => {
    element.onload = resolve;
    element.onerror = reject;
    document.head.append(element);
  });
}

function offerEditor(place: HTMLElement): void {
  const button = html("button", { type: "button" }, "Edit and run");
  const trouble = html("span", { role: "status" });
  button.addEventListener("click", async () => {
    trouble.textContent = "Loading the editor…";
    editor ??= Promise.all([
      load(html("link", { rel: "stylesheet", href: siteUrl("_static/cell-editor.css") })),
      load(html("script", { src: siteUrl("_static/cell-editor.js") })),
    ]);
    try {
      await editor;
      place.dispatchEvent(new Event("cell-edit" satisfies CellEvent, { bubbles: true }));
    } catch {
      editor = undefined;
      trouble.textContent = "The editor did not load. Check your connection, and try again.";
    }
  });
  // To run a cell is to ask for its answer.
  place.addEventListener("cell-run" satisfies CellEvent, () =>
    revealAround(place.closest(".cell")?.querySelector(".cell_output") ?? null),
  );
  place.append(trouble, button);
}

/** The link under the title does the same, so the keyboard need not stop at every copy. */
function offerNotebook(place: HTMLElement): void {
  const original = document.querySelector<HTMLElement>(".page-actions .notebook-link");
  if (!original) return;
  const link = original.cloneNode() as HTMLElement;
  link.tabIndex = -1;
  link.append("Run in the notebook");
  place.append(link);
}

export function addCellAction(place: HTMLElement): void {
  // A page opened from disk cannot start a worker.
  if (place.dataset.run && location.protocol !== "file:") offerEditor(place);
  else offerNotebook(place);
}
