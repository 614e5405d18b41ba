import { argmin, columnMeans, integers, pick } from "../maths/arrays";
import { fitGroups, INPUTS, TARGET } from "../maths/groups";
import { Random } from "../maths/random";
import { choice, Slider } from "../toolkit/controls";
import { plural, rounded } from "../toolkit/dom";
import type { View } from "../toolkit/frame";
import { band, circles, horizontal, line, squares, vertical, zip } from "../toolkit/marks";
import { Plot } from "../toolkit/plot";

const SIZE = 90;
const BASELINE = 2.5; // The variance of the target.
const DIVISORS = integers(1, SIZE).filter((groups) => SIZE % groups === 0);

function meanErrors(samples: number[][]) {
  const fits = samples.map((sample) => DIVISORS.map((groups) => fitGroups(sample, groups)));
  const curve = (error: "eIn" | "eOut") => columnMeans(fits.map((row) => row.map((f) => f[error])));
  return { eIn: curve("eIn"), eOut: curve("eOut") };
}

export const title = "More groups, better fit?";

export const view: View = (frame) => {
  const random = new Random(1);
  const drawSample = () => random.uniforms(SIZE).map((u) => Math.floor(u * INPUTS.length));
  let sample = frame.data<number[]>();
  let average: ReturnType<typeof meanErrors> | undefined;

  const count = new Slider(frame, "Groups", DIVISORS, 10);
  const source = choice(frame, "Errors of", ["This sample", "Mean of 200"]);
  frame.actions({ "New sample": () => (sample = drawSample()) });
  const fitPlot = new Plot(frame, "What the model learns");
  const errorPlot = new Plot(frame, "What it costs", count);

  return () => {
    const steps = fitGroups(sample, count.value).predictions;
    fitPlot.draw(
      { label: "Input x", range: [0, 1023], ticks: [0, 256, 512, 768, 1023] },
      { label: "Number of ones", range: [0, 10], ticks: [0, 2, 4, 6, 8, 10] },
      [
        circles(zip(INPUTS, TARGET), 1.2, "grey faint", "Target"),
        line(zip(INPUTS, steps), "ink", "Staircase"),
        circles(zip(sample, pick(TARGET, sample)), 2.8, "blue", "Training"),
      ],
    );

    const averaged = source() === "Mean of 200";
    if (averaged) average ??= meanErrors(integers(1, 200).map(drawSample));
    const { eIn, eOut } = averaged && average ? average : meanErrors([sample]);
    const [inside, outside] = [eIn[count.index], eOut[count.index]];
    errorPlot.draw(
      { label: "Groups (log scale)", range: [1, SIZE], ticks: [1, 3, 10, 30, 90], log: true },
      { label: "Mean squared error", range: [0, 4], ticks: integers(0, 4) },
      [
        band(DIVISORS, eIn, eOut, "grey faint", "Gap"),
        horizontal(BASELINE, "grey thin dashed", "Always 5"),
        vertical(count.value, "grey thin"),
        line(zip(DIVISORS, eIn), "blue dotted", "E_in"),
        line(zip(DIVISORS, eOut), "orange", "E_out"),
        circles([[count.value, inside]], 5, "blue"),
        squares([[count.value, outside]], 4.5, "orange"),
      ],
    );

    const state =
      count.value === SIZE
        ? "Each example is its own group, so the model has memorized the sample."
        : `With ${plural(count.value, "group")}, one level serves ${SIZE / count.value} examples.`;
    const best = plural(DIVISORS[argmin(eOut)], "group");
    frame.report(
      [
        ["Training E_in", inside.toFixed(2), "blue"],
        ["True E_out", outside.toFixed(2), "orange"],
        ["Gap", (rounded(outside, 2) - rounded(inside, 2)).toFixed(2).replace("-", "−")],
      ],
      `${state} ${averaged ? "On average" : "For this sample"}, E_out is lowest with ${best}.`,
    );
  };
};
