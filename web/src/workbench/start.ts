/** Brings a workbook page or the progress page to life. */
import { placeOf } from "../questions/place";
import { type Course, exercisesOf, fetchCourse } from "./course";
import { basisOfFormat1 } from "./freshness";
import { addOverview } from "./overview";
import { note } from "./parts";
import { marks } from "./store";
import { currentTexts } from "./work";
import { type AddBench, addWorkbook, cellOf } from "./workbook";
import "./workbench.css";

function migrateMarks(course: Course): void {
  const texts = currentTexts(course);
  for (const exercise of exercisesOf(course)) {
    const mark = marks.get(exercise.name);
    const basis = mark && !mark.uses && basisOfFormat1(mark.of, texts, exercise);
    if (basis) marks.set(exercise.name, { ...mark, ...basis });
  }
}

function begin(course: Course, addBench?: AddBench): void {
  migrateMarks(course);
  const overview = document.getElementById("course-progress");
  if (overview) addOverview(overview, course);
  const chapter = course.chapters.find((c) => c.exercises.some(cellOf) || c.others.some(placeOf));
  if (chapter) addWorkbook(course, chapter, addBench);
}

function apologise(): void {
  const message = note(
    "The questions could not be loaded into this page. Your saved work is safe. ",
    "Check your connection, and reload the page.",
  );
  message.role = "alert";
  document.querySelector(".bd-article h1")?.after(message);
}

export function start(addBench?: AddBench): void {
  // A page opened from disk can neither fetch nor start a worker. It stays a readable workbook.
  if (location.protocol === "file:") return;
  fetchCourse().then((course) => begin(course, addBench), apologise);
}
