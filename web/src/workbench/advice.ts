/** The advice that follows a verdict. It never touches the verdict or the mark. */
import { html } from "../explorers/toolkit/dom";
import type { Course, Exercise } from "./course";
import { type Basis, basisOf, stillHolds, type Texts } from "./freshness";
import { markLines } from "./marked-lines";
import type { Findings, Press } from "./messages";
import { askWhenIdle } from "./python";
import { currentTexts } from "./work";

export class Advice {
  readonly element = html("div", { class: "workbench-advice", "aria-live": "polite" });
  private search = new AbortController();
  private isAbout?: (texts: Texts) => boolean;

  constructor(
    private readonly course: Course,
    private readonly exercise: Exercise,
  ) {}

  clear(): void {
    this.search.abort();
    this.isAbout = undefined;
    this.element.replaceChildren();
    markLines(this.exercise.name, []);
  }

  /** Advice cites lines by number, so it goes as soon as the code changes. */
  update(texts: Texts): void {
    if (this.isAbout && !this.isAbout(texts)) this.clear();
  }

  /** `checked` is what the verdict rests on. An answer that was stopped has none. */
  async seek(checked?: Basis): Promise<void> {
    const { course, exercise } = this;
    const { name, example } = exercise;
    const answers = currentTexts(course);
    this.clear();
    const basis = checked ?? basisOf(Object.keys(answers), [], answers, exercise);
    this.isAbout = (texts) => stillHolds(basis, texts, exercise);
    if (!this.isAbout(answers)) return;
    this.search = new AbortController();
    const { signal } = this.search;
    this.element.append(html("p", { class: "workbench-aside" }, "Looking for the line at fault…"));
    const task: Press = { action: "advise", name, example, answers, stopped: !checked };
    const found = await askWhenIdle<Findings>(course, task, signal);
    if (signal.aborted) return;
    // The checker has escaped whatever came from the student.
    this.element.innerHTML = found?.html ?? "";
    markLines(name, found?.lines ?? []);
  }
}
