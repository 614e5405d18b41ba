/** Writes the work as one notebook. autograder/student/workspace.py runs its `%%answer` cells. */
import { answerAsPython, showAsPython } from "../questions/as-python";
import { hasWork } from "./any-question";
import {
  type Course,
  type Exercise,
  exercisesOf,
  type Problem,
  questionsIn,
  siteUrl,
  type Written,
} from "./course";
import { marks, problemWork, writings } from "./store";
import { answerTo, isStarted } from "./work";

/** A download is in the earlier format unless it holds what only the later has. */
const [CODE_FORMAT, FORMAT] = [2, 3];
const PLACEHOLDERS = { written: "*Write your answer here.*", plot: "# Draw your plot here." };

const INTRO = `Hand in this file, open it in Jupyter, or load it on the course's progress page.

The line \`%%answer\` at the top of a cell keeps that answer's names apart from the others', as in
the page. Leave it where it is, and edit the code below it as usual.`;

const markdown = (source: string) => ({ cell_type: "markdown", metadata: {}, source });

function code(source: string, ...tags: string[]) {
  // With this tag, Run All goes on past an unfinished answer, as the grader does.
  const metadata = { tags: tags.includes("setup") ? tags : [...tags, "raises-exception"] };
  return { cell_type: "code", execution_count: null, metadata, outputs: [], source };
}

function problemCells(problem: Problem) {
  const { name } = problem;
  const best = problemWork.get(name)?.best;
  // By this line, `grade` and the page can tell if the problem has changed since.
  const variant = best ? `\n\n*\`${name}\`, variant ${best.code}*` : "";
  return [
    markdown(`## \`${name}\`${variant}`),
    code(showAsPython(problem, best)),
    code(`${answerAsPython(problem, best)}\n\ncheck("${name}")`),
  ];
}

function writtenCells({ name, kind, prompt }: Written) {
  const text = writings.get(name)?.text ?? "";
  const answer = text.trim() ? text : PLACEHOLDERS.written;
  return [
    markdown(`## \`${name}\`\n\n${prompt}`),
    kind === "plot" ? code(PLACEHOLDERS.plot) : markdown(answer),
  ];
}

export function writeNotebook(course: Course): string {
  const begun = course.chapters.filter((chapter) => questionsIn(chapter).some(hasWork));
  const included = exercisesOf({ ...course, chapters: begun });
  // An answer's check waits for any helper of its that is further down.
  const checkedAfter = ({ name }: Exercise) =>
    included.findLast((e) => e.name === name || marks.get(name)?.uses?.includes(e.name));
  const names = begun.flatMap(({ order }) => order.map((name) => `\n        "${name}",`));
  const setup = course.setup
    .replace(/^SITE = .*/m, () => `SITE = ${JSON.stringify(siteUrl(""))}`)
    .replace("require()", () => `require(${names.join("")}\n    )`);
  const exerciseCells = (exercise: Exercise) => {
    const text = isStarted(exercise) ? answerTo(exercise) : exercise.stub;
    const due = included.filter((other) => checkedAfter(other) === exercise);
    const checks = due.map(({ name }) => code(`check("${name}")`));
    return [code(`%%answer ${exercise.name}\n${text}`), ...checks];
  };
  const cells = [markdown(`# My work: ${course.title}\n\n${INTRO}`), code(setup, "setup")];
  for (const chapter of begun) {
    cells.push(markdown(`## ${chapter.title}`));
    for (const question of questionsIn(chapter)) {
      if (question.kind === "exercise") {
        // Without a heading, it would be read as part of a plot above it.
        if (chapter.others.length > 0) cells.push(markdown(`## \`${question.name}\``));
        cells.push(...exerciseCells(question));
      } else if (question.kind === "problem") cells.push(...problemCells(question));
      else cells.push(...writtenCells(question));
    }
    if (chapter.others.length > 0) cells.push(markdown("## Your points"));
    cells.push(code(chapter.finale || "progress()", "finale"));
  }
  const format = begun.some(({ others }) => others.length > 0) ? FORMAT : CODE_FORMAT;
  const kernelspec = { display_name: "Python 3", language: "python", name: "python3" };
  const notebook = {
    cells: cells.map((cell, i) => ({ ...cell, id: `cell-${i}` })),
    metadata: { kernelspec, language_info: { name: "python" }, workbench: { format } },
    nbformat: 4,
    nbformat_minor: 5,
  };
  return `${JSON.stringify(notebook, null, 1)}\n`;
}
