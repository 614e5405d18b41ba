/** The confusion matrix that these rates lead us to expect, in whole parts. */
export function inspectParts(parts: number, faulty: number, detection: number, falseAlarm: number) {
  const [tp, fp] = [faulty * detection, (parts - faulty) * falseAlarm].map(Math.round);
  return { tn: parts - faulty - fp, fp, fn: faulty - tp, tp };
}

/** Precision by Bayes' rule, when this share of the parts is faulty. */
export const bayesPrecision = (share: number, detection: number, falseAlarm: number): number =>
  (detection * share) / (detection * share + falseAlarm * (1 - share));
