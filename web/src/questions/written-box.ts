/** A written or plotted question in a page: a text box, and a rubric to tick for oneself. */
import { html } from "../explorers/toolkit/dom";
import type { Written } from "../workbench/course";
import { badge, note, say } from "../workbench/parts";
import { type Writing, writings } from "../workbench/store";
import { type Standing, TROUBLES } from "../workbench/work";

export const writingOf = ({ name }: Written): Writing =>
  writings.get(name) ?? { text: "", ticked: [] };

export function write(question: Written, fields: Partial<Writing>): void {
  writings.set(question.name, { ...writingOf(question), ...fields });
}

/** Ticks earn no points, since only a marker can give those. */
export function writtenStanding(question: Written): Standing {
  const { text, ticked } = writingOf(question);
  const count = question.rubric.filter((item) => ticked.includes(item)).length;
  const ticks = `You ticked ${count} of ${question.rubric.length}`;
  if (question.kind === "plot") {
    return { kind: "notebook", label: count > 0 ? ticks : "In the notebook", score: 0 };
  }
  if (!text.trim()) return { kind: "new", label: "Not started", score: 0 };
  return { kind: "written", label: count > 0 ? ticks : "Written", score: 0 };
}

/** Returns the function that brings it up to date. `notebook` makes a link to the workbook. */
export function addWritten(place: HTMLElement, question: Written, notebook: () => HTMLElement) {
  const { name, kind, rubric } = question;
  const fold = place.querySelector<HTMLElement>(":scope > details");
  const [state, id] = [html("span"), `writing-${name}`];
  const help = html("p", { class: "workbench-aside question-remark", id });
  const warning = html("p", { class: "workbench-warning", role: "alert" });
  const box = html("textarea", {
    "aria-label": `Your answer to ${name}`,
    "aria-describedby": id,
    rows: 6,
  });
  box.addEventListener("input", () => write(question, { text: box.value }));
  const head = html("div", { class: "workbench-head" }, html("strong", {}, "Your answer"), state);
  place.firstElementChild?.after(
    kind === "written"
      ? html(
          "div",
          { class: "workbench" },
          head,
          html("div", { class: "question-part" }, box),
          help,
          warning,
        )
      : note(
          html("strong", {}, "Draw this one in Jupyter"),
          ", since the page cannot: ",
          notebook(),
          ", and draw under this question's heading. Hand in that notebook with your other work.",
        ),
  );
  const ticks = [...place.querySelectorAll(".rubric label")].map((label) => {
    const tick = html("input", { type: "checkbox" });
    tick.addEventListener("change", () =>
      write(question, { ticked: rubric.filter((_, i) => ticks[i].checked) }),
    );
    label.prepend(tick);
    return tick;
  });
  const advice = "Tick what your answer has. The ticks are for you alone, and earn no points.";
  place.querySelector(".rubric")?.before(html("p", {}, advice));

  return (): void => {
    const { text, ticked } = writingOf(question);
    const [trouble, isLocked] = [writings.trouble(name), kind === "written" && !text.trim()];
    if (box.value !== text) box.value = text;
    for (const [i, tick] of ticks.entries()) tick.checked = ticked.includes(rubric[i]);
    if (fold) fold.hidden = isLocked;
    const next = fold && isLocked ? " Once you have written, you can open a model answer." : "";
    say(help, `Saved as you type, and downloaded with your work.${next}`);
    say(warning, trouble ? TROUBLES[trouble] : "");
    state.replaceChildren(badge(writtenStanding(question)));
  };
}
