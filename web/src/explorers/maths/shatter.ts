// Which labellings of a few points a straight line can make. Whole coordinates keep it exact.
import { dot, integers, subtract, sum } from "./arrays";

/** Every way to give 0 or 1 to each of `count` points, those with the fewest ones first. */
export const allLabellings = (count: number): number[][] =>
  integers(0, 2 ** count - 1)
    .map((code) => integers(0, count - 1).map((i) => (code >> i) & 1))
    .sort((a, b) => sum(a) - sum(b));

/** The line with the most room that has normal · x > offset at the ones alone, if there is one. */
export function partingLine(points: number[][], labels: number[]) {
  if (new Set(labels).size === 1)
    return { normal: [1, 0], offset: labels[0] ? -Infinity : Infinity };
  // The shortest way between the classes joins two points, or meets a segment at a right angle.
  const normals = points
    .flatMap((a) => points.map((b) => subtract(a, b)))
    .flatMap(([x, y]) => [
      [x, y],
      [-y, x],
    ]);
  const lines = normals.flatMap((normal) => {
    const along = (label: number) =>
      points.filter((_, i) => labels[i] === label).map((p) => dot(normal, p));
    const [no, yes] = [Math.max(...along(0)), Math.min(...along(1))];
    return yes > no
      ? { normal, offset: (yes + no) / 2, room: (yes - no) / Math.hypot(...normal) }
      : [];
  });
  return lines.sort((a, b) => b.room - a.room).at(0);
}

/** Twice the area of a triangle. */
const area = ([a, b, c]: number[][]) =>
  Math.abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]));

/** What stops three or four points from being shattered. */
export function obstacle(points: number[][]): "none" | "row" | "inside" | "crossing" {
  if (points.length === 3) return area(points) ? "none" : "row";
  const areas = points.map((_, i) => area(points.toSpliced(i, 1)));
  if (areas.includes(0)) return "row";
  return 2 * Math.max(...areas) === sum(areas) ? "inside" : "crossing";
}
