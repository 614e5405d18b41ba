// A five by five grid about the origin, labelled 1 above its diagonal.
import { integers } from "./arrays";
import type { Example } from "./cart";

/** Turn clockwise. Rounding keeps points level that should be, so that no cut can part them. */
export function turnPoint([x, y]: number[], degrees: number): [number, number] {
  const [cos, sin] = [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180));
  const tidy = (value: number) => Math.round(value * 1e9) / 1e9;
  return [tidy(x * cos + y * sin), tidy(y * cos - x * sin)];
}

export const turnedGrid = (degrees: number): Example[] =>
  integers(-2, 2).flatMap((a) =>
    integers(-2, 2).map((b) => ({ x: turnPoint([a, b], degrees), y: Number(b > a) })),
  );
