import { integers } from "../maths/arrays";
import { accuracy, grow, leaves, predict, type TreeNode } from "../maths/cart";
import { Slider } from "../toolkit/controls";
import { html, plural } from "../toolkit/dom";
import type { View } from "../toolkit/frame";
import { type Drawn, drawTree } from "../toolkit/tree";

const SIDE = 4;
const FEATURES = ["row", "column"];
const COLOURS = ["orange", "blue"];
const LINE = integers(0, SIDE - 1);
const CELLS = LINE.flatMap((row) => LINE.map((column) => [row, column]));
const PATTERNS: Record<string, (cell: number[]) => boolean> = {
  Halves: ([, column]) => column >= 2,
  XOR: ([row, column]) => row >= 2 !== column >= 2,
  Triangle: ([row, column]) => column > row,
};

/** Place an element over these cells. The first row and column of the board hold the numbers. */
function area(cells: number[][]): string {
  const [first, last] = [cells[0], cells[cells.length - 1]];
  return `grid-area: ${first[0] + 2} / ${first[1] + 2} / ${last[0] + 3} / ${last[1] + 3}`;
}

function draw({ split, gini, label, examples }: TreeNode, branch?: string): Drawn {
  const box = html(
    "span",
    { class: `node ${split ? "grey" : COLOURS[label]}` },
    split ? `${FEATURES[split.feature]} ≤ ${split.threshold}?` : `class ${label}`,
    html("small", {}, gini ? `Gini ${gini.toFixed(3)}` : plural(examples.length, "cell")),
  );
  return { box, branch, children: split ? [draw(split.left, "yes"), draw(split.right, "no")] : [] };
}

export const title = "Flip a cell, regrow the tree";

export const view: View = (frame) => {
  const paint = (pattern: string) => CELLS.map((x) => ({ x, y: Number(PATTERNS[pattern](x)) }));
  let examples = paint("Halves");

  const limit = new Slider(frame, "Depth limit", integers(0, 6), 6);
  frame.actions(
    Object.fromEntries(Object.keys(PATTERNS).map((name) => [name, () => (examples = paint(name))])),
  );
  const board = html("div", { class: "explorer-board" });
  const note = "Rows run down, columns across. Each outline is a leaf, and ✕ marks a mistake.";
  frame.panel("The cells", board, html("p", { class: "explorer-legend" }, note));
  const holder = html("div");
  frame.panel("The tree that CART grows", holder);
  frame.panels.classList.add("lopsided");

  return () => {
    const tree = grow(examples, limit.value);
    const regions = leaves(tree);
    const numbers = LINE.flatMap((i) =>
      [area([[i, -1]]), area([[-1, i]])].map((style) =>
        html("small", { style, "aria-hidden": true }, `${i}`),
      ),
    );
    const outlines = regions.map(({ examples, label }) =>
      html("span", { class: `leaf ${COLOURS[label]}`, style: area(examples.map(({ x }) => x)) }),
    );
    const cells = examples.map((cell) => {
      const wrong = predict(tree, cell.x) !== cell.y;
      const name = `Row ${cell.x[0]}, column ${cell.x[1]}: ${cell.y}${wrong ? ", a mistake" : ""}`;
      const style = `${COLOURS[cell.y]}${wrong ? " mistake" : ""}`;
      return frame.button(
        { class: style, style: area([cell.x]), "data-key": `${cell.x}`, "aria-label": name },
        () => (cell.y = 1 - cell.y),
        `${cell.y}`,
      );
    });
    board.replaceChildren(...numbers, ...outlines, ...cells);
    drawTree(holder, draw(tree));

    const lonely = regions.filter((leaf) => leaf.examples.length === 1).length;
    const depth = Math.max(...regions.map((leaf) => leaf.depth));
    const shape = `The tree has ${plural(regions.length, "leaf", "leaves")} and depth ${depth}.`;
    frame.report(
      [
        ["Gini at the root", tree.gini.toFixed(4)],
        ["Nodes", `${2 * regions.length - 1}`],
        ["Cells right", `${accuracy(tree, examples) * CELLS.length} of ${CELLS.length}`],
      ],
      lonely ? `${shape} It fences in ${plural(lonely, "lone cell")}.` : shape,
    );
  };
};
