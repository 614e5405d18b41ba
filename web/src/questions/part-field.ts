/** The field or the options for one part of a problem, and what is said about its answer. */
import { html } from "../explorers/toolkit/dom";
import type { Shown } from "../workbench/course";
import { judgePart } from "./judge";
import { fill } from "./place";

const VERDICTS: Record<string, string> = { correct: "✓ Right. ", wrong: "✗ Not right. " };

/** The reader's own text may be in it, so it is never taken for HTML. */
function withCode(sentence: string): (Node | string)[] {
  const pieces = sentence.split(/`([^`]+)`/);
  return pieces.map((text, i) => (i % 2 ? html("code", { class: "literal" }, text) : text));
}

export function partField(part: Shown["parts"][number], id: string) {
  const finding = html("p", { class: "question-finding", id, "aria-live": "polite" });
  const name = part.name ? [html("strong", {}, part.name), ": "] : [];
  const isChoice = part.options.length > 0;
  const common = { name: id, "aria-describedby": id, autocomplete: "off" };
  // A phone's number pad has no slash, and often no minus sign.
  const typing = { type: "text", autocapitalize: "off", spellcheck: false, enterkeyhint: "go" };
  const inputs = isChoice
    ? part.options.map((value) => html("input", { ...common, type: "radio", value }))
    : [html("input", { ...common, ...typing })];
  const option = (input: HTMLElement, i: number) =>
    html("label", {}, input, fill(html("span"), part.labels[i]));
  const element = html(
    "div",
    { class: "question-part" },
    isChoice
      ? html("fieldset", {}, html("legend", {}, ...name, part.ask), ...inputs.map(option))
      : html("label", {}, html("span", {}, ...name, part.ask), inputs[0]),
    finding,
  );
  let judged: string | undefined;

  const value = () => inputs.find((input) => !isChoice || input.checked)?.value ?? "";

  function tell(text: string | undefined): void {
    judged = text;
    const { status, advice } =
      text === undefined ? { status: "", advice: "" } : judgePart(part, text);
    element.dataset.status = status;
    if (!isChoice) inputs[0].ariaInvalid = `${status === "error"}`;
    const hint = part.hints[advice];
    finding.replaceChildren(
      ...(VERDICTS[status] ? [html("strong", {}, VERDICTS[status])] : []),
      ...(hint ? [fill(html("span"), hint)] : withCode(advice)),
    );
  }

  /** A finding stays while other parts are edited, and goes when its own answer changes. */
  function show(text: string, isChecked: boolean): void {
    for (const input of inputs) {
      if (isChoice) input.checked = input.value === text;
      else if (input.value !== text) input.value = text;
    }
    if (judged !== text && (isChecked || judged !== undefined)) tell(isChecked ? text : undefined);
  }

  return { name: part.name, element, value, show };
}
