import "../styles/shatter.css";
import { integers } from "../maths/arrays";
import { allLabellings, obstacle, partingLine } from "../maths/shatter";
import { choice } from "../toolkit/controls";
import { html, svg } from "../toolkit/dom";
import type { View } from "../toolkit/frame";
import { circles, lines, type Point, squares, zip } from "../toolkit/marks";

// Points sit on pegs 1 to 7, so that a finger can put three exactly in a row.
const [SIDE, UNIT] = [8, 10];
const PEGS = integers(1, SIDE - 1);
const SQUARE = zip([2, 6, 6, 2], [2, 2, 6, 6]);
const NAMES = [..."ABCD"];
const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const REASONS = {
  none: "These three points are shattered: whatever their labels, some line fits.",
  row: "Three points lie in a row, and no line parts the middle one from both its neighbours.",
  inside: "One point lies in the triangle of the others, and no line parts it from all three.",
  crossing: "Two segments cross, and no line parts the ends of one from the ends of the other.",
};
const VIEW_BOX = `0 0 ${SIDE * UNIT} ${SIDE * UNIT}`;

const project = ([x, y]: Point): Point => [UNIT * x, UNIT * (SIDE - y)];
const path = (mark: ReturnType<typeof lines>) =>
  svg("path", { class: mark.style, d: mark.path(project) });

const joins = (points: Point[]) => points.flatMap((a, i) => points.slice(0, i).map((b) => [a, b]));

/** A rectangle on the Yes side of the line, large enough to cover that part of the board. */
function yesSide({ normal, offset }: { normal: number[]; offset: number }): SVGElement {
  const [length, far] = [Math.hypot(...normal), 2 * SIDE];
  const [x, y] = normal.map((part) => part / length);
  const near = Math.max(-far, Math.min(far, offset / length));
  const corners = zip([near, near, far, far], [-far, far, far, -far]);
  const outline = corners.map(([out, along]) =>
    project([out * x - along * y, out * y + along * x]),
  );
  return svg("path", { class: "area blue region outlined", d: `M${outline.join("L")}z` });
}

function thumbnail(points: Point[], labels: number[]): SVGElement {
  const found = partingLine(points, labels);
  const group = (label: number) => points.filter((_, i) => labels[i] === label);
  // Where no line fits, joining up each class shows how the two are tangled.
  const clash = ["orange", "blue"].map((colour, label) => path(lines(joins(group(label)), colour)));
  const yes = NAMES.filter((_, i) => labels[i]).join(", ") || "none";
  return svg(
    "svg",
    {
      viewBox: VIEW_BOX,
      class: found ? "possible" : "impossible",
      role: "img",
      "aria-label": `Yes for ${yes}: ${found ? "a line fits" : "no line fits"}`,
    },
    ...(found ? [yesSide(found)] : clash),
    path(squares(group(0), 4.2, "orange")),
    path(circles(group(1), 5, "blue")),
  );
}

export const title = "Try to shatter them";

export const view: View = (frame) => {
  let points = [...SQUARE];
  let chosen = 0;
  const count = choice(frame, "Points", ["Three", "Four"], 1);
  const shown = () => points.slice(0, count() === "Three" ? 3 : 4);
  frame.actions({ Reset: () => (points = [...SQUARE]) });

  const isFree = (peg: Point, among: Point[]) => !among.some((point) => `${point}` === `${peg}`);
  const moveTo = (place: number[]) => {
    const peg = place.map((value) => Math.max(1, Math.min(SIDE - 1, Math.round(value)))) as Point;
    if (isFree(peg, shown())) points[chosen] = peg;
    frame.redraw();
  };
  const canvas = svg("svg", { viewBox: VIEW_BOX, "aria-hidden": true });
  const follow = ({ clientX, clientY }: MouseEvent) => {
    const { left, bottom, width } = canvas.getBoundingClientRect();
    moveTo([clientX - left, bottom - clientY].map((pixels) => (SIDE * pixels) / width));
  };
  canvas.addEventListener("click", follow);
  const handles = NAMES.map((name, i) => {
    const handle = frame.button({}, () => (chosen = i), name);
    handle.addEventListener("pointerdown", ({ pointerId }) => handle.setPointerCapture(pointerId));
    handle.addEventListener("pointermove", (event) => {
      if (!handle.hasPointerCapture(event.pointerId)) return;
      chosen = i;
      follow(event);
    });
    handle.addEventListener("keydown", (event) => {
      const step = ARROWS[event.key];
      if (!step) return;
      // The site turns the page on an arrow key.
      event.stopPropagation();
      event.preventDefault();
      chosen = i;
      moveTo([points[i][0] + step[0], points[i][1] + step[1]]);
    });
    return handle;
  });
  const hint = html(
    "p",
    { class: "explorer-legend" },
    "Or pick one, and press a peg or an arrow key.",
  );
  frame.panel("Drag the points", html("div", { class: "explorer-pegs" }, canvas, ...handles), hint);
  const gallery = html("div", { class: "explorer-labellings" });
  const key = html(
    "p",
    { class: "explorer-legend" },
    "Circles are Yes. In a dashed box, no line fits.",
  );
  frame.panel("Every labelling, and a line that makes it", gallery, key);
  const pegs = PEGS.flatMap((x) => PEGS.map((y): Point => [x, y]));

  return () => {
    // While D was away, another point may have taken its peg.
    const others = points.slice(0, 3);
    if (!isFree(points[3], others)) points[3] = SQUARE.find((peg) => isFree(peg, others)) as Point;
    const placed = shown();
    chosen = Math.min(chosen, placed.length - 1);
    canvas.replaceChildren(
      path(circles(pegs, 0.6, "grey")),
      path(lines(joins(placed), "grey thin")),
    );
    for (const [i, handle] of handles.entries()) {
      const [x, y] = points[i];
      handle.hidden = i >= placed.length;
      handle.style.cssText = `left: ${(100 * x) / SIDE}%; top: ${100 - (100 * y) / SIDE}%`;
      handle.ariaLabel = `Point ${NAMES[i]}, ${x} across and ${y} up`;
      handle.ariaPressed = `${i === chosen}`;
    }

    const labellings = allLabellings(placed.length);
    gallery.replaceChildren(...labellings.map((labels) => thumbnail(placed, labels)));
    const made = labellings.filter((labels) => partingLine(placed, labels)).length;
    frame.report(
      [
        ["A line makes", `${made} of ${labellings.length}`, "blue"],
        ["Impossible", `${labellings.length - made}`, "red"],
        ["Shattered?", made === labellings.length ? "Yes" : "No"],
      ],
      REASONS[obstacle(placed)],
    );
  };
};
