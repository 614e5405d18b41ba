import { sum } from "../maths/arrays";
import { branches, classCounts, entropy, informationGain, type Row } from "../maths/information";
import { html, plural } from "../toolkit/dom";
import type { View } from "../toolkit/frame";
import { type Drawn, drawTree } from "../toolkit/tree";

const LABEL = "Play";
const FEATURES = ["Weather", "Temperature", "Humidity", "Wind"];

interface Node {
  rows: Row[];
  /** The answers that lead here from the root. */
  path: string[];
  question?: string;
  children: Node[];
}

const walk = (node: Node): Node[] => [node, ...node.children.flatMap(walk)];
const bits = (node: Node) => entropy(classCounts(node.rows, LABEL));
const isOpen = (node: Node) => !node.question && bits(node) > 0;
const place = (node: Node) => node.path.join(", ") || "the root";

function ask(node: Node, question: string): void {
  node.question = question;
  node.children = branches(node.rows, question).map(([answer, rows]) => ({
    rows,
    path: [...node.path, answer],
    children: [],
  }));
}

/** A marker for each day: round for Yes, square for No. */
function chips(rows: Row[]): HTMLElement {
  const [yes, no] = ["Yes", "No"].map((label) => rows.filter((row) => row[LABEL] === label));
  return html(
    "span",
    { class: "chips", role: "img", "aria-label": `${yes.length} Yes, ${no.length} No` },
    ...[...yes, ...no].map((row) => html("i", { class: row[LABEL] === "Yes" ? "blue" : "orange" })),
  );
}

export const title = "Grow the badminton tree";

export const view: View = (frame) => {
  const days = frame.data<Row[]>();
  const root: Node = { rows: days, path: [], children: [] };
  const asked: Node[] = [];
  let chosen: Node | undefined = root;

  const undo = () => {
    chosen = asked.pop() ?? root;
    chosen.question = undefined;
    chosen.children = [];
  };
  frame.actions({
    Undo: undo,
    "Start again": () => {
      while (asked.length) undo();
    },
  });
  const offers = html("div", { class: "explorer-offers" });
  const heading = frame.panel("", offers).children[0];
  const holder = html("div");
  const key = (label: string) => html("span", {}, chips([{ [LABEL]: label }]), `Play: ${label}`);
  const legend = html("p", { class: "explorer-legend" }, key("Yes"), key("No"));
  frame.panel("Your tree", holder, legend);
  frame.panels.classList.add("stacked");

  function draw(node: Node): Drawn {
    const label = node.rows[0][LABEL];
    const days = chips(node.rows);
    const settled = node.question
      ? html("span", { class: "node grey" }, `${node.question}?`)
      : html("span", { class: `node ${label === "Yes" ? "blue" : "orange"}` }, label, days);
    const box = isOpen(node)
      ? frame.button(
          { class: "node", "data-key": place(node), "aria-pressed": node === chosen },
          () => (chosen = node),
          `${bits(node).toFixed(2)} bits`,
          days,
        )
      : settled;
    return { box, branch: node.path.at(-1), children: node.children.map(draw) };
  }

  function offer(node: Node, feature: string): HTMLElement {
    const gain = informationGain(node.rows, feature, LABEL);
    const parts = branches(node.rows, feature);
    const split = () => {
      ask(node, feature);
      asked.push(node);
      chosen = walk(root).find(isOpen);
    };
    return frame.button(
      { "data-key": "offer" },
      split,
      html("b", {}, `${feature}?`),
      html("span", {}, `gain ${gain.toFixed(4)}`),
      html("span", { class: "meter", style: `--filled: ${gain}` }),
      ...parts.map(([answer, rows]) => html("small", {}, answer, chips(rows))),
    );
  }

  // The yardstick: the size of the tree that always takes the highest gain.
  const questions = (node: Node) => FEATURES.filter((f) => branches(node.rows, f).length > 1);
  const greedy: Node = { ...root };
  for (let node: Node | undefined = greedy; node; node = walk(greedy).find(isOpen)) {
    const gain = (feature: string) => informationGain(node.rows, feature, LABEL);
    ask(node, questions(node).sort((a, b) => gain(b) - gain(a))[0]);
  }

  return () => {
    const node = chosen;
    heading.textContent = node ? `Choose a question for ${place(node)}` : "The tree is finished";
    offers.replaceChildren(
      ...(node
        ? questions(node).map((feature) => offer(node, feature))
        : [
            html(
              "p",
              { "data-key": "offer", tabindex: -1 },
              "Every leaf is pure. Could other questions have done it with fewer nodes, or more?",
            ),
          ]),
    );
    drawTree(holder, draw(root));

    const nodes = walk(root);
    const leaves = nodes.filter((node) => !node.question);
    const right = sum(leaves.map((leaf) => Math.max(...classCounts(leaf.rows, LABEL))));
    const left = sum(leaves.map((leaf) => bits(leaf) * leaf.rows.length)) / days.length;
    const open = plural(leaves.filter(isOpen).length, "leaf is", "leaves are");
    frame.report(
      [
        ["Entropy left, in bits", left.toFixed(4)],
        ["Days right", `${right} of ${days.length}`],
        ["Nodes", `${nodes.length}`],
      ],
      node
        ? `${open} still mixed. You are at ${place(node)}, with ${plural(node.rows.length, "day")}.`
        : `Your tree has ${nodes.length} nodes. Always taking the highest gain gives ${walk(greedy).length}.`,
    );
  };
};
