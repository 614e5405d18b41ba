// Native inputs, which bring keyboard, touch and screen-reader support with them.
import { argmin } from "../maths/arrays";
import { html } from "./dom";
import type { Frame } from "./frame";

const SLOP = 8; // Pixels that a finger may wander before it has a direction.

/** A browser moves a slider as soon as a finger lands on it, even one that goes on to scroll. */
function onSlide(input: HTMLInputElement, slide: () => void): void {
  let held: { start: Touch; value: string; wanted: string; scrolling: boolean } | undefined;
  const release = () => {
    if (held && !held.scrolling) {
      input.value = held.wanted;
      slide();
    }
    held = undefined;
  };
  const land = ({ targetTouches }: TouchEvent) => {
    held = { start: targetTouches[0], value: input.value, wanted: input.value, scrolling: false };
  };
  const move = ({ targetTouches: [finger] }: TouchEvent) => {
    if (!held || held.scrolling) return;
    const across = Math.abs(finger.clientX - held.start.clientX);
    const down = Math.abs(finger.clientY - held.start.clientY);
    if (down > Math.max(across, SLOP)) held.scrolling = true;
    else if (across > SLOP) release();
  };
  input.addEventListener("touchstart", land, { passive: true });
  input.addEventListener("touchmove", move, { passive: true });
  input.addEventListener("touchend", release);
  input.addEventListener("touchcancel", () => (held = undefined));
  input.addEventListener("input", () => {
    if (held) [held.wanted, input.value] = [input.value, held.value];
    else slide();
  });
}

export class Slider {
  readonly element: HTMLElement;
  private readonly input: HTMLInputElement;
  private readonly shown = html("b", { "aria-hidden": true });

  constructor(
    frame: Frame,
    label: string,
    private readonly values: number[],
    initial: number,
    private readonly format: (value: number) => string = String,
  ) {
    this.input = html("input", { type: "range", max: values.length - 1 });
    this.element = html("label", { class: "explorer-slider" }, label, this.shown, this.input);
    this.value = initial;
    onSlide(this.input, () => {
      this.show();
      frame.redraw();
    });
    frame.controls.append(this.element);
  }

  get index(): number {
    return this.input.valueAsNumber;
  }

  get value(): number {
    return this.values[this.index];
  }

  /** Moves to the nearest value on offer. */
  set value(wanted: number) {
    this.input.valueAsNumber = argmin(this.values.map((value) => Math.abs(value - wanted)));
    this.show();
  }

  private show(): void {
    this.shown.textContent = this.format(this.value);
    this.input.setAttribute("aria-valuetext", this.shown.textContent);
    this.input.style.setProperty("--filled", `${this.index / (this.values.length - 1)}`);
  }
}

let groups = 0;

/** A row of radio buttons. Returns a function that gives the chosen one. */
export function choice<Option extends string>(
  frame: Frame,
  label: string,
  options: Option[],
  initial = 0,
) {
  const name = `explorer-choice-${groups++}`;
  const inputs = options.map(() => html("input", { type: "radio", name }));
  inputs[initial].checked = true;
  const row = html("div", {}, ...options.map((option, i) => html("label", {}, inputs[i], option)));
  row.addEventListener("change", frame.redraw);
  frame.controls.append(
    html("fieldset", { class: "explorer-choice" }, html("legend", {}, label), row),
  );
  return (): Option => options[inputs.findIndex((input) => input.checked)];
}
