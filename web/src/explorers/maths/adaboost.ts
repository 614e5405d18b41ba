import { dot, sum } from "./arrays";

export interface Stump {
  feature: number;
  threshold: number;
  left: number;
  right: number;
}

export interface BoostingRound {
  /** The weights that this round's stump was trained on. */
  weights: number[];
  stump: Stump;
  error: number;
  say: number;
}

const ROUNDING = 1e-12;

export const stumpVote = (stump: Stump, x: number[]): number =>
  x[stump.feature] <= stump.threshold ? stump.left : stump.right;

/** The stump with the least weighted Gini impurity, for labels of +1 and -1. The first tie wins. */
function weightedStump(X: number[][], y: number[], weights: number[]): Stump {
  const candidates = X[0].flatMap((_, feature) => {
    const values = [...new Set(X.map((x) => x[feature]))].sort((a, b) => a - b);
    return values.slice(1).map((high, gap) => {
      const threshold = (values[gap] + high) / 2;
      const sides = [true, false].map((isLeft) =>
        weights.map((weight, i) => (X[i][feature] <= threshold === isLeft ? weight : 0)),
      );
      const impurity = sum(sides.map((side) => sum(side) - dot(side, y) ** 2 / sum(side))) / 2;
      const [left, right] = sides.map((side) => (dot(side, y) > ROUNDING ? 1 : -1));
      return { impurity, stump: { feature, threshold, left, right } };
    });
  });
  return candidates.reduce((best, next) => (next.impurity < best.impurity - ROUNDING ? next : best))
    .stump;
}

/** A perfect stump has an infinite say, and ends the run. */
export function adaBoost(X: number[][], y: number[], count: number): BoostingRound[] {
  const rounds: BoostingRound[] = [];
  let weights = y.map(() => 1 / y.length);
  while (rounds.length < count) {
    const stump = weightedStump(X, y, weights);
    const wrong = X.map((x, i) => stumpVote(stump, x) !== y[i]);
    const error = sum(weights.filter((_, i) => wrong[i]));
    rounds.push({ weights, stump, error, say: Math.log((1 - error) / error) / 2 });
    if (error === 0) break;
    weights = weights.map((weight, i) => weight / (2 * (wrong[i] ? error : 1 - error)));
  }
  return rounds;
}

export const boostedVote = (rounds: BoostingRound[], x: number[]): number =>
  sum(rounds.map(({ stump, say }) => say * stumpVote(stump, x))) > ROUNDING ? 1 : -1;
