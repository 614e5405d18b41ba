import { argmin, integers } from "../maths/arrays";
import { bestNextCut, candidateCuts, greedyCuts, staircaseError, stairs } from "../maths/staircase";
import { choice, Slider } from "../toolkit/controls";
import { plural, rounded } from "../toolkit/dom";
import type { View } from "../toolkit/frame";
import { circles, line, lines, type Point, zip } from "../toolkit/marks";
import { type Axis, Plot } from "../toolkit/plot";

const RAMP = integers(0, 11).map((i): Point => [10 + 2 * i, 6 + 3 * i]);
const TABLES = {
  "Six days": zip([14, 16, 18, 22, 24, 28], [10, 14, 12, 30, 26, 40]),
  Ramp: RAMP,
};
// The slider's stops include every midpoint of both tables.
const THRESHOLDS = integers(11, 31);
const TEMPERATURE: Axis = { label: "Temperature (°C)", range: [8, 36], ticks: [10, 20, 30] };

export const title = "Can you beat the greedy tree?";

export const view: View = (frame) => {
  const threshold = new Slider(frame, "Threshold", THRESHOLDS, 20, (t) => `${t} °C`);
  const table = choice(frame, "Data", ["Six days", "Ramp"]);
  const kept: Record<keyof typeof TABLES, number[]> = { "Six days": [], Ramp: [] };

  /** The midpoint that parts the rows as the slider does, unless they all go one way. */
  const trial = (): number[] => {
    const rows = TABLES[table()];
    const left = rows.filter(([x]) => x <= threshold.value).length;
    return left ? candidateCuts(rows).slice(left - 1, left) : [];
  };
  const allCuts = () => [...new Set([...kept[table()], ...trial()])];
  frame.actions({
    "Keep cut": () => (kept[table()] = allCuts()),
    "Best cut": () => {
      threshold.value = bestNextCut(TABLES[table()], kept[table()]) ?? threshold.value;
    },
    Clear: () => (kept[table()] = []),
  });
  const fit = new Plot(frame, "Your staircase", threshold);
  const savings = new Plot(frame, "What one more cut would save", threshold);

  return () => {
    const [rows, old, cuts] = [TABLES[table()], kept[table()], allCuts()];
    const [yours, greedy] = [cuts, greedyCuts(rows, cuts.length)].map((chosen) =>
      rounded(staircaseError(rows, chosen), 1),
    );
    const steps = stairs(rows, cuts);
    const outline = steps.flatMap(({ from, to, height }) =>
      zip([Math.max(from, 0), Math.min(to, 50)], [height, height]),
    );
    const misses = steps.flatMap((step) =>
      step.rows.map(([x, y]) => zip([x, x], [y, step.height])),
    );
    const upright = (cut: number) => zip([cut, cut], [0, 45]);
    fit.draw(TEMPERATURE, { label: "Ice creams sold", range: [0, 45], ticks: [0, 20, 40] }, [
      lines(old.map(upright), "grey thin still"),
      line(upright(threshold.value), "ink thin dashed still"),
      lines(misses, "red still", "Misses"),
      line(outline, "green bold still", "Prediction"),
      circles(rows, 4, "blue still", "Days"),
    ]);

    const before = staircaseError(rows, old);
    const saved = (cut: number): Point => [cut, before - staircaseError(rows, [...old, cut])];
    const offers = candidateCuts(rows).map(saved);
    const largest = offers[argmin(offers.map(([, saving]) => -saving))][1];
    const top = [2, 4, 10, 20, 40].find((limit) => largest <= limit) ?? 100;
    const stems = offers.map(([cut, saving]) => zip([cut, cut], [0, saving]));
    savings.draw(
      TEMPERATURE,
      { label: "Fall in mean squared error", range: [0, 1.1 * top], ticks: [0, top / 2, top] },
      [
        lines(stems, "grey still"),
        circles(offers, 3, "grey still", "Cuts on offer"),
        circles(trial().map(saved), 6, "green still", "This cut"),
      ],
    );

    const leaves = plural(steps.length, "leaf", "leaves");
    let verdict = `With ${leaves}, you match the greedy tree.`;
    if (yours > greedy) verdict = `With ${leaves}, the greedy tree does better.`;
    if (yours < greedy) verdict = `With ${leaves}, you win! Greedy search never looks ahead.`;
    let advice = "";
    if (cuts.length === old.length) {
      advice = trial().length ? "This cut is kept. " : "All the days go the same way here. ";
    }
    frame.report(
      [
        ["This cut saves", (rounded(before, 1) - yours).toFixed(1), "green"],
        ["Your error", yours.toFixed(1), "red"],
        ["Greedy error", greedy.toFixed(1)],
      ],
      advice + verdict,
    );
  };
};
