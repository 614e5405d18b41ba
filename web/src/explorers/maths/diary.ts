// Trees of one or two questions about the badminton diary.
import type { Row } from "./information";

export const DAY_VALUES: Record<string, string[]> = {
  Weather: ["Sunny", "Cloudy", "Rainy"],
  Temperature: ["Hot", "Mild", "Cool"],
  Humidity: ["High", "Normal"],
  Wind: ["Strong", "Weak"],
};

export interface DiaryNode {
  rows: Row[];
  label: string;
  question?: string;
  /** One for each value of the question, in order. */
  children: DiaryNode[];
}

/** Ask `first`, and then in branch i ask `seconds[i]`, if there is one. */
export function diaryTree(days: Row[], first: string, seconds: (string | undefined)[]): DiaryNode {
  const build = (
    rows: Row[],
    inherited: string,
    question?: string,
    next: typeof seconds = [],
  ): DiaryNode => {
    const lead = 2 * rows.filter((row) => row.Play === "Yes").length - rows.length;
    // A tie, or a branch with no days, keeps its parent's label.
    const label = lead ? (lead > 0 ? "Yes" : "No") : inherited;
    if (!question) return { rows, label, children: [] };
    const children = DAY_VALUES[question].map((value, i) =>
      build(
        rows.filter((row) => row[question] === value),
        label,
        next[i],
      ),
    );
    return { rows, label, question, children };
  };
  return build(days, "No", first, seconds);
}

export function leafFor(node: DiaryNode, day: Row): DiaryNode {
  const { question, children } = node;
  return question ? leafFor(children[DAY_VALUES[question].indexOf(day[question])], day) : node;
}
