/** A lesson's cell as an editor, with its buttons and its output. Nothing here is saved. */
import { html } from "../explorers/toolkit/dom";
import type { CellEvent } from "../lesson/cell";
import { Activity } from "../workbench/activity";
import { addEditor } from "../workbench/editor";
import type { News } from "../workbench/messages";
import { button, say } from "../workbench/parts";
import { ask } from "../workbench/python";

/** As web/extension/try_it.py writes it. */
interface Cell {
  code: string;
  earlier: string;
  wheel: string;
}

const KEYS = "Shift+Enter runs. Tab indents; Esc, then Tab, leaves the editor.";
const SCOPE = "Edits change no other cell, and last until you leave the page.";
let opened = 0;

function earlierCode(code: string): HTMLElement[] {
  const summary = html("summary", {}, "Earlier code that runs first");
  return code ? [html("details", { class: "cell-earlier" }, summary, html("pre", {}, code))] : [];
}

export function openCell(place: HTMLElement): void {
  const cell: Cell = JSON.parse(place.dataset.run ?? "");
  const activity = new Activity();
  const printed = html("pre", {
    class: "workbench-printed",
    "aria-label": "Output",
    role: "group",
    tabindex: 0,
    hidden: "",
  });
  const result = html("div", { class: "workbench-result", "aria-live": "polite" });
  let code = cell.code;
  /** What Reset took the place of, until the next edit. */
  let replaced: string | undefined;

  /** The lesson's stored output shows whenever the reader's own does not. */
  function clearOutput(isLive: boolean): void {
    printed.replaceChildren();
    printed.hidden = true;
    result.replaceChildren();
    place.closest(".cell")?.classList.toggle("has-live-output", isLive);
  }

  async function go(): Promise<string> {
    place.dispatchEvent(new Event("cell-run" satisfies CellEvent));
    activity.show("Running…");
    const listen = (news: News) => {
      if (news.kind === "running") clearOutput(true);
      if (news.kind !== "printed") return activity.follow(news, "Running…");
      printed.hidden = false;
      printed.append(news.text);
    };
    const task = { action: "cell", name: "another cell", earlier: cell.earlier, code } as const;
    reset.hidden = true;
    try {
      const { error } = await ask<{ error: string }>(cell, task, listen);
      if (error) result.append(html("pre", { class: "workbench-run is-error" }, error));
      if (error) return "";
      return printed.hidden ? "Done. There is no output: try print(…)." : "Done.";
    } finally {
      reset.hidden = false;
    }
  }

  function resetOrUndo(): void {
    [code, replaced] = [replaced ?? cell.code, code === cell.code ? undefined : code];
    editor.setCode(code);
    clearOutput(false);
    activity.show("");
    say(reset, replaced === undefined ? "Reset" : "Undo reset");
  }

  const run = button("Run", (): unknown => activity.start(run, go), "is-primary");
  const reset = button("Reset", resetOrUndo, "is-quiet");
  const parent = html("div");
  const help = html("p", { class: "workbench-keys", id: `cell-keys-${++opened}` }, KEYS);
  place.classList.add("is-open");
  place.replaceChildren(
    html(
      "div",
      { class: "workbench", role: "group", "aria-label": "Editable cell" },
      parent,
      help,
      html("div", { class: "workbench-buttons" }, run, activity.stopButton, reset),
      activity.element,
      printed,
      result,
      html(
        "div",
        { class: "cell-notes workbench-aside" },
        html("p", {}, SCOPE),
        ...earlierCode(cell.earlier),
      ),
    ),
  );
  const editor = addEditor({
    parent,
    code,
    label: "The cell's code",
    help: help.id,
    onEdit(text) {
      [code, replaced] = [text, undefined];
      say(reset, "Reset");
    },
    onRun: () => run.click(),
    onCheck: () => run.click(),
  });
  editor.focus();
}
