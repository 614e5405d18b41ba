/** The call that Run makes: the example's at first, and then whatever the student makes of it. */
import { html } from "../explorers/toolkit/dom";
import type { Exercise } from "./course";

export function callField({ name, example }: Exercise, onRun: () => void) {
  const [stated = ""] = example.split("\n# returns ");
  const field = html("textarea", {
    id: `call-${name}`,
    rows: stated.split("\n").length,
    placeholder: stated,
    spellcheck: "false",
    autocapitalize: "off",
    autocorrect: "off",
    enterkeyhint: "go",
  });
  field.value = stated;
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    onRun();
  });
  const label = html("label", { for: field.id }, "Run tries this call. Change it to try your own.");
  return {
    element: html("div", { class: "workbench-call" }, label, field),
    value: () => field.value,
  };
}
