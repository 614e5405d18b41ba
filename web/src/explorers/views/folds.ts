import "../styles/folds.css";
import { argmin, integers, linspace, pick } from "../maths/arrays";
import { Random } from "../maths/random";
import { crossValidate } from "../maths/regression";
import { choice, Slider } from "../toolkit/controls";
import { html } from "../toolkit/dom";
import type { View } from "../toolkit/frame";
import { circles, line, lines, squares, vertical, zip } from "../toolkit/marks";
import { type Axis, Plot } from "../toolkit/plot";

const X = linspace(0, 1, 30);
const GRID = linspace(0, 1, 121);
const DEGREES = integers(0, 9);
const FLOOR = 1e-4;

function short(error: number): string {
  if (error < FLOOR) return "<10⁻⁴";
  if (error > 10_000) return ">10,000";
  return error.toFixed(error < 1 ? 4 : error < 100 ? 2 : 0);
}

/** The errors span anything from two to a dozen powers of ten, so the axis has to follow them. */
function errorAxis(errors: number[]): Axis {
  const low = Math.floor(Math.log10(Math.max(FLOOR, Math.min(...errors))));
  const high = Math.ceil(Math.log10(Math.max(...errors)));
  const powers = integers(low, high).filter((power) => power % Math.ceil((high - low) / 5) === 0);
  const raised = (power: number) => `${power}`.replace(/./g, (c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(c)] ?? "⁻");
  return {
    label: "Mean squared error (log scale)",
    range: [10 ** low, 10 ** high],
    ticks: powers.map((power) => 10 ** power),
    log: true,
    format(tick) {
      const power = Math.round(Math.log10(tick));
      if (power === Math.log10(FLOOR)) return `≤10${raised(power)}`;
      return Math.abs(power) > 2 ? `10${raised(power)}` : tick.toFixed(Math.max(0, -power));
    },
  };
}

export const title = "Cross-validation, fold by fold";

export const view: View = (frame) => {
  const [noise, shuffled] = [new Random(3).normals(X.length), frame.data<number[]>()];
  let shown = 0;

  const degree = new Slider(frame, "Degree", DEGREES, 1);
  const k = new Slider(frame, "Folds k", integers(2, 10), 4);
  const sigma = new Slider(frame, "Noise σ", linspace(0, 0.5, 6), 0, (value) => value.toFixed(1));
  const order = choice(frame, "Rows", ["In order", "Shuffled"]);
  const strip = html("div", { class: "explorer-folds" });
  frame.panel("Choose a fold to hold out", strip).classList.add("wide", "plain");
  const fitPlot = new Plot(frame, "The fit without that fold");
  const errorPlot = new Plot(frame, "The mean over all folds", degree);

  return () => {
    const y = X.map((x, i) => Math.sin(2 * Math.PI * x) + sigma.value * noise[i]);
    const rows = order() === "Shuffled" ? shuffled : [...X.keys()];
    const results = DEGREES.map((degree) => crossValidate(X, y, rows, k.value, degree));
    const result = results[degree.index];
    shown = Math.min(shown, k.value - 1);
    const { held, train, h, eVal } = result.folds[shown];

    const points = zip(X, y);
    const misses = held.map((i) => zip([X[i], X[i]], [y[i], h(X[i])]));
    fitPlot.draw(
      { label: "x", range: [0, 1], ticks: [0, 0.25, 0.5, 0.75, 1] },
      { label: "y", range: [-2, 2], ticks: integers(-2, 2) },
      [
        lines(misses, "green thin"),
        line(zip(GRID, GRID.map(h)), "red", "Fit"),
        circles(pick(points, train), 3.5, "blue still", "Training"),
        squares(pick(points, held), 3.2, "green still", "Held out"),
      ],
    );

    const [eIn, eCv] = [results.map((r) => r.eIn), results.map((r) => r.eCv)];
    // An error too small for the axis rests on it, so that its mark stays in sight.
    const plotted = (errors: number[]) =>
      zip(
        DEGREES,
        errors.map((e) => Math.max(FLOOR, e)),
      );
    errorPlot.draw(
      { label: "Degree", range: [0, 9], ticks: DEGREES },
      errorAxis([...eIn, ...eCv]),
      [
        vertical(degree.value, "grey thin"),
        line(plotted(eIn), "blue dotted", "E_in"),
        line(plotted(eCv), "green", "E_cv"),
        circles([plotted(eIn)[degree.index]], 5, "blue"),
        squares([plotted(eCv)[degree.index]], 4.5, "green"),
      ],
    );

    strip.replaceChildren(
      ...result.folds.map(({ eVal }, fold) =>
        frame.button(
          { "data-key": `fold-${fold}`, "aria-pressed": fold === shown },
          () => (shown = fold),
          `Fold ${fold + 1} `,
          html("b", {}, short(eVal)),
        ),
      ),
    );

    const beyond = held.filter((i) => i < Math.min(...train) || i > Math.max(...train)).length;
    let task = `has ${beyond} of its ${held.length} points beyond the training points`;
    if (!beyond) task = "lies between training points, so the fit only has to interpolate";
    if (beyond === held.length)
      task = "lies beyond the training points, so the fit has to extrapolate";
    frame.report(
      [
        ["Training E_in", short(result.eIn), "blue"],
        ["Held-out E_cv", short(result.eCv), "green"],
        ["Best degree", `${DEGREES[argmin(eCv)]}`],
      ],
      `Fold ${shown + 1} ${task}. Its error is ${short(eVal)}.`,
    );
  };
};
