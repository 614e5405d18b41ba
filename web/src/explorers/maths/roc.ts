import { sum } from "./arrays";

/** The scores of each class. */
export interface Scored {
  positives: number[];
  negatives: number[];
}

/** The confusion matrix when a score of at least `threshold` raises the alarm. */
export function countAlarms({ positives, negatives }: Scored, threshold: number) {
  const [tp, fp] = [positives, negatives].map((all) => all.filter((s) => s >= threshold).length);
  return { tn: negatives.length - fp, fp, fn: positives.length - tp, tp };
}

/** The false-alarm rate and the detection rate. */
export function rocPoint(scored: Scored, threshold: number): [number, number] {
  const { fp, tp } = countAlarms(scored, threshold);
  return [fp / scored.negatives.length, tp / scored.positives.length];
}

export function rocCurve(scored: Scored): [number, number][] {
  const falling = [...new Set([...scored.positives, ...scored.negatives])].sort((a, b) => b - a);
  return [Infinity, ...falling].map((threshold) => rocPoint(scored, threshold));
}

export const areaUnder = (curve: [number, number][]): number =>
  sum(curve.slice(1).map(([x, y], i) => ((x - curve[i][0]) * (y + curve[i][1])) / 2));
