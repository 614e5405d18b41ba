import { integers } from "../maths/arrays";
import { bayesPrecision, inspectParts } from "../maths/factory";
import { Slider } from "../toolkit/controls";
import { html, plural, svg } from "../toolkit/dom";
import type { View } from "../toolkit/frame";
import { circles, horizontal, line, type Point, vertical } from "../toolkit/marks";
import { Plot } from "../toolkit/plot";

const [ACROSS, DOWN] = [40, 25];
const PARTS = ACROSS * DOWN;
const FAULTY = [4, 8, 12, 20, 28, 40, 52, 64, 80, 100, 140, 200, 280, 400, 500];
const FALSE_ALARMS = [
  0, 0.001, 0.002, 0.005, 0.01, 0.015, 0.02, 0.03, 0.05, 0.1, 0.2, 0.5, 0.75, 1,
];
const DETECTIONS = integers(0, 20).map((step) => step / 20);

function cell(count: number, name: string, colour: string): HTMLElement {
  const dot = (i: number) => `M${i % ACROSS},${Math.floor(i / ACROSS)}h.8v.8h-.8z`;
  const dots = svg("path", {
    d: integers(0, count - 1)
      .map(dot)
      .join(""),
  });
  const box = {
    viewBox: `0 0 ${ACROSS} ${DOWN}`,
    preserveAspectRatio: "xMinYMin",
    "aria-hidden": true,
  };
  return html(
    "td",
    { class: colour },
    html("b", {}, `${count}`),
    ` ${name}`,
    svg("svg", box, dots),
  );
}

export const title = "Should you believe the alarm?";

export const view: View = (frame) => {
  const faulty = new Slider(frame, "Faulty", FAULTY, 20);
  const detection = new Slider(frame, "Detection", DETECTIONS, 0.75);
  const falseAlarm = new Slider(frame, "False alarm", FALSE_ALARMS, 0.05);
  falseAlarm.element.style.flexBasis = "7.2rem";
  faulty.element.style.flexBasis = "4.5rem";
  const matrix = html("table", { class: "explorer-table parts", "aria-label": "Confusion matrix" });
  frame.panel("1,000 parts, a dot for each", matrix);
  const plot = new Plot(frame, "The same inspector in other factories", faulty);

  return () => {
    const rates = [detection.value, falseAlarm.value] as const;
    const { tn, fp, fn, tp } = inspectParts(PARTS, faulty.value, ...rates);
    const header = (scope: string, name: string) => html("th", { scope }, name);
    matrix.replaceChildren(
      html("tr", {}, html("td"), header("col", "Called sound"), header("col", "Called faulty")),
      html(
        "tr",
        {},
        header("row", "Sound"),
        cell(tn, "passed", "grey"),
        cell(fp, fp === 1 ? "false alarm" : "false alarms", "red"),
      ),
      html(
        "tr",
        {},
        header("row", "Faulty"),
        cell(fn, "missed", "purple"),
        cell(tp, "detected", "green"),
      ),
    );

    const alarms = tp + fp;
    const curve = integers(4, 500).map(
      (count): Point => [count, bayesPrecision(count / PARTS, ...rates)],
    );
    plot.draw(
      {
        label: "Faulty parts in 1,000 (log scale)",
        range: [4, 500],
        ticks: [4, 20, 100, 500],
        log: true,
      },
      { label: "Rate", range: [0, 1], ticks: [0, 0.5, 1] },
      [
        vertical(faulty.value, "grey thin"),
        horizontal(detection.value, "green dashed", "Detection"),
        horizontal(falseAlarm.value, "red dotted", "False alarm"),
        line(rates.some(Boolean) ? curve : [], "blue", "Precision"),
        circles(alarms ? [[faulty.value, tp / alarms]] : [], 5, "blue"),
      ],
    );

    const outcome = alarms
      ? `Of ${plural(alarms, "alarm")}, ${plural(tp, "is", "are")} real.`
      : "With no alarms there is no precision.";
    const coin =
      detection.value === falseAlarm.value ? " With equal rates, the inspector is a coin." : "";
    frame.report(
      [
        ["Precision", alarms ? (tp / alarms).toFixed(3) : "none", "blue"],
        ["Accuracy", ((tp + tn) / PARTS).toFixed(3)],
        ["Accuracy asleep", (1 - faulty.value / PARTS).toFixed(3)],
      ],
      `${outcome}${coin} The counts are rounded to whole parts.`,
    );
  };
};
