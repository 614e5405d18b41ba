import type { Slider } from "./controls";
import { html, morph, svg, symbols } from "./dom";
import type { Frame } from "./frame";
import type { Mark, Point } from "./marks";

export interface Axis {
  label: string;
  range: [number, number];
  ticks: number[];
  log?: boolean;
  format?: (tick: number) => string;
}

const [LEFT, RIGHT, TOP, BOTTOM] = [40, 12, 22, 35];
const BLEED = 6; // Room for a marker that sits on the edge.
const FAR = 1e4; // Pixels. Browsers stall on dashed lines that run much farther off the plot.

function scale({ range, log }: Axis, from: number, to: number) {
  const warp = (value: number) => (log ? Math.log(Math.max(value, 0)) : value);
  const [low, high] = range.map(warp);
  return {
    toPixel(value: number): number {
      const pixel = from + ((warp(value) - low) / (high - low)) * (to - from);
      return Math.round(Math.max(-FAR, Math.min(FAR, pixel)) * 10) / 10;
    },
    toValue(pixel: number): number {
      const warped = low + ((pixel - from) / (to - from)) * (high - low);
      return log ? Math.exp(warped) : warped;
    },
  };
}

/** A panel with axes. It is drawn at its true width, so text stays legible on a phone. */
export class Plot {
  private readonly canvas: SVGElement;
  private readonly legend = html("p", { class: "explorer-legend" });
  private toValue = (pixel: number) => pixel;
  /** On a phone, how much of the usual height this plot takes. */
  share = 1;

  /** With a `slider`, pointing at a place on the x axis moves the slider there. */
  constructor(
    private readonly frame: Frame,
    title: string,
    slider?: Pick<Slider, "value">,
  ) {
    this.canvas = svg("svg", { class: "plot elastic", role: "img", "aria-label": title });
    frame.panel(title, this.canvas, this.legend);
    if (!slider) return;
    const follow = (event: MouseEvent) => {
      slider.value = this.toValue(event.clientX - this.canvas.getBoundingClientRect().left);
      frame.redraw();
    };
    this.canvas.classList.add("draggable");
    // Not on pointerdown: a finger that lands here may only be starting to scroll.
    this.canvas.addEventListener("click", follow);
    this.canvas.addEventListener("pointerdown", ({ pointerId }) => {
      this.canvas.setPointerCapture(pointerId);
    });
    this.canvas.addEventListener("pointermove", (event) => {
      const sideways = Math.abs(event.movementX) > Math.abs(event.movementY);
      if (sideways && this.canvas.hasPointerCapture(event.pointerId)) follow(event);
    });
  }

  private get height(): number {
    return Math.round(this.frame.room * (this.frame.narrow ? this.share : 1));
  }

  /** The width within the axes over the height. Ranges in this ratio keep a square square. */
  get aspect(): number {
    return (this.canvas.clientWidth - LEFT - RIGHT) / (this.height - TOP - BOTTOM);
  }

  draw(xAxis: Axis, yAxis: Axis, marks: Mark[], notes: [Point, string][] = []): void {
    this.canvas.setAttribute("height", `${this.height}`);
    const [right, floor] = [this.canvas.clientWidth - RIGHT, this.height - BOTTOM];
    if (right <= LEFT) return;
    const [x, y] = [scale(xAxis, LEFT, right), scale(yAxis, floor, TOP)];
    const project = (point: Point): Point => [x.toPixel(point[0]), y.toPixel(point[1])];
    this.toValue = x.toValue;

    const text = (words: string, [x, y]: Point, style: string) =>
      svg("text", { x, y, class: style }, words);
    const name = (axis: Axis, tick: number) => (axis.format ?? String)(tick).replace("-", "−");
    const rules = yAxis.ticks.map((tick) => `M${LEFT},${y.toPixel(tick)}H${right}`);
    const notches = xAxis.ticks.map((tick) => `M${x.toPixel(tick)},${floor}v4`);
    const axes = [
      svg("path", { class: "rules", d: rules.join("") }),
      svg("path", { class: "axis", d: `M${LEFT},${floor}H${right}${notches.join("")}` }),
      text(xAxis.label, [(LEFT + right) / 2, this.height - 4], "middle"),
      text(yAxis.label, [0, 11], "start"),
      ...xAxis.ticks.map((tick) =>
        text(name(xAxis, tick), [x.toPixel(tick), floor + 16], "middle"),
      ),
      ...yAxis.ticks.map((tick) => text(name(yAxis, tick), [LEFT - 8, y.toPixel(tick) + 4], "end")),
    ];

    // An inner <svg> clips the marks to the axes.
    const [width, height] = [right - LEFT + 2 * BLEED, floor - TOP + 2 * BLEED];
    const box = { x: LEFT - BLEED, y: TOP - BLEED, width, height };
    const paths = marks.map((mark) => svg("path", { class: mark.style, d: mark.path(project) }));
    const clipped = svg("svg", { ...box, viewBox: Object.values(box).join(" ") }, ...paths);
    const labels = notes.map(([point, words]) => text(words, project(point), "note middle"));
    morph(this.canvas, svg("svg", {}, svg("g", {}, ...axes), clipped, svg("g", {}, ...labels)));

    this.legend.replaceChildren(
      ...marks.flatMap(({ style, swatch, label }) => {
        const key = svg("svg", { "aria-hidden": true }, svg("path", { class: style, d: swatch }));
        return label ? html("span", {}, key, symbols(label)) : [];
      }),
    );
  }
}
