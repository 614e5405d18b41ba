/**
 * Saved work, as docs/formats.md describes it. Each question has records of its own in
 * localStorage, so that tabs at work on different things never write the same one.
 */
import { siteUrl } from "./course";
import type { Basis } from "./freshness";

/** The first release did not say which site a record was from. Its records are only ever read. */
const FIRST_PREFIX = "learning-to-generalize:";
/** Editions on one host share its storage. Their paths differ, and outlast a change of title. */
const PREFIX = `${FIRST_PREFIX}${new URL(siteUrl("")).pathname}:`;

export interface Answer {
  code: string;
  /** What a reset or a loaded file took the place of, until the next edit. */
  replaced?: string;
}

export interface Mark extends Basis {
  status: string;
  credit: number;
  warning?: string;
}

/** An answer to one variant of a problem. `typed` has each part's text, or its option's. */
export interface Attempt {
  variant: number;
  code: string;
  typed: Record<string, string>;
}

export interface ProblemWork {
  /** What is in the fields. */
  now: Attempt;
  checked: boolean;
  /** The attempt that counts, and goes into the download. */
  best?: Attempt;
  /** The codes of the variants whose working has been opened. */
  worked: string[];
}

export interface Writing {
  text: string;
  /** The rubric's items that the reader has given themselves. */
  ticked: string[];
}

export type Trouble = "blocked" | "full" | "unknown";

const listeners: (() => void)[] = [];

function announce(): void {
  for (const listener of listeners) listener();
}

class Records<T extends object> {
  /** What could not be saved. It lasts as long as the page. */
  readonly unsaved = new Map<string, { value: T; why: Trouble }>();

  constructor(
    private readonly kind: string,
    /** The formats that can be read. The last is the one that is written. */
    private readonly formats: number[],
    private readonly isValid: (record: Partial<T>) => boolean,
  ) {}

  private read(name: string): T | Trouble | undefined {
    try {
      const key = `${this.kind}:${name}`;
      const text = localStorage.getItem(PREFIX + key) ?? localStorage.getItem(FIRST_PREFIX + key);
      if (text === null) return undefined;
      const record = JSON.parse(text);
      return this.formats.includes(record?.format) && this.isValid(record) ? record : "unknown";
    } catch (error) {
      return error instanceof SyntaxError ? "unknown" : "blocked";
    }
  }

  get(name: string): T | undefined {
    const record = this.unsaved.get(name)?.value ?? this.read(name);
    return typeof record === "object" ? record : undefined;
  }

  trouble(name: string): Trouble | undefined {
    const record = this.read(name);
    return typeof record === "string" ? record : this.unsaved.get(name)?.why;
  }

  set(name: string, value: T): void {
    const old = this.read(name);
    if (typeof old === "string") this.unsaved.set(name, { value, why: old });
    else {
      try {
        const text = JSON.stringify({ ...value, format: this.formats.at(-1) });
        localStorage.setItem(`${PREFIX}${this.kind}:${name}`, text);
        this.unsaved.delete(name);
      } catch {
        this.unsaved.set(name, { value, why: "full" });
      }
    }
    announce();
  }
}

const isText = (value: unknown) => typeof value === "string";

export const answers = new Records<Answer>(
  "answer",
  [1],
  (answer) => isText(answer.code) && isText(answer.replaced ?? ""),
);
export const marks = new Records<Mark>(
  "mark",
  [1, 2],
  ({ status, credit, of, uses = [], helpers = [], warning = "" }) =>
    [status, of, warning].every(isText) &&
    [uses, helpers].every(Array.isArray) &&
    Number.isFinite(credit),
);

const areTexts = (values: unknown) => Array.isArray(values) && values.every(isText);
const isAttempt = (attempt?: Attempt) =>
  Number.isInteger(attempt?.variant) &&
  Number(attempt?.variant) > 0 &&
  isText(attempt?.code) &&
  areTexts(attempt?.typed && Object.values(attempt.typed));

export const problemWork = new Records<ProblemWork>(
  "problem",
  [1],
  ({ now, best, worked }) =>
    isAttempt(now) && (best === undefined || isAttempt(best)) && areTexts(worked),
);
export const writings = new Records<Writing>(
  "written",
  [1],
  ({ text, ticked }) => isText(text) && areTexts(ticked),
);
export const quizChoices = new Records<{ option: string }>("quiz", [1], ({ option }) =>
  isText(option),
);

/** The text is empty if the reader saw the answer without guessing. */
export const guesses = new Records<{ text: string }>("guess", [1], ({ text }) => isText(text));

/** Calls `listener` now, and whenever the work may have changed in this tab or another. */
export function watch(listener: () => void): void {
  listeners.push(listener);
  listener();
}

// A tab that was asleep has missed its storage events, so it looks again when it wakes.
for (const event of ["storage", "pageshow", "focus"]) addEventListener(event, announce);

addEventListener("beforeunload", (event) => {
  if ([answers, problemWork, writings].some(({ unsaved }) => unsaved.size > 0))
    event.preventDefault();
});
