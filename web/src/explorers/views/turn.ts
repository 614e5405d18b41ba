import { integers } from "../maths/arrays";
import { grow, leaves } from "../maths/cart";
import { turnedGrid, turnPoint } from "../maths/turn";
import { Slider } from "../toolkit/controls";
import type { View } from "../toolkit/frame";
import { boxes, circles, line, type Point, squares, vertical, zip } from "../toolkit/marks";
import { Plot } from "../toolkit/plot";

const ANGLES = integers(0, 90);
const REACH = 3.1; // A little more than the distance of the grid's corners from its centre.
const BORDER = zip([-9, 9], [-8.5, 9.5]);

export const title = "Turn the page";

export const view: View = (frame) => {
  const trees = ANGLES.map((degrees) => grow(turnedGrid(degrees)));
  const sizes = trees.map((tree) => 2 * leaves(tree).length - 1);
  const angle = new Slider(frame, "Turn", ANGLES, 0, (degrees) => `${degrees}°`);
  const map = new Plot(frame, "The tree’s leaves");
  const curve = new Plot(frame, "The size of the tree", angle);
  [map.share, curve.share] = [1.3, 0.7];

  return () => {
    const tree = trees[angle.index];
    const regions = leaves(tree);
    const blocks = (label: number) =>
      regions.filter((leaf) => leaf.label === label).map(({ box }) => box);
    const points = (label: number) =>
      tree.examples.filter(({ y }) => y === label).map(({ x }) => x as Point);
    const wide = REACH * map.aspect;
    map.draw(
      { label: "First feature", range: [-wide, wide], ticks: [-2, 0, 2] },
      { label: "Second feature", range: [-REACH, REACH], ticks: [-2, 0, 2] },
      [
        boxes(blocks(0), "orange region outlined still"),
        boxes(blocks(1), "blue region outlined still"),
        line(
          BORDER.map((end) => turnPoint(end, angle.value)),
          "ink thin dashed still",
          "Border",
        ),
        squares(points(0), 3.5, "orange still", "Class 0"),
        circles(points(1), 4, "blue still", "Class 1"),
      ],
    );
    curve.draw(
      { label: "Turn", range: [0, 90], ticks: [0, 15, 30, 45, 60, 75, 90], format: (t) => `${t}°` },
      { label: "Nodes", range: [0, 20], ticks: [0, 10, 20] },
      [
        vertical(angle.value, "grey thin"),
        line(zip(ANGLES, sizes), "green"),
        circles([[angle.value, sizes[angle.index]]], 5, "green"),
      ],
    );
    const why =
      angle.value % 90
        ? "The border slants, and the tree can only cut along the axes, so it builds a staircase."
        : "The points line up with the axes, so a level cut cannot part a row. Each needs a step.";
    frame.report(
      [
        ["Nodes", `${sizes[angle.index]}`, "green"],
        ["Leaves", `${regions.length}`],
        ["Depth", `${Math.max(...regions.map((leaf) => leaf.depth))}`],
      ],
      regions.length === 2
        ? "One level cut now parts the classes, so one question is enough."
        : why,
    );
  };
};
