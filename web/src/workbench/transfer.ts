/** "Download my work", "Load a notebook" and "Check all my answers". */
import { html, plural } from "../explorers/toolkit/dom";
import { checkProblem, isWaiting } from "../questions/attempts";
import { Activity } from "./activity";
import { type Arrival, arrivalOf, hasWork, troubleWith } from "./any-question";
import { type Course, type Exercise, exercisesOf, problemsOf, questionsOf } from "./course";
import type { Loaded, News } from "./messages";
import { button, say } from "./parts";
import { ask } from "./python";
import { watch } from "./store";
import { attempt, currentTexts, standing, TROUBLES } from "./work";
import { writeNotebook } from "./write-notebook";

const fileName = ({ title }: Course) =>
  `${
    title
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join("-") ?? "my-work"
  }.ipynb`;

/** Returns how many there were. */
const checkProblems = (course: Course) =>
  problemsOf(course).filter(isWaiting).map(checkProblem).length;

/** Returns what to tell the student. */
export function downloadWork(course: Course): string {
  checkProblems(course); // So that no typed answer is left out.
  const count = questionsOf(course).filter(hasWork).length;
  if (count === 0) return "There is nothing to download yet. Write an answer first.";
  const file = new Blob([writeNotebook(course)], { type: "application/x-ipynb+json" });
  html("a", { href: URL.createObjectURL(file), download: fileName(course) }).click();
  return `Downloaded ${plural(count, "answer")} as ${fileName(course)}.`;
}

export function transferPanel(course: Course): HTMLElement {
  const activity = new Activity();
  const warning = html("p", { class: "workbench-warning" });
  const reminder = html("p", { class: "workbench-reminder" });
  const conflicts = html("div");
  const picker = html("input", { type: "file", accept: ".ipynb,.py,.json,.txt", hidden: "" });
  const open = button("Load a notebook", () => activity.isWorking || picker.click());

  function unchecked(): Exercise[] {
    const texts = currentTexts(course);
    return exercisesOf(course).filter((exercise) => standing(texts, exercise).kind === "unchecked");
  }

  /** An answer that is stopped, or that crashes Python, does not hold up the others. */
  async function checkAll(): Promise<string> {
    const [waiting, lost] = [unchecked(), [] as string[]];
    const count = waiting.length + checkProblems(course);
    for (const exercise of waiting) {
      let hasRun = false;
      const follow = (news: News) => {
        hasRun ||= news.kind === "running";
        activity.follow(news, `Checking ${exercise.name}…`);
      };
      await attempt(course, exercise, "check", follow).catch((error: Error) => {
        if (!hasRun) throw error;
        lost.push(`${exercise.name} was not checked. ${error.message}`);
      });
    }
    if (count === 0) return "There was nothing new to check.";
    return [`Checked ${plural(count - lost.length, "answer")}.`, ...lost].join(" ");
  }

  async function read(file: File, bytes: Uint8Array): Promise<string> {
    const follow = (news: News) => activity.follow(news, `Reading ${file.name}…`);
    const reply = await ask<Loaded>(course, { action: "load", name: file.name }, follow, bytes);
    if (reply.unreadable) return `Nothing was loaded: ${reply.unreadable}.`;
    checkProblems(course); // So that no typed answer is replaced unasked.
    return load(questionsOf(course).flatMap((question) => arrivalOf(question, reply) ?? []));
  }

  function load(found: Arrival[]): string {
    conflicts.replaceChildren();
    if (found.length === 0) return "We found no answers to this course's exercises in that file.";
    const changed = found.filter(({ here, there }) => here.trim() !== there.trim());
    const clashes = changed.filter(({ here }) => here.trim());
    const fresh = changed.filter(({ here }) => !here.trim());
    for (const { take } of fresh) take();
    conflicts.append(...clashes.map(conflict));
    const same = found.length - changed.length;
    return [
      fresh.length > 0 ? `Loaded ${plural(fresh.length, "answer")}.` : "",
      same > 0 ? `You already had ${plural(same, "answer")} just as in the file.` : "",
      clashes.length > 0
        ? `${plural(clashes.length, "answer differs", "answers differ")} from what you have here. Choose below.`
        : "",
    ]
      .join(" ")
      .trim();
  }

  function conflict({ name, here, there, take }: Arrival): HTMLElement {
    const side = (title: string, text: string, label: string, choose: () => void) => {
      const settle = () => {
        choose();
        choice.remove();
        (conflicts.querySelector("button") ?? open).focus();
      };
      return html("div", {}, html("p", {}, title), html("pre", {}, text), button(label, settle));
    };
    const choice = html(
      "fieldset",
      { class: "workbench-conflict" },
      html("legend", {}, name),
      side("In this browser", here, "Keep this one", () => activity.show(`Kept your ${name}.`)),
      side("In the file", there, "Use the file's", () => {
        take();
        activity.show(`Loaded ${name} from the file.`);
      }),
    );
    return choice;
  }

  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    const bytes = new Uint8Array(await file.arrayBuffer());
    picker.value = "";
    activity.start(open, () => read(file, bytes));
  });
  watch(() => {
    const troubles = new Set(questionsOf(course).flatMap((each) => troubleWith(each) ?? []));
    say(warning, [...troubles].map((trouble) => TROUBLES[trouble]).join(" "));
    const count = unchecked().length + problemsOf(course).filter(isWaiting).length;
    const waiting = plural(count, "answer is", "answers are");
    say(reminder, count > 0 ? `${waiting} waiting for a check. Press “Check all my answers”.` : "");
  });

  const save = button("Download my work", () => activity.show(downloadWork(course)), "is-primary");
  const check = button("Check all my answers", (): unknown => activity.start(check, checkAll));
  const buttons = html(
    "div",
    { class: "workbench-buttons" },
    save,
    open,
    check,
    activity.stopButton,
    picker,
  );
  return html(
    "div",
    { class: "workbench-transfer" },
    buttons,
    warning,
    activity.element,
    reminder,
    conflicts,
  );
}
