/** Tables of points, for one chapter or for the whole course. */
import { html } from "../explorers/toolkit/dom";
import { type Course, type Exercise, exercisesOf } from "./course";
import type { Texts } from "./freshness";
import { badge, link, say } from "./parts";
import { watch } from "./store";
import { transferPanel } from "./transfer";
import { currentTexts, standing } from "./work";

const sum = (values: number[]) => Math.round(values.reduce((a, b) => a + b, 0) * 100) / 100;
const pointsOf = (exercises: Exercise[]) => sum(exercises.map((exercise) => exercise.points));
const scoreOf = (texts: Texts, exercises: Exercise[]) =>
  sum(exercises.map((exercise) => standing(texts, exercise).score));

/** A table, and the function that brings it up to date. Its links stay, and so keep the focus. */
export function pointsTable(title: Node | string, exercises: Exercise[]) {
  const total = html("td");
  const rows = exercises.map((exercise) => {
    const name = html("th", { scope: "row" }, link(exercise.url, exercise.name));
    const [status, points] = [html("td"), html("td")];
    return { exercise, status, points, element: html("tr", {}, name, status, points) };
  });
  const element = html(
    "table",
    { class: "workbench-points" },
    html("thead", {}, html("tr", {}, html("th", { scope: "col", colspan: 2 }, title), total)),
    html("tbody", {}, ...rows.map((row) => row.element)),
  );
  const update = (texts: Texts) => {
    for (const { exercise, status, points } of rows) {
      const now = standing(texts, exercise);
      status.replaceChildren(badge(now));
      const isMarked = now.kind === "right" || now.kind === "wrong";
      say(points, `${isMarked ? now.score : "–"} / ${exercise.points}`);
    }
    say(total, `${scoreOf(texts, exercises)} / ${pointsOf(exercises)}`);
  };
  return { element, update };
}

export function addOverview(place: HTMLElement, course: Course): void {
  const exercises = exercisesOf(course).filter((exercise) => exercise.needs.length === 0);
  const points = pointsOf(exercises);
  const headline = html("p", { class: "workbench-headline" });
  const detail = html("p", { class: "workbench-aside" });
  const bar = html("progress", { max: points, "aria-label": "Points earned" });
  const tables = course.chapters.map((c) => pointsTable(link(c.url, c.title), c.exercises));
  const summary = [headline, bar, detail, transferPanel(course)];
  place.replaceChildren(
    html("div", { class: "workbench is-summary" }, ...summary),
    ...tables.map((table) => table.element),
  );
  const elsewhere = pointsOf(exercisesOf(course)) - points;
  const more = elsewhere > 0 ? ` Another ${elsewhere} points are earned in the notebooks.` : "";
  watch(() => {
    const texts = currentTexts(course);
    const right = exercises.filter((exercise) => standing(texts, exercise).kind === "right");
    bar.value = scoreOf(texts, exercises);
    say(headline, `${scoreOf(texts, exercises)} of ${points} points`);
    say(
      detail,
      `Right so far: ${right.length} of the ${exercises.length} exercises in the page.${more}`,
    );
    for (const table of tables) table.update(texts);
  });
}
