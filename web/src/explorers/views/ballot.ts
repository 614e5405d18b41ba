import { integers, mean, subtract } from "../maths/arrays";
import { type PackedTree, runningVotes } from "../maths/ballot";
import { choice, Slider } from "../toolkit/controls";
import type { View } from "../toolkit/frame";
import { boxes, circles, line, type Point, squares, vertical, zip } from "../toolkit/marks";
import { Plot } from "../toolkit/plot";

interface Forest {
  /** The training points of each class. */
  points: Point[][];
  trees: PackedTree[];
  /** Mistakes on the fresh points: of each tree, and of the vote of all up to it. */
  alone: number[];
  together: number[];
  fresh: number;
}

// The first few trees change the most, so they get half of the slider.
const STOPS = [...integers(1, 11), 15, 20, 25, 30, 40, 50, 60, 70, 80, 90, 100];
const [LEFT, BOTTOM, STEP, ACROSS, UP] = [-2, -1.5, 0.05, 100, 70];
const corner = (column: number, row: number) => [LEFT + STEP * column, BOTTOM + STEP * row];
const CENTRES = integers(0, ACROSS * UP - 1).map((i) =>
  corner((i % ACROSS) + 0.5, Math.floor(i / ACROSS) + 0.5),
);

/** The cells that pass the test, with neighbours in a row merged to keep the path short. */
function strips(shares: number[], test: (share: number) => boolean): number[][][] {
  const found: number[][][] = [];
  shares.forEach((share, i) => {
    if (!test(share)) return;
    const [column, row] = [i % ACROSS, Math.floor(i / ACROSS)];
    if (!column || !test(shares[i - 1])) found.push([corner(column, row)]);
    found[found.length - 1][1] = corner(column + 1, row + 1);
  });
  return found;
}

export const title = "One more tree";

export const view: View = (frame) => {
  const { points, trees, alone, together, fresh } = frame.data<Forest>();
  const votes = runningVotes(trees, CENTRES);
  const sizes = integers(1, trees.length);
  const [single, joint] = [alone, together].map((counts) => counts.map((c) => (100 * c) / fresh));

  const size = new Slider(frame, "Trees B", STOPS, 1);
  const shown = choice(frame, "Show", ["The vote", "Newest tree"]);
  const map = new Plot(frame, "Faint where the vote is close");
  const curve = new Plot(frame, "Mistakes on fresh points", size);
  [map.share, curve.share] = [1.15, 0.85];

  return () => {
    const b = size.value;
    const shares =
      shown() === "The vote"
        ? votes[b].map((count) => count / b)
        : subtract(votes[b], votes[b - 1]);
    // Layers of tint pile up as the majority grows. A tie goes to class 0, as in scikit-learn.
    const layers = [0.5, 0.7, 0.9].flatMap((level) => [
      boxes(
        strips(shares, (share) => 1 - share >= level),
        "orange layer still",
      ),
      boxes(
        strips(shares, (share) => share > level),
        "blue layer still",
      ),
    ]);
    map.draw(
      { label: "First feature", range: [-1.8, 2.8], ticks: [-1, 0, 1, 2] },
      { label: "Second feature", range: [-1.3, 1.8], ticks: [-1, 0, 1] },
      [
        ...layers,
        squares(points[0], 1.8, "orange", "Class 0"),
        circles(points[1], 2.1, "blue", "Class 1"),
      ],
    );
    curve.draw(
      { label: "Trees (log scale)", range: [1, 100], ticks: [1, 3, 10, 30, 100], log: true },
      { label: "Test error (%)", range: [8, 20], ticks: [8, 12, 16, 20] },
      [
        vertical(b, "grey thin"),
        circles(zip(sizes, single), 2, "grey", "Each tree alone"),
        line(zip(sizes, joint), "green", "The vote"),
        circles([[b, single[b - 1]]], 4, "ink"),
        squares([[b, joint[b - 1]]], 4.5, "green"),
      ],
    );

    const beaten = alone.slice(0, b).filter((count) => count > together[b - 1]).length;
    const ties = b % 2 ? "" : " A tied vote goes to class 0.";
    frame.report(
      [
        [`Error of tree ${b}`, `${single[b - 1].toFixed(1)}%`, "ink"],
        ["Mean of trees", `${mean(single.slice(0, b)).toFixed(1)}%`],
        ["The vote", `${joint[b - 1].toFixed(1)}%`, "green"],
      ],
      b === 1
        ? "A lone tree has nobody to outvote its mistakes."
        : `The vote beats ${beaten} of its ${b} trees.${ties}`,
    );
  };
};
