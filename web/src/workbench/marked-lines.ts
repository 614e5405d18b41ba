/** The lines that advice points at. Advice on one answer may point into another's editor. */
const byAdvice = new Map<string, [string, number][]>();
const painters = new Map<string, (lines: number[]) => void>();

export const paintWith = (editor: string, paint: (lines: number[]) => void) =>
  painters.set(editor, paint);

/** Replaces the marks of the advice on `exercise`. Each is an editor's name and a line. */
export function markLines(exercise: string, lines: [string, number][]): void {
  const touched = [...(byAdvice.get(exercise) ?? []), ...lines];
  byAdvice.set(exercise, lines);
  const all = [...byAdvice.values()].flat();
  for (const [editor] of touched) {
    painters.get(editor)?.(all.flatMap(([place, line]) => (place === editor ? [line] : [])));
  }
}
