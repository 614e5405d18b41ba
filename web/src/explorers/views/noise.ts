import { integers, linspace } from "../maths/arrays";
import { expectedErrors, simulateNoise } from "../maths/noise";
import { Slider } from "../toolkit/controls";
import { plural } from "../toolkit/dom";
import type { View } from "../toolkit/frame";
import { boxes, circles, horizontal, line, squares, vertical, zip } from "../toolkit/marks";
import { Plot } from "../toolkit/plot";

const REPEATS = 200;

export const title = "Fitting the noise";

export const view: View = (frame) => {
  let seed = 1;
  const d = new Slider(frame, "Weights d", integers(1, 20), 10);
  const n = new Slider(frame, "Rows n", integers(20, 100), 20);
  const sigma = new Slider(frame, "Noise σ", linspace(0, 1.2, 7), 1, (value) => value.toFixed(1));
  frame.actions({ "New noise": () => seed++ });
  const residualPlot = new Plot(frame, "How far one fit misses each label");
  const curvePlot = new Plot(frame, "The mean over many fits", n);

  return () => {
    const variance = sigma.value ** 2;
    const { residuals, eIn, eOut } = simulateNoise(d.value, n.value, sigma.value, REPEATS, seed);
    const rows = integers(1, n.value);
    const radius = n.value > 50 ? 2.5 : 3.5;
    residualPlot.draw(
      { label: "Row", range: [1, n.value], ticks: [1, Math.round(n.value / 2), n.value] },
      { label: "Label minus prediction", range: [-5, 5], ticks: [-4, -2, 0, 2, 4] },
      [
        boxes([zip([-Infinity, Infinity], [-sigma.value, sigma.value])], "grey faint", "± σ"),
        squares(zip(rows, residuals.fresh), radius - 0.3, "orange", "Fresh labels"),
        circles(zip(rows, residuals.train), radius, "blue", "Training labels"),
      ],
    );

    const sizes = integers(20, 100);
    const curve = (error: "eIn" | "eOut" | "eOutNewInputs") =>
      zip(
        sizes,
        sizes.map((size) => expectedErrors(d.value, size, variance)[error]),
      );
    curvePlot.draw(
      { label: "Rows n", range: [20, 100], ticks: [20, 40, 60, 80, 100] },
      { label: "Mean squared error", range: [0, 3], ticks: integers(0, 3) },
      [
        vertical(n.value, "grey thin"),
        horizontal(variance, "ink thin", "σ²"),
        line(curve("eIn"), "blue dotted", "E_in"),
        line(curve("eOut"), "orange", "E_out, same inputs"),
        line(curve("eOutNewInputs"), "purple dashed", "E_out, new inputs"),
        circles([[n.value, eIn]], 5, "blue"),
        squares([[n.value, eOut]], 4.5, "orange"),
      ],
    );

    const expected = expectedErrors(d.value, n.value, variance);
    const share = Math.round((100 * d.value) / n.value);
    const state = variance
      ? `With ${plural(d.value, "weight")} for ${n.value} rows, the fit absorbs ${share}% of the noise.`
      : "With no noise, the fit is exact.";
    frame.report(
      [
        ["Expected E_in", expected.eIn.toFixed(2), "blue"],
        ["Expected E_out", expected.eOut.toFixed(2), "orange"],
        ["Gap 2σ²d/n", (expected.eOut - expected.eIn).toFixed(2)],
      ],
      `${state} The markers on the curves are means of ${REPEATS} simulated fits: ` +
        `${eIn.toFixed(2)} and ${eOut.toFixed(2)}.`,
    );
  };
};
