// A regression tree on one feature is a set of cuts, with a mean between each and the next.
import { argmin, mean, sum } from "./arrays";

type Observation = [x: number, y: number];

export interface Stair {
  from: number;
  to: number;
  height: number;
  rows: Observation[];
}

/** The midpoint of each gap between distinct values. */
export function candidateCuts(rows: Observation[]): number[] {
  const values = [...new Set(rows.map(([x]) => x))].sort((a, b) => a - b);
  return values.slice(1).map((value, i) => (values[i] + value) / 2);
}

export function stairs(rows: Observation[], cuts: number[]): Stair[] {
  const edges = [-Infinity, ...[...new Set(cuts)].sort((a, b) => a - b), Infinity];
  return edges.slice(1).map((to, i) => {
    const inside = rows.filter(([x]) => edges[i] < x && x <= to);
    return { from: edges[i], to, height: mean(inside.map(([, y]) => y)), rows: inside };
  });
}

export const staircaseError = (rows: Observation[], cuts: number[]): number =>
  sum(stairs(rows, cuts).flatMap((stair) => stair.rows.map(([, y]) => (y - stair.height) ** 2))) /
  rows.length;

/** The new cut that lowers the error most, if any is left. Rounding sends ties to the first. */
export function bestNextCut(rows: Observation[], cuts: number[]): number | undefined {
  const free = candidateCuts(rows).filter((cut) => !cuts.includes(cut));
  const errors = free.map((cut) => Number(staircaseError(rows, [...cuts, cut]).toPrecision(12)));
  return free[argmin(errors)];
}

export function greedyCuts(rows: Observation[], count: number): number[] {
  const cuts: number[] = [];
  while (cuts.length < count) {
    const cut = bestNextCut(rows, cuts);
    if (cut === undefined) break;
    cuts.push(cut);
  }
  return cuts;
}
