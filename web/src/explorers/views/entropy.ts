import { integers, sum } from "../maths/arrays";
import { codeLength, entropy } from "../maths/information";
import { Slider } from "../toolkit/controls";
import { plural } from "../toolkit/dom";
import type { View } from "../toolkit/frame";
import { boxes, horizontal, zip } from "../toolkit/marks";
import { Plot } from "../toolkit/plot";

const KINDS = ["Sunny", "Cloudy", "Rainy", "Snowy"];
const COLOURS = ["orange", "purple", "blue", "green"];
const START = [8, 4, 2, 2];

function describe(counts: number[]): string {
  const present = counts.filter((count) => count > 0);
  if (present.length === 1) return "Every day is the same, so there is nothing to be surprised by.";
  if (new Set(present).size === 1) {
    return `Equal shares give the most entropy that ${present.length} classes can have.`;
  }
  if (present.every((count) => Number.isInteger(Math.log2(sum(counts) / count)))) {
    return "Every share is a power of ½, so the best code meets the entropy exactly.";
  }
  const rarest = Math.min(...present);
  const share = rarest / sum(counts);
  const [surprise, area] = [1, share].map((weight) => (-weight * Math.log2(share)).toFixed(2));
  return (
    `${KINDS[counts.indexOf(rarest)]} has the tallest block, at ${surprise} bits of surprise. ` +
    `It is ${Math.round(100 * share)}% of the days, so it adds ${area} bits to the entropy.`
  );
}

export const title = "Shape a distribution";

export const view: View = (frame) => {
  const days = (count: number) => plural(count, "day");
  const sliders = KINDS.map((kind, i) => new Slider(frame, kind, integers(0, 20), START[i], days));
  for (const [i, { element }] of sliders.entries()) element.classList.add("bar", COLOURS[i]);
  frame.panel("How often each kind of day comes", ...sliders.map(({ element }) => element));
  const preset = (counts: number[]) => () => {
    for (const [i, slider] of sliders.entries()) slider.value = counts[i];
  };
  frame.actions({
    "Powers of ½": preset(START),
    "Equal shares": preset([10, 10, 10, 10]),
    "Nine in ten": preset([18, 0, 2, 0]),
    Certain: preset([20, 0, 0, 0]),
  });
  const plot = new Plot(frame, "Entropy is the blocks’ mean height");

  return () => {
    const counts = sliders.map(({ value }) => value);
    const [total, bits] = [sum(counts), entropy(counts)];
    const blocks = counts.map((count, i) => ({
      left: total && sum(counts.slice(0, i)) / total,
      width: total && count / total,
      surprise: count && Math.log2(total / count),
    }));
    plot.draw(
      { label: "Share of the days", range: [0, 1], ticks: [0, 0.25, 0.5, 0.75, 1] },
      { label: "Surprise (bits)", range: [0, 6], ticks: integers(0, 6) },
      [
        ...blocks.map(({ left, width, surprise }, i) =>
          boxes([zip([left, left + width], [0, surprise])], `${COLOURS[i]} block`, KINDS[i]),
        ),
        horizontal(bits, "ink dashed"),
      ],
      total ? [[[0.25, bits + 0.2], `entropy ${bits.toFixed(2)}`]] : [],
    );

    if (!total) return frame.report([], "There are no days yet. Move a slider to add some.");
    const classes = counts.filter((count) => count > 0).length;
    frame.report(
      [
        ["Entropy, in bits", bits.toFixed(3), "ink"],
        [`Most for ${plural(classes, "class", "classes")}`, Math.log2(classes).toFixed(3)],
        ["Best code, digits a day", codeLength(counts).toFixed(3)],
      ],
      describe(counts),
    );
  };
};
