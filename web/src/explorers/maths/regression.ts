import { dot, integers, mean, meanSquaredError, pick, subtract } from "./arrays";

/** Least squares on these independent columns, by modified Gram-Schmidt: maps labels to weights. */
export function leastSquares(columns: number[][]): (y: number[]) => number[] {
  const basis: number[][] = [];
  const reduce = (vector: number[]) => {
    const rest = [...vector];
    const along = basis.map((unit) => {
      const length = dot(unit, rest);
      for (let i = 0; i < rest.length; i++) rest[i] -= length * unit[i];
      return length;
    });
    return { along, rest };
  };
  const triangle = columns.map((column) => {
    const { along, rest } = reduce(column);
    const length = Math.hypot(...rest);
    basis.push(rest.map((value) => value / length));
    return [...along, length];
  });
  return (y) => {
    const weights = reduce(y).along;
    for (let j = weights.length - 1; j >= 0; j--) {
      weights[j] /= triangle[j][j];
      for (let i = 0; i < j; i++) weights[i] -= triangle[j][i] * weights[j];
    }
    return weights;
  };
}

/** The best combination of these powers of x. */
export function fitPowers(x: number[], y: number[], powers: number[]): (x: number) => number {
  const weights = leastSquares(powers.map((power) => x.map((value) => value ** power)))(y);
  return (at) => weights.reduce((total, weight, j) => total + weight * at ** powers[j], 0);
}

/** Cut `order` into k folds, the larger ones first, and fit a polynomial without each in turn. */
export function crossValidate(
  x: number[],
  y: number[],
  order: number[],
  k: number,
  degree: number,
) {
  const start = (fold: number) => fold * Math.floor(x.length / k) + Math.min(fold, x.length % k);
  const folds = integers(0, k - 1).map((fold) => {
    const held = order.slice(start(fold), start(fold + 1));
    const train = order.filter((i) => !held.includes(i));
    const h = fitPowers(pick(x, train), pick(y, train), integers(0, degree));
    const error = (rows: number[]) => meanSquaredError(pick(x, rows).map(h), pick(y, rows));
    return { held, train, h, eIn: error(train), eVal: error(held) };
  });
  return { folds, eIn: mean(folds.map((f) => f.eIn)), eCv: mean(folds.map((f) => f.eVal)) };
}

/** The standard error of the variance of these fits, which is a mean of one term for each. */
export function varianceError(fits: number[][], meanFit: number[]): number {
  const terms = fits.map((fit) => meanSquaredError(fit, meanFit));
  const centre = mean(terms);
  return Math.sqrt(mean(terms.map((term) => (term - centre) ** 2)) / (terms.length - 1));
}

/** At each x: the mean of the fits, its squared distance from the target, and their variance. */
export function decompose(fits: number[][], target: number[]) {
  const columns = target.map((_, j) => fits.map((fit) => fit[j]));
  const meanFit = columns.map(mean);
  return {
    meanFit,
    bias2: subtract(meanFit, target).map((miss) => miss ** 2),
    variance: columns.map((column, j) => mean(column.map((value) => (value - meanFit[j]) ** 2))),
  };
}
