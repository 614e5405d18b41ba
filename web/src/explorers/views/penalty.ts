import "../styles/penalty.css";
import { integers, linspace } from "../maths/arrays";
import { Random } from "../maths/random";
import { ridgeLine, ridgeOnTheSine, sineAt } from "../maths/ridge";
import { Slider } from "../toolkit/controls";
import { rounded } from "../toolkit/dom";
import type { View } from "../toolkit/frame";
import { circles, line, lines, type Point, vertical, zip } from "../toolkit/marks";
import { type Axis, Plot } from "../toolkit/plot";

const PENALTIES = [0, 0.001, 0.003, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 100];
const OTHER_SAMPLES = 60;
const GRID = linspace(-1, 1, 81);
const X_AXIS: Axis = { label: "x", range: [-1, 1], ticks: [-1, -0.5, 0, 0.5, 1] };
const upTo3 = (label: string): Axis => ({ label, range: [-3.2, 3.2], ticks: [-2, 0, 2] });
const ends = ([a, b]: Point) => zip([-1, 1], [b - a, b + a]);
// Rounding first keeps a tiny negative number from being shown as −0.00.
const signed = (value: number) => rounded(value, 2).toFixed(2).replace("-", "−");

export const title = "Turn up the penalty";

export const view: View = (frame) => {
  const random = new Random(1);
  const others = integers(1, OTHER_SAMPLES).map(() => random.uniforms(2).map((u) => 2 * u - 1));
  let pair = [0.5, 1];

  const penalty = new Slider(frame, "Penalty λ", PENALTIES, 0);
  const drawApart = (distance: number) => {
    const left = -1 + (2 - distance) * random.uniform();
    pair = [left, left + distance];
  };
  frame.actions({ "Close pair": () => drawApart(0.15), "Far pair": () => drawApart(1.3) });
  frame.panels.classList.add("explorer-penalty");
  const linePlot = new Plot(frame, "Each pair of points gives a line");
  const weightPlot = new Plot(frame, "Each line is a pair of weights");

  return () => {
    const fit = (x: number[], charge = penalty.value) => ridgeLine(x, x.map(sineAt), charge);
    const [ours, free, rest] = [fit(pair), fit(pair, 0), others.map((x) => fit(x))];
    const { average, bias2, variance } = ridgeOnTheSine(penalty.value);

    linePlot.draw(X_AXIS, upTo3("y"), [
      lines(rest.map(ends), "blue thin faint", "Other pairs"),
      line(zip(GRID, GRID.map(sineAt)), "ink dashed", "Target"),
      line(ends(average), "red bold", "Average"),
      line(ends(free), "green dotted", "This pair, λ = 0"),
      line(ends(ours), "green bold"),
      circles(zip(pair, pair.map(sineAt)), 5, "green", "This pair"),
    ]);

    const path = PENALTIES.map((charge) => fit(pair, charge));
    weightPlot.draw(upTo3("Slope a"), upTo3("Intercept b"), [
      vertical(0, "grey thin faint"),
      circles(rest, 2.5, "blue faint"),
      line(path, "green dotted", "This pair’s path as λ grows"),
      circles([average], 5, "red"),
      circles([ours], 5, "green"),
    ]);

    const moved = penalty.value ? `, against ${signed(free[0])} with no penalty` : "";
    frame.report(
      [
        ["Bias²", bias2.toFixed(3), "red"],
        ["Variance", variance.toFixed(3), "blue"],
        ["Mean E_out", (rounded(bias2, 3) + rounded(variance, 3)).toFixed(3), "orange"],
      ],
      `These are means over all pairs. This pair’s line has slope ${signed(ours[0])}${moved}.`,
    );
  };
};
