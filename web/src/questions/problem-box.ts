/** One problem in a page: its statement, fields, working, and the way to other numbers. */
import { html } from "../explorers/toolkit/dom";
import { fetchVariant, type Problem } from "../workbench/course";
import { badge, button, say } from "../workbench/parts";
import { problemWork } from "../workbench/store";
import { TROUBLES } from "../workbench/work";
import * as attempts from "./attempts";
import { partField } from "./part-field";
import { fill } from "./place";

const NOT_LOADED = "These numbers could not be loaded. Check your connection, and reload the page.";

/** What the badge alone does not explain. */
function aboutPoints(problem: Problem, again: string): string {
  const { now, best, worked } = attempts.workOn(problem);
  const { score, kind } = attempts.problemStanding(problem);
  const kept = `Your best answer so far counts: ${score} of ${problem.points}.`;
  if (kind !== "right" && best && attempts.isOutdated(problem, best)) {
    return "This problem has changed since you answered it. Read it again, and check a new answer.";
  }
  if (kind !== "right" && worked.includes(now.code)) {
    const spent = `You have opened the working for these numbers. To earn the points, press “${again}”.`;
    return score > 0 ? `${kept} ${spent}` : spent;
  }
  return score > 0 && JSON.stringify(best) !== JSON.stringify(now) ? kept : "";
}

/** Returns the function that brings it up to date. */
export function addProblem(place: HTMLElement, problem: Problem): () => void {
  const { name, variants } = problem;
  const statement = html("div", { class: "question-text", tabindex: -1 });
  const working = html("div", { class: "question-text" });
  const cost = html("span", { class: "question-cost" });
  const summary = html("summary", {}, "Show the working", cost);
  const fold = html("details", { class: "fold solution" }, summary, working);
  const [which, state, parts] = [html("strong"), html("span"), html("div")];
  const remark = html("p", { class: "workbench-aside question-remark", "aria-live": "polite" });
  const warning = html("p", { class: "workbench-warning", role: "alert" });
  const label = variants.length > 1 ? "Try other numbers" : "Start again";
  const another = button(label, () => attempts.moveOn(problem));
  const form = html(
    "form",
    { class: "workbench", "aria-label": `Problem ${name}` },
    html("div", { class: "workbench-head" }, which, state),
    parts,
    html(
      "div",
      { class: "workbench-buttons" },
      html("button", { class: "is-primary" }, "Check"),
      another,
    ),
    remark,
    warning,
  );
  let fields: ReturnType<typeof partField>[] = [];
  let wasSpent = false;
  let [wanted, drawn, failed] = [0, 0, 0];

  form.addEventListener("input", () =>
    attempts.type(problem, Object.fromEntries(fields.map((field) => [field.name, field.value()]))),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // What is checked is an answer to the statement on show, even if it was typed for an older one.
    form.dispatchEvent(new Event("input"));
    attempts.checkProblem(problem);
  });
  fold.addEventListener("toggle", () => fold.open && attempts.openWorking(problem));

  async function draw(number: number): Promise<void> {
    const wasAsked = document.activeElement === another;
    wanted = number;
    fold.open = false;
    // Until the new statement is here, an answer would be taken for an answer to it.
    form.inert = fold.inert = true;
    const shown = await fetchVariant(problem, number).catch(() => undefined);
    if (wanted !== number) return;
    if (!form.isConnected) place.append(form);
    if (shown?.code !== variants[number - 1].code) {
      failed = number;
      form.after(warning);
      return update();
    }
    fields = shown.parts.map((part, i) => partField(part, `finding-${name}-${i}`));
    parts.replaceChildren(...fields.map((field) => field.element));
    fold.hidden = !shown.working;
    form.append(warning);
    place.replaceChildren(fill(statement, shown.statement), form, fold);
    fill(working, shown.working);
    [drawn, failed] = [number, 0];
    form.inert = fold.inert = false;
    update();
    if (wasAsked) statement.focus();
  }

  function update(): void {
    const { now, checked, worked } = attempts.workOn(problem);
    const number = attempts.wrapped(problem, now.variant);
    if (number !== wanted) draw(number);
    const [trouble, standing] = [problemWork.trouble(name), attempts.problemStanding(problem)];
    say(warning, failed === number ? NOT_LOADED : trouble ? TROUBLES[trouble] : "");
    if (number !== drawn) return;
    const isSpent = worked.includes(now.code);
    if (wasSpent && !isSpent) fold.open = false; // A problem with one variant has started again.
    wasSpent = isSpent;
    for (const field of fields) field.show(now.typed[field.name] ?? "", checked);
    say(which, variants.length > 1 ? `Variant ${number} of ${variants.length}` : "Your answer");
    say(remark, aboutPoints(problem, label));
    const isFree = standing.kind === "right" || isSpent;
    say(cost, isFree ? "" : " These numbers then earn no more points.");
    state.replaceChildren(badge(standing));
  }
  return update;
}
