/** A problem's cells in a download. A string in JSON's quotes is the same string in Python. */
import type { Problem } from "../workbench/course";
import type { Attempt } from "../workbench/store";
import { variantOf } from "./attempts";
import { asHandedIn, type Part } from "./judge";

export const showAsPython = ({ name }: Problem, attempt?: Attempt): string =>
  `problem("${name}", variant=${attempt?.variant ?? 1})`;

export function answerAsPython(problem: Problem, attempt?: Attempt): string {
  const { parts } = variantOf(problem, attempt?.variant ?? 1);
  const value = (part: Part) => {
    const text = asHandedIn(part, attempt?.typed[part.name]);
    return text ? JSON.stringify(text) : "None";
  };
  const lines = parts.map((part) => `    ${JSON.stringify(part.name)}: ${value(part)},\n`);
  return `${problem.name} = ${parts[0].name ? `{\n${lines.join("")}}` : value(parts[0])}`;
}
