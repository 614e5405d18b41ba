import { dot, linspace, mean, sum } from "./arrays";

/** The slope and intercept that minimize the misfit plus `penalty` times their squares. */
export function ridgeLine(x: number[], y: number[], penalty: number): [number, number] {
  const [count, total, squares] = [x.length + penalty, sum(x), dot(x, x) + penalty];
  const slope = (count * dot(x, y) - total * sum(y)) / (count * squares - total ** 2);
  return [slope, (sum(y) - total * slope) / count];
}

export const sineAt = (x: number): number => Math.sin(Math.PI * x);

const midpoints = (strips: number) => linspace(1 / strips - 1, 1 - 1 / strips, strips);

/** Ridge lines on two points of the sine, averaged over a grid of all such training sets. */
export function ridgeOnTheSine(penalty: number) {
  // The two counts differ so that no training set holds the same input twice.
  const pairs = midpoints(100).flatMap((first) => midpoints(101).map((second) => [first, second]));
  const fits = pairs.map((x) => ridgeLine(x, x.map(sineAt), penalty));
  const [a, b] = [0, 1].map((j) => mean(fits.map((fit) => fit[j])));
  // Over [-1, 1], the mean of x² is 1/3, of x sin πx is 1/π, and of sin² πx is 1/2.
  return {
    average: [a, b] as [number, number],
    bias2: b ** 2 + a ** 2 / 3 - (2 * a) / Math.PI + 1 / 2,
    variance: mean(fits.map(([slope, height]) => (height - b) ** 2 + (slope - a) ** 2 / 3)),
  };
}
