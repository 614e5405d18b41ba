/** One exercise in a workbook page: its editor, buttons and results. */
import { html } from "../explorers/toolkit/dom";
import { Activity } from "./activity";
import { Advice } from "./advice";
import { callField } from "./call-field";
import { type Course, type Exercise, exercisesOf } from "./course";
import { addEditor } from "./editor";
import { type Basis, stillHolds, type Texts } from "./freshness";
import { paintWith } from "./marked-lines";
import type { News, Outcome } from "./messages";
import { badge, button, link, say } from "./parts";
import { STOPPED } from "./python";
import { answers } from "./store";
import {
  answerTo,
  attempt,
  currentTexts,
  isStarted,
  replaceAnswer,
  standing,
  TROUBLES,
} from "./work";

const KEYS = "Ctrl+Enter runs. Shift+Enter checks. Tab indents; Esc, then Tab, leaves the editor.";
const OUT_OF_DATE = "Out of date: you have since changed this answer, or one that it uses.";

/** Fills `place`, and returns the function that brings it up to date. */
export function addBench(place: HTMLElement, course: Course, exercise: Exercise) {
  const { name } = exercise;
  const activity = new Activity();
  const printed = html("pre", {
    class: "workbench-printed",
    "aria-label": "Printed",
    role: "group",
    tabindex: 0,
    hidden: "",
  });
  const result = html("div", { class: "workbench-result", "aria-live": "polite" });
  const age = html("p", { class: "workbench-age" });
  const warning = html("p", { class: "workbench-warning", role: "alert" });
  const state = html("span");
  const editor = html("div");
  const advice = new Advice(course, exercise);
  const call = callField(exercise, () => run.click());
  let shown: (Outcome & Basis) | undefined;

  async function go(action: "run" | "check"): Promise<string> {
    const doing = action === "run" ? "Running…" : "Checking…";
    shown = undefined;
    // A student may try an input with the advice still in view.
    if (action === "check") advice.clear();
    result.replaceChildren();
    printed.replaceChildren();
    printed.hidden = true;
    activity.show(doing);
    reveal(activity.element);
    let isInAnswer = false;
    const listen = (news: News) => {
      if (news.kind === "running") isInAnswer = news.text === name;
      if (news.kind !== "printed") return activity.follow(news, doing);
      printed.hidden = false;
      printed.append(news.text);
    };
    try {
      shown = await attempt(course, exercise, action, listen, call.value());
    } catch (error) {
      if (isInAnswer && (error as Error).message === STOPPED) advice.seek();
      throw error;
    }
    if (shown.unexplained) advice.seek(shown);
    // The checker has escaped whatever came from the student.
    result.innerHTML = shown.html;
    result.append(...reliances(shown.uses));
    update(currentTexts(course));
    reveal(result);
    return "";
  }

  /** Unless the student has moved on meanwhile. */
  function reveal(part: HTMLElement): void {
    if (place.contains(document.activeElement)) part.scrollIntoView({ block: "nearest" });
  }

  function reliances(uses: string[]): HTMLElement[] {
    const links = exercisesOf(course)
      .filter((other) => other !== exercise && uses.includes(other.name))
      .flatMap((other) => [", ", link(other.url, other.name)]);
    const text = ["Uses your work on ", ...links.slice(1), "."];
    return links.length > 0 ? [html("p", { class: "workbench-aside" }, ...text)] : [];
  }

  const run = button("Run", (): unknown => activity.start(run, () => go("run")));
  const check = button(
    "Check",
    (): unknown => activity.start(check, () => go("check")),
    "is-primary",
  );
  const reset = button("Reset", resetOrUndo, "is-quiet");
  const runsHere = exercise.needs.length === 0;
  run.hidden = check.hidden = call.element.hidden = !runsHere;

  function resetOrUndo(): void {
    const replaced = answers.get(name)?.replaced;
    if (replaced !== undefined) answers.set(name, { code: replaced });
    else if (answerTo(exercise) !== exercise.stub) replaceAnswer(exercise, exercise.stub);
  }

  const head = html("div", { class: "workbench-head" }, html("strong", {}, "Your answer"), state);
  const help = html("p", { class: "workbench-keys", id: `keys-${name}` }, KEYS);
  help.hidden = !runsHere;
  const buttons = html(
    "div",
    { class: "workbench-buttons" },
    run,
    check,
    activity.stopButton,
    reset,
  );
  const group = { class: "workbench", role: "group", "aria-label": `Exercise ${name}` };
  place.replaceChildren(
    html(
      "div",
      group,
      head,
      editor,
      help,
      call.element,
      buttons,
      warning,
      activity.element,
      age,
      printed,
      result,
      advice.element,
    ),
  );
  const { setCode, mark } = addEditor({
    parent: editor,
    code: answerTo(exercise),
    label: `Your code for ${name}`,
    help: help.id,
    onEdit: (code) => answers.set(name, { code }),
    onRun: () => runsHere && run.click(),
    onCheck: () => runsHere && check.click(),
  });
  paintWith(name, mark);

  function update(texts: Texts): void {
    setCode(answerTo(exercise));
    advice.update(texts);
    const [trouble, now] = [answers.trouble(name), standing(texts, exercise)];
    const isStale = shown !== undefined && !stillHolds(shown, texts, exercise);
    const caution = (shown && !isStale ? shown : now).warning ?? "";
    say(warning, trouble ? TROUBLES[trouble] : caution.replaceAll("`", ""));
    say(age, isStale ? OUT_OF_DATE : "");
    result.classList.toggle("is-stale", isStale);
    if (now.kind === "unchecked" && !trouble) now.label = `Saved, ${now.label.toLowerCase()}`;
    state.replaceChildren(badge(now));
    const undo = isStarted(exercise) ? "Undo load" : "Undo reset";
    say(reset, answers.get(name)?.replaced === undefined ? "Reset" : undo);
  }
  return update;
}
