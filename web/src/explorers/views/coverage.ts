import { integers } from "../maths/arrays";
import {
  binomialChances,
  countAt,
  coverageOf,
  holdsRate,
  simpleInterval,
  wilsonInterval,
} from "../maths/coverage";
import { Random } from "../maths/random";
import { choice, Slider } from "../toolkit/controls";
import type { View } from "../toolkit/frame";
import {
  circles,
  horizontal,
  line,
  lines,
  type Point,
  squares,
  vertical,
  zip,
} from "../toolkit/marks";
import { Plot } from "../toolkit/plot";

const STUDIES = 40;
const RECIPES = { Simple: simpleInterval, Wilson: wilsonInterval };
const RATES = integers(140, 198).map((step) => step / 200);
const SIZES = [10, 20, 30, 53, 90, 143, 250, 500, 1000];

export const title = "Run the study again";

export const view: View = (frame) => {
  const random = new Random(1);
  // Each study keeps its luck as the sliders move.
  let luck = random.uniforms(STUDIES);
  const truth = new Slider(frame, "True rate", RATES, 0.99, (rate) => rate.toFixed(3));
  const size = new Slider(frame, "Patients n", SIZES, 53);
  for (const { element } of [truth, size]) element.style.flexBasis = "8rem";
  const name = choice(frame, "Interval", ["Simple", "Wilson"]);
  frame.actions({ "New studies": () => (luck = random.uniforms(STUDIES)) });
  const studyPlot = new Plot(frame, `${STUDIES} studies and their intervals`);
  const chancePlot = new Plot(frame, "How often it holds the truth", truth);

  return () => {
    const [rate, n, recipe] = [truth.value, size.value, RECIPES[name()]];
    const chances = binomialChances(n, rate);
    const studies = luck.map((uniform, i) => {
      const count = countAt(chances, uniform);
      const ends = recipe(count, n);
      const seen: Point = [i + 1, count / n];
      return { seen, bar: zip([i + 1, i + 1], ends), holds: holdsRate(ends, rate) };
    });
    const [good, bad] = [true, false].map((holds) => studies.filter((s) => s.holds === holds));
    const lowest = Math.min(rate, ...studies.map(({ bar }) => bar[0][1]));
    const floor = [0.96, 0.9, 0.8, 0.6, 0.4, 0.2].find((level) => level <= lowest) ?? 0;
    studyPlot.draw(
      { label: "Study", range: [0, STUDIES + 1], ticks: [1, 10, 20, 30, 40] },
      {
        label: "Detection rate",
        range: [floor, 1 + (1 - floor) / 3],
        ticks: [floor, (floor + 1) / 2, 1],
        format: (tick) => tick.toFixed(2),
      },
      [
        horizontal(rate, "ink thin dashed still", "True rate"),
        lines(
          good.map(({ bar }) => bar),
          "grey still",
        ),
        circles(
          good.map(({ seen }) => seen),
          2.4,
          "grey still",
          "Holds it",
        ),
        lines(
          bad.map(({ bar }) => bar),
          "red still",
        ),
        squares(
          bad.map(({ seen }) => seen),
          2.6,
          "red still",
          "Misses it",
        ),
      ],
    );

    const [simple, wilson] = Object.values(RECIPES).map((each) =>
      RATES.map((p) => coverageOf(each, n, p)),
    );
    chancePlot.draw(
      { label: "True rate", range: [0.7, 1], ticks: [0.7, 0.8, 0.9, 1] },
      { label: "Chance", range: [0, 1], ticks: [0, 0.5, 1] },
      [
        vertical(rate, "grey thin"),
        horizontal(0.95, "ink thin dashed", "95%"),
        line(zip(RATES, simple), "orange dotted", "Simple"),
        line(zip(RATES, wilson), "blue", "Wilson"),
        squares([[rate, simple[truth.index]]], 4.5, "orange"),
        circles([[rate, wilson[truth.index]]], 5, "blue"),
      ],
    );

    const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
    const often = chances[n] < 0.001 ? "under 0.1%" : percent(chances[n]);
    frame.report(
      [
        ["Hold the truth", `${good.length} of ${STUDIES}`],
        ["Chance, simple", percent(simple[truth.index]), "orange"],
        ["Chance, Wilson", percent(wilson[truth.index]), "blue"],
      ],
      `A perfect ${n} of ${n} turns up in ${often} of all studies. ` +
        `Its interval runs from ${recipe(n, n)[0].toFixed(3)} to 1.000.`,
    );
  };
};
