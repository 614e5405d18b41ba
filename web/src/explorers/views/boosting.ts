import "../styles/boosting.css";
import { adaBoost, boostedVote, stumpVote } from "../maths/adaboost";
import { integers } from "../maths/arrays";
import { Slider } from "../toolkit/controls";
import { html, morph, svg } from "../toolkit/dom";
import type { View } from "../toolkit/frame";

type Rule = (x: number[]) => number;

const MOST_ROUNDS = 20;
const SIDE = 11;
const SPECK = 0.08; // The least radius, so that a point with almost no weight can still be seen.
// Cuts fall halfway between whole numbers, so one cell round each whole number draws any vote.
const CELLS = integers(0, SIDE).flatMap((across) => integers(0, SIDE).map((up) => [across, up]));
const list = new Intl.ListFormat("en-GB");
const colour = (label: number) => (label > 0 ? "blue" : "orange");
const signed = (label: number) => (label > 0 ? "+1" : "−1");

/** The plane shaded by `rule`, under points whose areas are their weights. */
function picture(X: number[][], y: number[], weights: number[], rule: Rule): SVGElement {
  const regions = [1, -1].map((label) => {
    const cells = CELLS.filter((cell) => rule(cell) === label);
    const d = cells.map(([across, up]) => `M${across - 0.5},${SIDE - up - 0.5}h1v1h-1z`).join("");
    return svg("path", { class: `area region ${colour(label)}`, d });
  });
  const points = X.map((x, i) => {
    const shape =
      y[i] > 0 ? svg("circle", { r: 1 }) : svg("path", { d: "M-.886,-.886h1.772v1.772h-1.772z" });
    const ring = svg("circle", { class: rule(x) === y[i] ? "passed" : "missed", r: 1.7 });
    const radius = Math.max(SPECK, 1.15 * Math.sqrt(weights[i]));
    const place = `translate(${x[0]}px, ${SIDE - x[1]}px) scale(${radius})`;
    return svg("g", { class: `dots ${colour(y[i])}`, style: `transform: ${place}` }, shape, ring);
  });
  return svg("svg", {}, ...regions, ...points);
}

function plane(label: string) {
  const viewBox = `0 0 ${SIDE} ${SIDE}`;
  const canvas = svg("svg", { viewBox, role: "img", "aria-label": label });
  const names = integers(1, SIDE - 1).map((name) => html("span", {}, `${name}`));
  const axis = html("p", { "aria-hidden": true }, ...names);
  return { canvas, element: html("div", { class: "boosting-plane" }, canvas, axis) };
}

export const title = "Watch the weights swell";

export const view: View = (frame) => {
  const rows = frame.data<number[][]>();
  const X = rows.map((row) => row.slice(0, 2));
  const original = rows.map((row) => row[2]);
  let y = [...original];

  const round = new Slider(frame, "Round", integers(1, MOST_ROUNDS), 1);
  frame.actions({
    Next: () => (round.value += 1),
    Reset: () => {
      y = [...original];
      round.value = 1;
    },
  });
  const latest = plane("The weighted points, and this round's stump");
  const vote = plane("The points, and the vote of the stumps so far");
  frame.panel("This stump", latest.element);
  frame.panel("The vote so far", vote.element);
  const bars = integers(0, X.length - 1).map((i) =>
    frame.button({}, () => (y[i] *= -1), html("i"), html("b", {}, `${i + 1}`)),
  );
  const key = "Circles are +1, squares are −1, and rings are mistakes.";
  frame
    .panel(
      "Weights (%). Press one to flip its label",
      html("div", { class: "boosting-weights" }, ...bars),
      html("p", { class: "explorer-legend" }, key),
    )
    .classList.add("wide");
  frame.panels.classList.add("boosting");

  return () => {
    const rounds = adaBoost(X, y, round.value);
    const { weights, stump, error, say } = rounds[rounds.length - 1];
    const byStump: Rule = (x) => stumpVote(stump, x);
    const byVote: Rule = (x) => boostedVote(rounds, x);
    morph(latest.canvas, picture(X, y, weights, byStump));
    morph(vote.canvas, picture(X, y, rounds[0].weights, byVote));
    bars.forEach((bar, i) => {
      const percent = weights[i] < 0.005 ? "<1" : (100 * weights[i]).toFixed(0);
      bar.className = colour(y[i]);
      bar.style.setProperty("--weight", `${weights[i]}`);
      bar.dataset.percent = percent;
      bar.setAttribute("aria-pressed", `${y[i] !== original[i]}`);
      bar.setAttribute("aria-label", `Flip point ${i + 1}: ${signed(y[i])}, weight ${percent}%`);
    });

    const missed = (rule: Rule) => X.flatMap((x, i) => (rule(x) === y[i] ? [] : `${i + 1}`));
    const [wrong, question] = [missed(byStump), `x${"₁₂"[stump.feature]} ≤ ${stump.threshold}`];
    const rule =
      stump.left === stump.right
        ? `says ${signed(stump.left)} everywhere`
        : `says ${signed(stump.left)} when ${question}`;
    const outcome = error
      ? `It is wrong on ${list.format(wrong)}, which will hold half the weight in the next round.`
      : "It makes no mistakes, so AdaBoost stops here.";
    frame.report(
      [
        ["Weighted error", error.toFixed(3)],
        ["Say", error ? say.toFixed(3) : "∞"],
        ["Vote gets right", `${X.length - missed(byVote).length} of ${X.length}`],
      ],
      `Stump ${rounds.length} ${rule}. ${outcome}`,
    );
  };
};
