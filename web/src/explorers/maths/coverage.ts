// Two recipes for a 95% interval round a rate, and how often each holds the truth.
import { integers, sum } from "./arrays";

const Z = 1.96;
export type Recipe = (count: number, n: number) => [number, number];

export const simpleInterval: Recipe = (count, n) => {
  const rate = count / n;
  const margin = Z * Math.sqrt((rate * (1 - rate)) / n);
  return [rate - margin, rate + margin];
};

export const wilsonInterval: Recipe = (count, n) => {
  const centre = (count + Z ** 2 / 2) / (n + Z ** 2);
  const margin = (Z * Math.sqrt((count * (n - count)) / n + Z ** 2 / 4)) / (n + Z ** 2);
  return [centre - margin, centre + margin];
};

/** The chance of each count from 0 to n. Logarithms keep the tiny ones from vanishing. */
export function binomialChances(n: number, rate: number): number[] {
  let logChance = n * Math.log(1 - rate);
  return integers(0, n).map((count) => {
    if (count) logChance += Math.log(((n - count + 1) / count) * (rate / (1 - rate)));
    return Math.exp(logChance);
  });
}

/** The count that a uniform draw stands for. */
export function countAt(chances: number[], uniform: number): number {
  let [count, below] = [0, chances[0]];
  while (below <= uniform && count < chances.length - 1) below += chances[++count];
  return count;
}

export const holdsRate = ([low, high]: number[], rate: number) => low <= rate && rate <= high;

export const coverageOf = (recipe: Recipe, n: number, rate: number): number =>
  sum(binomialChances(n, rate).filter((_, count) => holdsRate(recipe(count, n), rate)));
