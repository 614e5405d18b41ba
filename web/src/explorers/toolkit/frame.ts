import { type Child, html, symbols } from "./dom";

/** An explorer sets up its controls in a frame, and returns the function that draws it. */
export type View = (frame: Frame) => () => void;

const NARROW = 580; // Below this width the panels stack, as in the styles.
const [TALLEST, SHORTEST] = [250, 130];
const [SHORTEST_SCREEN, SITE_HEADER] = [700, 60];
const DOUBLE_TAP = { milliseconds: 400, pixels: 20 };

/** The parts that all explorers share: controls, then panels, then a live readout. */
export class Frame {
  readonly controls = html("div", { class: "explorer-controls" });
  readonly panels = html("div", { class: "explorer-panels" });
  private readonly readout = html("div", { class: "explorer-readout", role: "status" });
  private readonly draw: () => void;
  private lastPress?: { button: HTMLElement; event: MouseEvent };
  /** The height in pixels that a plot or a tree may take. */
  room = TALLEST;

  constructor(
    private readonly root: HTMLElement,
    view: View,
  ) {
    this.draw = view(this);
    root.append(this.controls, this.panels, this.readout);
    root.hidden = false;
    this.redraw();
    let width = root.clientWidth;
    new ResizeObserver(() => {
      if (root.clientWidth !== width && root.clientWidth) {
        this.room = TALLEST;
        requestAnimationFrame(this.redraw);
      }
      width = root.clientWidth;
    }).observe(root);
  }

  get narrow(): boolean {
    return this.root.clientWidth < NARROW;
  }

  /** The lesson's data, which the Sphinx extension writes into the page. */
  data<T>(): T {
    return JSON.parse(this.root.dataset.input ?? "null");
  }

  /** Drawing may replace the focused button. Its successor, with the same key, takes the focus. */
  readonly redraw = (): void => {
    const focused = this.root.querySelector<HTMLElement>("[data-key]:focus");
    do {
      this.root.style.setProperty("--room", `${this.room}px`);
      this.draw();
    } while (this.narrow && this.shrink());
    if (focused && !focused.isConnected) this.focus(focused.dataset.key ?? "");
  };

  /** Take room from the plots and trees until controls, panels and figures share a screen. */
  private shrink(): boolean {
    const figures = this.readout.querySelector("dl") ?? this.panels;
    const span = figures.getBoundingClientRect().bottom - this.controls.getBoundingClientRect().top;
    const excess = span - (Math.max(SHORTEST_SCREEN, innerHeight) - SITE_HEADER);
    const elastic = this.panels.querySelectorAll(".elastic").length;
    if (excess <= 0 || !elastic || this.room === SHORTEST) return false;
    this.room = Math.max(SHORTEST, this.room - Math.max(4, Math.ceil(excess / elastic)));
    return true;
  }

  /** Is this the second half of a double tap, on a button that the first half put there? */
  private isStray(button: HTMLElement, event: MouseEvent): boolean {
    const last = this.lastPress;
    if (!last || last.button === button || !event.detail) return false;
    const distance = Math.hypot(event.pageX - last.event.pageX, event.pageY - last.event.pageY);
    // Safari does not count taps in `detail`.
    const soon = event.timeStamp - last.event.timeStamp < DOUBLE_TAP.milliseconds;
    return distance < DOUBLE_TAP.pixels && (event.detail > 1 || soon);
  }

  focus(key: string): void {
    this.root.querySelector<HTMLElement>(`[data-key="${key}"]`)?.focus({ preventScroll: true });
  }

  panel(title: string, ...children: Child[]): HTMLElement {
    const heading = html("p", { class: "explorer-heading" }, title);
    return this.panels.appendChild(html("div", { class: "explorer-panel" }, heading, ...children));
  }

  button(attributes: Record<string, string | boolean>, action: () => void, ...children: Child[]) {
    const button = html("button", { type: "button", ...attributes }, ...children);
    button.addEventListener("click", (event) => {
      if (this.isStray(button, event)) return;
      this.lastPress = { button, event };
      action();
      this.redraw();
    });
    return button;
  }

  actions(actions: Record<string, () => void>): void {
    const buttons = Object.entries(actions).map(([name, action]) => this.button({}, action, name));
    this.controls.append(html("div", { class: "explorer-actions" }, ...buttons));
  }

  /** Show the headline figures as [name, value, colour], and a sentence on what they mean. */
  report(figures: [string, string, string?][], sentence: string): void {
    const tiles = figures.map(([name, value, colour = "grey"]) =>
      html("div", { class: colour }, html("dt", {}, symbols(name)), html("dd", {}, value)),
    );
    const report = html("div", {}, html("dl", {}, ...tiles), html("p", {}, symbols(sentence)));
    // A screen reader would repeat even an unchanged report.
    if (report.textContent !== this.readout.textContent) this.readout.replaceChildren(report);
  }
}
