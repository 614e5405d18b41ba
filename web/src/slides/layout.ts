declare const MathJax: {
  startup: { promise: Promise<void> };
  typesetPromise(elements: HTMLElement[]): Promise<void>;
};

// Pixels, on a slide that is 720 high.
const [LARGEST, SMALLEST] = [36, 22];

export async function typeset(slides: HTMLElement[]): Promise<void> {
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
