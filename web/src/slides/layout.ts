declare const MathJax: {
  startup: { promise: Promise<void> };
  typesetPromise(elements: HTMLElement[]): Promise<void>;
};

// Pixels, on a slide that is 720 high.
const [LARGEST, SMALLEST] = [40, 22];

/** Or a full stop could start a line of its own. */
function keepPunctuation(formula: Element): void {
  const after = formula.nextSibling;
  const marks = after instanceof Text && after.data.match(/^[.,;:?!)]+/)?.[0];
  if (!marks) return;
  after.deleteData(0, marks.length);
  formula.append(marks);
}

export async function typeset(slides: HTMLElement[]): Promise<void> {
  for (const slide of slides) slide.querySelectorAll(".body span.math").forEach(keepPunctuation);
  await MathJax.startup.promise;
  await MathJax.typesetPromise(slides);
  document.body.getBoundingClientRect(); // Fonts are fetched only once a layout needs them.
  await document.fonts.ready;
}

/** A full slide gets smaller type, but never too small for the back of a room. */
export function fitType(slide: HTMLElement): void {
  const boxes = [...slide.querySelectorAll(".body, .column")];
  const spills = (box: Element) =>
    box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
  for (let size = LARGEST; size >= SMALLEST; size -= 2) {
    slide.style.fontSize = `${size}px`;
    if (!boxes.some(spills)) return;
  }
}
