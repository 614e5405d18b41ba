import "../styles/roc.css";
import { integers } from "../maths/arrays";
import { areaUnder, countAlarms, rocCurve, rocPoint, type Scored } from "../maths/roc";
import { choice, Slider } from "../toolkit/controls";
import { html, plural, svg } from "../toolkit/dom";
import type { Frame, View } from "../toolkit/frame";
import { circles, line, type Point, squares, zip } from "../toolkit/marks";
import { type Axis, Plot } from "../toolkit/plot";

const THRESHOLDS = integers(0, 50).map((step) => step / 50);
const rateAxis = (label: string): Axis => ({ label, range: [0, 1], ticks: [0, 0.5, 1] });
const [LEFT, RIGHT, ROW] = [48, 12, 32];
// Multiples of the golden ratio, less their whole part, scatter a crowd evenly across its row.
const scatter = (i: number) => 0.8 * (((i * 0.618034) % 1) - 0.5);

export const title = "Move the threshold";

/** The parts along the scale of scores, in the matrix's rows. Returns the function that draws it. */
function scoreStrip(frame: Frame, threshold: Slider) {
  const heading = "Parts by score";
  const canvas = svg("svg", {
    class: "plot draggable",
    role: "img",
    "aria-label": heading,
    height: 2 * ROW + 20,
  });
  frame.panel(heading, canvas).classList.add("wide");
  const span = () => canvas.clientWidth - LEFT - RIGHT;
  const follow = (event: MouseEvent) => {
    threshold.value = (event.clientX - canvas.getBoundingClientRect().left - LEFT) / span();
    frame.redraw();
  };
  // Not on pointerdown: a finger that lands here may only be starting to scroll.
  canvas.addEventListener("click", follow);
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  canvas.addEventListener("pointermove", (event) => {
    const sideways = Math.abs(event.movementX) > Math.abs(event.movementY);
    if (sideways && canvas.hasPointerCapture(event.pointerId)) follow(event);
  });

  return ({ positives, negatives }: Scored) => {
    const width = Math.max(span(), 0);
    const project = ([score, row]: Point): Point => [LEFT + score * width, (row + 0.5) * ROW];
    const crowded = positives.length + negatives.length > 20;
    const place = (scores: number[], row: number) =>
      scores.map((score, i): Point => [score, row + (crowded ? scatter(i) : 0)]);
    const marks = [
      circles(place(positives, 1), crowded ? 1.7 : 6.5, "blue"),
      squares(place(negatives, 0), crowded ? 1.3 : 6, "orange"),
      line(zip([threshold.value, threshold.value], [-0.5, 1.5]), "ink"),
    ];
    const [x] = project([threshold.value, 0]);
    const alarms = { x, width: width * (1 - threshold.value), height: 2 * ROW };
    canvas.replaceChildren(
      svg("rect", { class: "area faint grey", ...alarms }),
      svg("path", { class: "axis", d: `M${LEFT},${2 * ROW}h${width}` }),
      ...marks.map((mark) => svg("path", { class: mark.style, d: mark.path(project) })),
      ...["Sound", "Faulty"].map((name, row) => svg("text", { y: (row + 0.5) * ROW + 4 }, name)),
      ...[0, 0.2, 0.4, 0.6, 0.8, 1].map((tick) =>
        svg("text", { class: "middle", x: project([tick, 0])[0], y: 2 * ROW + 16 }, `${tick}`),
      ),
    );
  };
}

function matrixRows({ tn, fp, fn, tp }: ReturnType<typeof countAlarms>): HTMLElement[] {
  const cell = (count: number, other: number, colour: string, name: string) =>
    html(
      "td",
      { class: colour, style: `--share: ${count / (count + other)}` },
      html("b", {}, `${count}`),
      name,
    );
  const header = (scope: string, name: string) => html("th", { scope }, html("span", {}, name));
  return [
    html("tr", {}, html("td"), header("col", "Pass"), header("col", "Alarm")),
    html(
      "tr",
      {},
      header("row", "Sound"),
      cell(tn, fp, "orange", "TN"),
      cell(fp, tn, "orange", "FP"),
    ),
    html("tr", {}, header("row", "Faulty"), cell(fn, tp, "blue", "FN"), cell(tp, fn, "blue", "TP")),
  ];
}

export const view: View = (frame) => {
  const batches = frame.data<Record<string, Scored>>();
  const curves = new Map(Object.values(batches).map((parts) => [parts, rocCurve(parts)]));
  const batch = choice(frame, "Parts", Object.keys(batches));
  const threshold = new Slider(frame, "Threshold", THRESHOLDS, 0.5, (t) => t.toFixed(2));
  frame.panels.classList.add("explorer-roc");
  const drawStrip = scoreStrip(frame, threshold);
  const matrix = html("table", { "aria-label": "Confusion matrix" });
  frame.panel("Matrix", matrix);
  const plot = new Plot(frame, "ROC curve");

  return () => {
    const parts = batches[batch()];
    const curve = curves.get(parts) ?? [];
    const counts = countAlarms(parts, threshold.value);
    const point = rocPoint(parts, threshold.value);
    drawStrip(parts);
    matrix.replaceChildren(...matrixRows(counts));
    plot.draw(
      rateAxis("False-alarm rate"),
      rateAxis("Detection rate"),
      [
        line(zip([0, 1], [0, 1]), "grey thin dashed"),
        line(curve, "red still"),
        circles([point], 6, "ink"),
      ],
      [[[0.65, 0.12], `AUC ${areaUnder(curve).toFixed(2)}`]],
    );

    const alarms = counts.tp + counts.fp;
    const size = plural(parts.positives.length + parts.negatives.length, "part");
    const outcome = alarms
      ? `The scanner raises ${plural(alarms, "alarm")}, with ${counts.fp} false.`
      : "The scanner raises no alarm, so it has no precision.";
    frame.report(
      [
        ["Detection", point[1].toFixed(2), "blue"],
        ["False alarm", point[0].toFixed(2), "orange"],
        ["Precision", alarms ? (counts.tp / alarms).toFixed(2) : "none"],
      ],
      `Of ${size}, ${parts.positives.length} are faulty. ${outcome}`,
    );
  };
};
