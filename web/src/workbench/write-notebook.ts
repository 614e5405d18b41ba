/** Writes the work as one notebook. autograder/student/workspace.py runs its `%%answer` cells. */
import { type Course, type Exercise, exercisesOf, siteUrl } from "./course";
import { marks } from "./store";
import { answerTo, isStarted } from "./work";

const FORMAT = 2;

const INTRO = `# My work: Learning to Generalize

Hand in this file, open it in Jupyter, or load it on the course's progress page.

The line \`%%answer\` at the top of a cell keeps that answer's names apart from the others', as in
the page. Leave it where it is, and edit the code below it as usual.`;

const markdown = (source: string) => ({ cell_type: "markdown", metadata: {}, source });

function code(source: string, ...tags: string[]) {
  // With this tag, Run All goes on past an unfinished answer, as the grader does.
  const metadata = { tags: tags.includes("setup") ? tags : [...tags, "raises-exception"] };
  return { cell_type: "code", execution_count: null, metadata, outputs: [], source };
}

export function writeNotebook(course: Course): string {
  const begun = course.chapters.filter(({ exercises }) => exercises.some((e) => isStarted(e)));
  const included = exercisesOf({ ...course, chapters: begun });
  // An answer's check waits for any helper of its that is further down.
  const checkedAfter = ({ name }: Exercise) =>
    included.findLast((e) => e.name === name || marks.get(name)?.uses?.includes(e.name));
  const setup = course.setup.replace(/^SITE = .*/m, () => `SITE = ${JSON.stringify(siteUrl(""))}`);
  const cells = [markdown(INTRO), code(setup, "setup")];
  for (const chapter of begun) {
    cells.push(markdown(`## ${chapter.title}`));
    for (const exercise of chapter.exercises) {
      const text = isStarted(exercise) ? answerTo(exercise) : exercise.stub;
      const due = included.filter((other) => checkedAfter(other) === exercise);
      cells.push(code(`%%answer ${exercise.name}\n${text}`));
      cells.push(...due.map(({ name }) => code(`check("${name}")`)));
    }
    cells.push(code(chapter.finale, "finale"));
  }
  const kernelspec = { display_name: "Python 3", language: "python", name: "python3" };
  const notebook = {
    cells: cells.map((cell, i) => ({ ...cell, id: `cell-${i}` })),
    metadata: { kernelspec, language_info: { name: "python" }, workbench: { format: FORMAT } },
    nbformat: 4,
    nbformat_minor: 5,
  };
  return `${JSON.stringify(notebook, null, 1)}\n`;
}
