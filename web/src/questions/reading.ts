/** Reads a number or a choice as people type it, just as autograder/judge/reading.py does. */
const MAX_LENGTH = 200;
/** Each way of writing digits, with its mark for thousands and its mark for decimals. */
const NOTATIONS: [RegExp, string, string][] = [
  [/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/, " ", "."],
  [/^[-+]?\d*,\d+(e[-+]?\d+)?$/, " ", ","],
  [/^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/, ",", "."],
  [/^[-+]?[1-9]\d{0,2}((\.\d{3})+,\d+|(\.\d{3}){2,})$/, ".", ","],
  [/^[-+]?[1-9]\d{0,2}( \d{3})+([.,]\d+)?$/, " ", ","],
];

/** Its message tells the student what to type. */
export class CannotRead extends Error {}

const lengthOf = (text: string) => [...text].length;

/** How options are compared: without case, spacing or markup. */
const plain = (text: string) =>
  text
    .replaceAll("−", "-")
    .replace(/[\s`$*_"'‘’“”]/g, "")
    .toLowerCase()
    .replace(/\.$/, "");

/** None where an option is itself called `B`, since that could then mean two things. */
export const lettersOf = (options: string[]): string[] =>
  options.some((option) => /^\p{L}$/u.test(plain(option)))
    ? []
    : options.map((_, index) => String.fromCharCode(65 + index));

/** The index of an option, or each number that could be meant, the likeliest first. */
export function readings(text: string, options: string[]): number[] {
  if (lengthOf(text) > MAX_LENGTH + Math.max(0, ...options.map(lengthOf))) {
    throw new CannotRead("That is too long for an answer.");
  }
  if (options.length > 0) return [optionIn(text, options)];
  const numbers = numbersIn(text);
  if (numbers.length > 0) return numbers;
  throw new CannotRead(
    `\`${text.trim()}\` cannot be read as one number. Write it like 0.47, 7/15 or 47%, with no words or units.`,
  );
}

/** `1,585` and `47%` have two readings each, too far apart for both to be near an answer. */
function numbersIn(typed: string): number[] {
  const text = typed
    .replace(/[−–]/g, "-")
    .replace(/\s+/g, " ")
    .toLowerCase()
    .replace(/^[ =≈~$]+|[ =≈~$]+$/g, "")
    .replace(/([-+]) /g, "$1");
  const [above, ...below] = text.replace(/%$/, "").split(/[/⁄]/);
  let numbers = decimals(above);
  if (below.length > 0) {
    const divisors = decimals(below.join("/")).filter(Boolean);
    numbers = numbers.flatMap((number) => divisors.map((divisor) => number / divisor));
  }
  if (text.endsWith("%")) numbers = [...numbers.map((number) => number / 100), ...numbers];
  return numbers.filter(Number.isFinite);
}

function decimals(typed: string): number[] {
  const text = typed.trim().replace(/(\d)\.$/, "$1");
  return NOTATIONS.filter(([pattern]) => pattern.test(text)).map(([, thousands, point]) =>
    Number(text.replaceAll(thousands, "").replace(point, ".")),
  );
}

function optionIn(text: string, options: string[]): number {
  const [typed, [number], letters] = [plain(text), numbersIn(text), lettersOf(options)];
  const [, letter, rest] = /^\(?([a-z])(.*)$/.exec(typed) ?? [];
  const endings = (option: string) => ["", ".", ")", ":"].flatMap((m) => [m, m + plain(option)]);
  const found = [
    options.map(plain).indexOf(typed),
    options.findIndex((option) => number !== undefined && numbersIn(option)[0] === number),
    letters.findIndex((l, i) => l.toLowerCase() === letter && endings(options[i]).includes(rest)),
  ].find((index) => index >= 0);
  if (found !== undefined) return found;
  const names = (letters.length > 0 ? letters : options).map((name) => `\`${name}\``);
  const choices = `${names.slice(0, -1).join(", ")} or ${names.at(-1)}`;
  throw new CannotRead(`\`${text.trim()}\` is not one of the options. Answer with ${choices}.`);
}
