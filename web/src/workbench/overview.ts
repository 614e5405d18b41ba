/** Tables of points, for one chapter or for the whole course. */
import { html } from "../explorers/toolkit/dom";
import { standingOf } from "./any-question";
import { type Course, type Question, type Quiz, questionsIn, questionsOf } from "./course";
import type { Texts } from "./freshness";
import { badge, link, say } from "./parts";
import { quizChoices, watch } from "./store";
import { transferPanel } from "./transfer";
import { currentTexts } from "./work";

const sum = (values: number[]) => Math.round(values.reduce((a, b) => a + b, 0) * 100) / 100;
const pointsOf = (questions: Question[]) => sum(questions.map((question) => question.points));
const scoreOf = (texts: Texts, questions: Question[]) =>
  sum(questions.map((question) => standingOf(texts, question).score));

const isByHand = ({ kind }: Question) => kind === "written" || kind === "plot";
const needsNotebook = (question: Question) =>
  question.kind === "exercise" && question.needs.length > 0;

function quizCounts(quizzes: Quiz[]) {
  const questions = quizzes.flatMap((quiz) => Object.entries(quiz.right));
  const chosen = questions.flatMap(([name, right]) => {
    const option = quizChoices.get(name)?.option;
    return option === undefined ? [] : [right.includes(option)];
  });
  return { all: questions.length, answered: chosen.length, right: chosen.filter(Boolean).length };
}

/** A quiz has no points, since it is not handed in. */
function quizRow(quiz: Quiz) {
  const status = html("td");
  const name = html("th", { scope: "row" }, link(quiz.url, "The lesson's quiz"));
  const update = () => {
    const { all, answered, right } = quizCounts([quiz]);
    const kind = right === all ? "right" : answered > 0 ? "unchecked" : "new";
    const label =
      answered > 0 ? `${right === all ? "✓ " : ""}${right} of ${all} right` : "Not started";
    status.replaceChildren(badge({ kind, label, score: 0 }));
  };
  return { element: html("tfoot", {}, html("tr", {}, name, status, html("td"))), update };
}

/** A table, and the function that brings it up to date. Its links stay, and so keep the focus. */
export function pointsTable(title: Node | string, questions: Question[], quiz?: Quiz | null) {
  const total = html("td");
  const foot = quiz && quizRow(quiz);
  const rows = questions.map((question) => {
    const words = question.kind === "exercise" ? "" : question.title.replace(/[`$]/g, "");
    const name = html("th", { scope: "row" }, link(question.url, words || question.name));
    const [status, points] = [html("td"), html("td")];
    const element = html("tr", { "data-kind": question.kind }, name, status, points);
    return { question, status, points, element };
  });
  const element = html(
    "table",
    { class: "workbench-points" },
    html("thead", {}, html("tr", {}, html("th", { scope: "col", colspan: 2 }, title), total)),
    html("tbody", {}, ...rows.map((row) => row.element)),
    ...(foot ? [foot.element] : []),
  );
  const update = (texts: Texts) => {
    for (const { question, status, points } of rows) {
      const now = standingOf(texts, question);
      status.replaceChildren(badge(now));
      const isMarked = now.kind === "right" || now.kind === "wrong";
      const mark = `${isMarked ? now.score : "–"} / ${question.points}`;
      say(points, isByHand(question) ? "by hand" : question.points > 0 ? mark : "no points");
    }
    const marked = questions.filter((question) => !isByHand(question));
    say(total, marked.length > 0 ? `${scoreOf(texts, marked)} / ${pointsOf(marked)}` : "");
    foot?.update();
  };
  return { element, update };
}

export function addOverview(place: HTMLElement, course: Course): void {
  const here = questionsOf(course).filter((each) => !isByHand(each) && !needsNotebook(each));
  const points = pointsOf(here);
  const headline = html("p", { class: "workbench-headline" });
  const detail = html("p", { class: "workbench-aside" });
  const bar = html("progress", { max: points, "aria-label": "Points earned" });
  const tables = course.chapters.map((c) =>
    pointsTable(link(c.url, c.title), questionsIn(c), c.quiz),
  );
  const title = html("p", {}, html("strong", {}, course.title));
  const summary = [title, headline, bar, detail, transferPanel(course)];
  place.replaceChildren(
    html("div", { class: "workbench is-summary" }, ...summary),
    ...tables.map((table) => table.element),
  );
  const elsewhere = pointsOf(questionsOf(course).filter(needsNotebook));
  const more = elsewhere > 0 ? ` Another ${elsewhere} points are earned in the notebooks.` : "";
  watch(() => {
    const texts = currentTexts(course);
    const tally = (kind: string) => {
      const all = here.filter((question) => question.kind === kind);
      const right = all.filter((question) => standingOf(texts, question).kind === "right");
      return { all: all.length, right: right.length };
    };
    const counts = Object.entries({
      "exercises in the page": tally("exercise"),
      problems: tally("problem"),
      "quiz questions": quizCounts(course.chapters.flatMap(({ quiz }) => quiz ?? [])),
    }).flatMap(([what, { right, all }]) => (all > 0 ? `${right} of the ${all} ${what}` : []));
    const soFar = new Intl.ListFormat("en-GB").format(counts);
    bar.value = scoreOf(texts, here);
    say(headline, `${bar.value} of ${points} points`);
    say(detail, (counts.length > 0 ? `Right so far: ${soFar}.` : "") + more);
    for (const table of tables) table.update(texts);
  });
}
