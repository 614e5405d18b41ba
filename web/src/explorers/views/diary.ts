import { DAY_VALUES, type DiaryNode, diaryTree, leafFor } from "../maths/diary";
import type { Row } from "../maths/information";
import { html, plural } from "../toolkit/dom";
import type { View } from "../toolkit/frame";
import { type Drawn, drawTree } from "../toolkit/tree";

const FEATURES = Object.keys(DAY_VALUES);
const NOTHING = "Nothing";
const colour = (label: string) => (label === "Yes" ? "blue" : "orange");
const pairs = (outer: string, inner: string): Row[] =>
  DAY_VALUES[outer].flatMap((a) => DAY_VALUES[inner].map((b) => ({ [outer]: a, [inner]: b })));
const [ROWS, COLUMNS] = [pairs("Humidity", "Temperature"), pairs("Weather", "Wind")];
const MAP = ROWS.map((row) => COLUMNS.map((column) => ({ ...row, ...column })));
const SIDES = Object.entries({ top: [-1, 0], right: [0, 1], bottom: [1, 0], left: [0, -1] });

function draw({ rows, label, question, children }: DiaryNode, branch?: string): Drawn {
  if (question) {
    const box = html("span", { class: "node grey" }, `${question}?`);
    return {
      box,
      branch,
      children: children.map((child, i) => draw(child, DAY_VALUES[question][i])),
    };
  }
  const right = rows.filter((row) => row.Play === label).length;
  const score = html("small", {}, rows.length ? `${right} of ${rows.length}` : "no days");
  return {
    box: html("span", { class: `node ${colour(label)}` }, label, score),
    branch,
    children: [],
  };
}

function mapRows(tree: DiaryNode, days: Row[]): HTMLElement[] {
  const leaves = MAP.map((row) => row.map((day) => leafFor(tree, day)));
  const cell = (leaf: DiaryNode, i: number, j: number) => {
    const walls = SIDES.filter(([, [down, across]]) => leaves[i + down]?.[j + across] !== leaf);
    const seen = days.filter((day) => FEATURES.every((name) => day[name] === MAP[i][j][name]));
    const marks = seen.map((day) => (day.Play === leaf.label ? "✓" : "✕")).join("");
    const style = [colour(leaf.label), ...walls.map(([side]) => side)].join(" ");
    return html("td", { class: style }, leaf.label, html("b", {}, marks));
  };
  const weathers = DAY_VALUES.Weather.map((name) => html("th", { scope: "col", colspan: 2 }, name));
  return [
    html("tr", {}, html("td"), ...weathers),
    html("tr", {}, html("td"), ...COLUMNS.map(({ Wind }) => html("th", { scope: "col" }, Wind))),
    ...leaves.map((row, i) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, Object.values(ROWS[i]).join(", ")),
        ...row.map((leaf, j) => cell(leaf, i, j)),
      ),
    ),
  ];
}

export const title = "New tree, new function?";

export const view: View = (frame) => {
  const days = frame.data<Row[]>();
  let first = "Wind";
  let seconds: (string | undefined)[] = ["Humidity", "Humidity"];

  function menu(label: string, options: string[], value: string, choose: (value: string) => void) {
    const select = html(
      "select",
      { "data-key": label },
      ...options.map((o) => html("option", {}, o)),
    );
    select.value = value;
    select.addEventListener("change", () => {
      choose(select.value);
      frame.redraw();
    });
    return html("label", { class: "explorer-menu" }, label, select);
  }
  const secondMenus = () =>
    DAY_VALUES[first].map((answer, i) =>
      menu(
        `If ${answer}, ask`,
        [NOTHING, ...FEATURES.filter((name) => name !== first)],
        seconds[i] ?? NOTHING,
        (name) => (seconds[i] = name === NOTHING ? undefined : name),
      ),
    );
  const firstMenu = menu("First ask", FEATURES, first, (name) => {
    [first, seconds] = [name, []];
    while (firstMenu.nextSibling) firstMenu.nextSibling.remove();
    firstMenu.after(...secondMenus());
  });
  frame.controls.append(firstMenu, ...secondMenus());

  const holder = html("div");
  frame.panel("The tree, and each leaf’s score", holder).classList.add("plain");
  const map = html("table", { class: "explorer-table days", "aria-label": "All possible days" });
  const note = "A day from the diary is ✓ if right, and ✕ if wrong.";
  frame.panel(
    "Its answer for all 36 possible days",
    map,
    html("p", { class: "explorer-legend" }, note),
  );

  return () => {
    const [tree, stump] = [seconds, []].map((questions) => diaryTree(days, first, questions));
    drawTree(holder, draw(tree));
    map.replaceChildren(...mapRows(tree, days));

    const right = (root: DiaryNode) =>
      days.filter((day) => leafFor(root, day).label === day.Play).length;
    const all = MAP.flat();
    const changed = all.filter(
      (day) => leafFor(tree, day).label !== leafFor(stump, day).label,
    ).length;
    let verdict = `Each leaf gives its majority label. Now add a second question below ${first}.`;
    if (seconds.some(Boolean)) {
      verdict = changed
        ? `The second questions change ${plural(changed, "answer")}. ${first} alone gets ${right(stump)} days right.`
        : `This tree is bigger than ${first} alone, but it is the same function.`;
    }
    frame.report(
      [
        ["Days right", `${right(tree)} of ${days.length}`],
        ["Leaves", `${new Set(all.map((day) => leafFor(tree, day))).size}`],
        ["Answers changed", `${changed} of ${all.length}`],
      ],
      `${verdict} A tied or empty leaf keeps its parent’s label.`,
    );
  };
};
