/** Turns a workbook page's code cells into things to work in. */
import { html } from "../explorers/toolkit/dom";
import { placeOf } from "../questions/place";
import { addProblem } from "../questions/problem-box";
import { addWritten } from "../questions/written-box";
import { hasWork } from "./any-question";
import type { addBench } from "./bench";
import { type Chapter, type Course, type Exercise, questionsIn, questionsOf } from "./course";
import { pointsTable } from "./overview";
import { link, note, say } from "./parts";
import { watch } from "./store";
import { downloadWork, transferPanel } from "./transfer";
import { currentTexts } from "./work";

export type AddBench = typeof addBench;

const LIBRARIES: Record<string, string> = {
  sklearn: "scikit-learn",
  scipy: "SciPy",
  matplotlib: "Matplotlib",
};

const cellTagged = (tag: string) => document.querySelector<HTMLElement>(`.cell.tag_${tag}`);
export const cellOf = ({ name }: Exercise) => cellTagged(`exercise-${name}`);

/** Folds away a cell that only matters in the notebook. */
function fold(cell: HTMLElement, summary: string): HTMLElement {
  const folded = html("details", { class: "fold" }, html("summary", {}, summary));
  cell.replaceWith(folded);
  folded.append(cell);
  return folded;
}

/** Once there is work, the link under the title gives that, so that nobody hands in stubs. */
function offerWork(course: Course, offer: HTMLElement): void {
  const blankLabel = offer.textContent;
  const hasBegun = () => questionsOf(course).some(hasWork);
  offer.addEventListener("click", (event) => {
    if (!hasBegun()) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.detail <= 1) downloadWork(course);
  });
  watch(() => say(offer, hasBegun() ? "Download my work (.ipynb)" : blankLabel));
}

const aboutProblems = () =>
  note(
    html("strong", {}, "Work each problem on paper, and check it here. "),
    "Type a number as a decimal, a fraction or a percentage. Try as often as you need, since your ",
    "best answer counts. Once you open the working, you need other numbers to earn more points.",
  );

export function addWorkbook(course: Course, chapter: Chapter, bench?: AddBench): void {
  const offer = document.querySelector<HTMLElement>("a.notebook-link");
  if (offer) offerWork(course, offer);
  const notebook = () => {
    const link = html("a", { href: "#" }, "download a blank workbook");
    for (const { name, value } of offer?.attributes ?? []) link.setAttribute(name, value);
    return link;
  };
  const progress = () => link(course.progress, "progress page");
  const code = (text: string) => html("code", {}, text);

  if (chapter.data.length > 0) {
    const files = chapter.data.flatMap((name) => [", ", link(`notebooks/${name}`, name)]).slice(1);
    for (const file of files) if (file instanceof HTMLAnchorElement) file.download = "";
    const words = "The data is ready in this page. In Jupyter, save it beside your notebook: ";
    (cellTagged("setup") ?? offer?.parentElement)?.after(note(words, ...files, "."));
  }
  // The paragraph above the set-up cell explains Jupyter's cells.
  cellTagged("setup")?.previousElementSibling?.remove();
  cellTagged("setup")?.replaceWith(
    note(
      html("strong", {}, "You can work right here, with nothing to install. "),
      "Replace each ",
      code("raise NotImplementedError"),
      " with your own code, and keep the function's name. You may add helper functions, and NumPy is ready as ",
      code("np"),
      ". Your work is saved in this browser as you type. If you prefer Jupyter, ",
      notebook(),
      ".",
    ),
    note(
      html("strong", {}, "Run"),
      " tries your code on the example or on an input of your own, and ",
      html("strong", {}, "Check"),
      " marks it on practice cases. Graded work also meets cases that you have not seen, so make it right for every input that the exercise allows.",
    ),
  );
  cellTagged("bring-along")?.replaceWith(
    note(
      "There is nothing to paste here: your code can call the answers that you wrote in earlier ",
      "workbook pages. If you wrote them in Jupyter, load that notebook on the ",
      progress(),
      ".",
    ),
  );

  const elsewhere = ({ needs }: Exercise) =>
    note(
      html(
        "strong",
        {},
        `This exercise needs ${needs.map((n) => LIBRARIES[n] ?? n).join(" and ")}`,
      ),
      ", which does not run in the page. To solve it in Jupyter, ",
      notebook(),
      ". Then load that file at the foot of this page, and your answer appears here.",
    );
  const table = pointsTable("Your points", questionsIn(chapter));
  const updates = [table.update];
  for (const exercise of chapter.exercises) {
    const cell = cellOf(exercise);
    if (cell && bench) updates.push(bench(cell, course, exercise));
    if (exercise.needs.length > 0) cell?.prepend(elsewhere(exercise));
  }

  for (const question of chapter.others) {
    const place = placeOf(question);
    if (!place) continue;
    const isProblem = question.kind === "problem";
    updates.push(isProblem ? addProblem(place, question) : addWritten(place, question, notebook));
  }
  const firstProblem = chapter.others.find(({ kind }) => kind === "problem");
  const first = bench ? firstProblem : chapter.others[0];
  if (firstProblem) document.getElementById(`question-${first?.name}`)?.before(aboutProblems());

  const reach = "The download holds your answers from every chapter. See them all on the ";
  const aside = html("p", { class: "workbench-aside" }, reach, progress(), ".");
  const summary = html("div", { class: "workbench is-summary" }, transferPanel(course), aside);
  const finale = cellTagged("finale");
  if (!finale) document.querySelector(".bd-article > section")?.append(table.element, summary);
  else {
    finale.after(table.element, summary);
    if (!chapter.finale.startsWith("def ")) finale.remove();
    else {
      fold(finale, "Show the last cell").before(
        note(
          "This last cell is for Jupyter, since the page cannot draw. Download your work below and ",
          "open it there: the cell comes after this chapter's answers.",
        ),
      );
    }
  }
  watch(() => {
    const texts = currentTexts(course);
    for (const update of updates) update(texts);
  });
}
