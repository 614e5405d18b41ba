/** What the tables and the transfers ask of a question, whatever its kind. */
import { answerAsPython, showAsPython } from "../questions/as-python";
import { isWaiting, problemStanding, restore, workOn } from "../questions/attempts";
import { write, writingOf, writtenStanding } from "../questions/written-box";
import type { Question } from "./course";
import type { Texts } from "./freshness";
import type { Loaded } from "./messages";
import { type Attempt, answers, problemWork, type Trouble, writings } from "./store";
import { answerTo, isStarted, replaceAnswer, type Standing, standing } from "./work";

export function standingOf(texts: Texts, question: Question): Standing {
  if (question.kind === "exercise") return standing(texts, question);
  return question.kind === "problem" ? problemStanding(question) : writtenStanding(question);
}

/** Whether there is an answer to hand in. */
export function hasWork(question: Question): boolean {
  if (question.kind === "exercise") return isStarted(question);
  if (question.kind === "problem") return Boolean(workOn(question).best) || isWaiting(question);
  return writingOf(question).text.trim() !== "";
}

export function troubleWith({ kind, name }: Question): Trouble | undefined {
  return { exercise: answers, problem: problemWork, written: writings, plot: writings }[
    kind
  ].trouble(name);
}

/** An answer in a loaded file, and the one in this browser, which is empty if there is none. */
export interface Arrival {
  name: string;
  here: string;
  there: string;
  take(): void;
}

export function arrivalOf(question: Question, loaded: Loaded): Arrival | undefined {
  const { name } = question;
  if (question.kind === "exercise") {
    const there = loaded.answers[name] ?? "";
    const here = isStarted(question) ? answerTo(question) : "";
    if (!isStarted(question, there)) return undefined;
    return { name, here, there, take: () => replaceAnswer(question, there) };
  }
  if (question.kind === "problem") {
    const [mine, theirs] = [workOn(question).best, loaded.problems?.[name]];
    const text = (attempt?: Attempt) =>
      attempt ? `${showAsPython(question, attempt)}\n${answerAsPython(question, attempt)}` : "";
    if (!theirs) return undefined;
    return { name, here: text(mine), there: text(theirs), take: () => restore(question, theirs) };
  }
  const [here, there] = [writingOf(question).text, loaded.written?.[name]];
  if (!there) return undefined;
  return { name, here, there, take: () => write(question, { text: there, ticked: [] }) };
}
