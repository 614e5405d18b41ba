import { argmin, pick } from "../maths/arrays";
import {
  MELON_RULES,
  type Melon,
  melonAt,
  melonErrorBar,
  SOUNDS,
  scoreRules,
} from "../maths/melons";
import { Random } from "../maths/random";
import { Slider } from "../toolkit/controls";
import type { View } from "../toolkit/frame";
import { band, circles, horizontal, line, squares, vertical, zip } from "../toolkit/marks";
import { type Axis, Plot } from "../toolkit/plot";

const SIZES = [6, 8, 10, 15, 20, 30, 40, 60, 80, 100, 150, 200, 300, 500, 700, 1000];
const LESSONS_SIX = zip([0, 2, 1, 0, 2, 1], [0, 1, 0, 0, 1, 0]);
const errorAxis = (label: string): Axis => ({ label, range: [-0.02, 1], ticks: [0, 0.5, 1] });

function ruleName(rule: number): string {
  const sounds = pick(SOUNDS, MELON_RULES[rule]);
  if (sounds.length === SOUNDS.length) return "always ripe";
  return sounds.length ? `ripe if ${sounds.join(" or ")}` : "never ripe";
}

export const title = "How many melons are enough?";

export const view: View = (frame) => {
  const random = new Random(1);
  const stall = (first: Melon[]) => {
    const melons = [...first, ...random.uniforms(Math.max(...SIZES)).map(melonAt)];
    return SIZES.map((size) => scoreRules(melons.slice(0, size)));
  };
  let scores = stall(LESSONS_SIX);

  const n = new Slider(frame, "Melons n", SIZES, 6);
  frame.actions({ "New melons": () => (scores = stall([])) });
  const rulePlot = new Plot(frame, "The eight rules");
  const historyPlot = new Plot(frame, "The chosen rule, as melons are added", n);

  return () => {
    const { eIn, eOut, chosen } = scores[n.index];
    const [bar, best] = [melonErrorBar(n.value), argmin(eOut)];
    const rules = zip(eIn, eOut);
    // An error lies between 0 and 1, so the band bends where it meets either.
    const corners = [0, bar, 1 - bar, 1].sort((a, b) => a - b);
    const lowest = corners.map((error) => Math.max(0, error - bar));
    const highest = corners.map((error) => Math.min(1, error + bar));
    rulePlot.draw(errorAxis("Training error"), errorAxis("True error"), [
      band(corners, lowest, highest, "grey faint", "Error bar"),
      line(zip([0, 1], [0, 1]), "grey thin dashed"),
      circles(rules, 3.5, "ink"),
      squares([rules[best]], 5, "green", "Best"),
      circles([rules[chosen]], 9, "red ring bold", "Chosen"),
    ]);

    const history = (error: "eIn" | "eOut") =>
      zip(
        SIZES,
        scores.map((s) => s[error][s.chosen]),
      );
    const top = scores.every((s) => s.eOut[s.chosen] <= 0.5) ? 0.5 : 0.8;
    historyPlot.draw(
      { label: "Melons (log scale)", range: [6, 1000], ticks: [6, 30, 100, 300, 1000], log: true },
      { label: "Error", range: [0, top], ticks: [0, top / 2, top] },
      [
        vertical(n.value, "grey thin"),
        line(history("eIn"), "blue dotted", "E_in"),
        line(history("eOut"), "orange", "E_out"),
        horizontal(eOut[best], "green thin dashed", "Best possible"),
        circles([[n.value, eIn[chosen]]], 5, "blue"),
        squares([[n.value, eOut[chosen]]], 4.5, "orange"),
      ],
    );

    const verdict =
      chosen === best
        ? "That is the best of the eight."
        : `The best is “${ruleName(best)}”, but on these melons it looks no better.`;
    frame.report(
      [
        ["Training error", eIn[chosen].toFixed(2), "blue"],
        ["True error", eOut[chosen].toFixed(2), "orange"],
        ["Error bar", bar.toFixed(2)],
      ],
      `The learner picks “${ruleName(chosen)}”. ${verdict}`,
    );
  };
};
