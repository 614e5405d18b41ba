import { integers, linspace, mean } from "../maths/arrays";
import { Random } from "../maths/random";
import { decompose, fitPowers, varianceError } from "../maths/regression";
import { choice, Slider } from "../toolkit/controls";
import { plural, rounded } from "../toolkit/dom";
import type { View } from "../toolkit/frame";
import { band, circles, line, lines, zip } from "../toolkit/marks";
import { type Axis, Plot } from "../toolkit/plot";

const POWERS = { 0: [], b: [0], ax: [1], "ax + b": [0, 1] };
const [MOST_POINTS, MOST_SAMPLES, GHOSTS] = [20, 5000, 60];
const ENOUGH = 100; // Fewer samples than this cannot estimate their own error.
const X_AXIS: Axis = { label: "x", range: [-1, 1], ticks: [-1, -0.5, 0, 0.5, 1] };
// The midpoints of 100 equal strips, so that a mean over the grid is a mean over [-1, 1].
const GRID = linspace(-0.99, 0.99, 100);
const target = (x: number) => Math.sin(Math.PI * x);

export const title = "One sample after another";

export const view: View = (frame) => {
  const exact = frame.data<Record<string, number[][]>>();
  const random = new Random(1);
  // Every model and every n sees the same samples, so comparisons are fair.
  let samples: number[][] = [];
  const add = (count: number) => {
    for (let i = 0; i < count && samples.length < MOST_SAMPLES; i++) {
      samples.push(random.uniforms(MOST_POINTS).map((u) => 2 * u - 1));
    }
  };
  add(1);

  const model = choice(frame, "Model h(x)", Object.keys(POWERS) as `${keyof typeof POWERS}`[], 2);
  const n = new Slider(frame, "Points n", integers(2, MOST_POINTS), 2);
  frame.actions({
    "Draw 1": () => add(1),
    "Draw 10": () => add(10),
    "Draw 1,000": () => add(1000),
    Reset: () => {
      samples = [];
      add(1);
    },
  });
  const fitPlot = new Plot(frame, "Each sample gives its own fit");
  const errorPlot = new Plot(frame, "Where the error comes from");

  return () => {
    const inputs = samples.map((sample) => sample.slice(0, n.value));
    const fits = inputs.map((x) => GRID.map(fitPowers(x, x.map(target), POWERS[model()])));
    const { meanFit, bias2, variance } = decompose(fits, GRID.map(target));
    const latest = inputs[inputs.length - 1];
    const ghosts = fits.slice(-GHOSTS, -1).map((fit) => zip(GRID, fit));

    fitPlot.draw(X_AXIS, { label: "y", range: [-2, 2], ticks: integers(-2, 2) }, [
      lines(ghosts, "blue thin faint still", "Earlier"),
      line(zip(GRID, GRID.map(target)), "ink dashed", "Target"),
      line(zip(GRID, meanFit), samples.length > 1 ? "red bold" : "red thin", "Average"),
      line(zip(GRID, fits[fits.length - 1]), "blue"),
      circles(zip(latest, latest.map(target)), 4.5, "blue", "Latest"),
    ]);

    const total = bias2.map((value, j) => value + variance[j]);
    const top = 3 * Math.ceil(Math.max(...total) / 3.2);
    const ground = GRID.map(() => 0);
    errorPlot.draw(
      X_AXIS,
      { label: "Squared error", range: [0, top], ticks: linspace(0, top, 4) },
      [
        band(GRID, ground, bias2, "red soft", "Bias²"),
        band(GRID, bias2, total, "blue faint", "Variance"),
        line(zip(GRID, total), "orange", "Their sum"),
      ],
    );

    const [b, v] = [bias2, variance].map((curve) => rounded(mean(curve), 2));
    const [trueB, trueV] = exact[model()][n.index];
    let advice = "The estimates will settle towards the exact values as you draw more.";
    if (samples.length === 1) {
      advice = "A lone fit is its own average, so it shows no variance. Draw some more.";
    } else if (samples.length >= ENOUGH) {
      const margin = 2 * varianceError(fits, meanFit);
      advice = `Luck can move this variance by about ${margin.toFixed(margin < 0.01 ? 3 : 2)} either way.`;
    }
    const full = samples.length === MOST_SAMPLES ? ", which is all that we keep" : "";
    frame.report(
      [
        [`Bias²\nexact: ${trueB.toFixed(2)}`, b.toFixed(2), "red"],
        [`Variance\nexact: ${trueV.toFixed(2)}`, v.toFixed(2), "blue"],
        [`Mean E_out\nexact: ${(trueB + trueV).toFixed(2)}`, (b + v).toFixed(2), "orange"],
      ],
      `${plural(samples.length, "sample")} of ${n.value} points${full}. ${advice}`,
    );
  };
};
