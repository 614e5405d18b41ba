import { argmin, columnMeans, integers, pick } from "../maths/arrays";
import { accuracyBySize, type Example, leaves, predict } from "../maths/cart";
import { Random } from "../maths/random";
import { choice, Slider } from "../toolkit/controls";
import { plural, rounded } from "../toolkit/dom";
import type { View } from "../toolkit/frame";
import { band, boxes, circles, line, type Point, squares, vertical, zip } from "../toolkit/marks";
import { Plot } from "../toolkit/plot";

const MOST_SPLITS = 49;
const TRAINING_ROWS = 262;
const SIZES = integers(0, MOST_SPLITS).map((splits) => 2 * splits + 1);

export const title = "How big should the tree be?";

export const view: View = (frame) => {
  const examples = frame.data<number[][]>().map(([a, b, y]): Example => ({ x: [a, b], y }));
  const random = new Random(1);
  const experiment = () => {
    const train = pick(examples, random.permutation(examples.length));
    const test = train.splice(TRAINING_ROWS);
    return { rows: { Training: train, Test: test }, ...accuracyBySize(train, test, MOST_SPLITS) };
  };
  let current = experiment();
  let many: (typeof current)[] | undefined;

  const size = new Slider(frame, "Nodes", SIZES, 7);
  const shown = choice(frame, "Rows shown", ["Training", "Test"]);
  const source = choice(frame, "Accuracy of", ["This deal", "Mean of 50"]);
  frame.actions({ "New deal": () => (current = experiment()) });
  const map = new Plot(frame, "How fast will the disease advance?");
  const curves = new Plot(frame, "How often it is right", size);

  return () => {
    const [tree, rows, splits] = [current.tree, current.rows[shown()], size.index];
    const regions = (label: number) =>
      leaves(tree, splits).flatMap((leaf) => (leaf.label === label ? [leaf.box] : []));
    const where = (test: (row: Example) => boolean) => rows.filter(test).map(({ x }) => x as Point);
    const [slower, faster] = [0, 1].map((label) => where(({ y }) => y === label));
    const mistakes = where(({ x, y }) => predict(tree, x, splits) !== y);
    map.draw(
      { label: "Body mass index", range: [18, 42.5], ticks: [20, 25, 30, 35, 40] },
      { label: "Triglycerides (log)", range: [3.2, 6.2], ticks: [4, 5, 6] },
      [
        boxes(regions(0), "orange region outlined still"),
        boxes(regions(1), "blue region outlined still"),
        squares(slower, 2, "orange still", "Slower"),
        circles(faster, 2.4, "blue still", "Faster"),
        circles(mistakes, 4.5, "ink ring still", plural(mistakes.length, "mistake")),
      ],
    );

    const averaged = source() === "Mean of 50";
    if (averaged) many ??= integers(1, 50).map(experiment);
    const runs = averaged && many ? many : [current];
    const train = columnMeans(runs.map((run) => run.train));
    const test = columnMeans(runs.map((run) => run.test));
    curves.draw(
      { label: "Size of the tree (nodes)", range: [1, 99], ticks: [1, 25, 50, 75, 99] },
      {
        label: "Accuracy (%)",
        range: [0.4, 1],
        ticks: [0.4, 0.6, 0.8, 1],
        format: (t) => `${100 * t}`,
      },
      [
        band(SIZES, test, train, "grey faint", "Gap"),
        vertical(size.value, "grey thin"),
        line(zip(SIZES, train), "blue dotted", "Training"),
        line(zip(SIZES, test), "orange", "Test"),
        circles([[size.value, train[splits]]], 5, "blue"),
        squares([[size.value, test[splits]]], 4.5, "orange"),
      ],
    );

    const [onTrain, onTest] = [train, test].map((curve) => rounded(100 * curve[splits], 1));
    const peak = plural(SIZES[argmin(test.map((share) => -share))], "node");
    frame.report(
      [
        ["Training accuracy", `${onTrain.toFixed(1)}%`, "blue"],
        ["Test accuracy", `${onTest.toFixed(1)}%`, "orange"],
        ["Gap, in points", (onTrain - onTest).toFixed(1)],
      ],
      `${averaged ? "On average" : "On this deal"}, test accuracy peaks at ${peak}. ` +
        "That is hindsight: to choose a size, use validation rows, never the test rows.",
    );
  };
};
