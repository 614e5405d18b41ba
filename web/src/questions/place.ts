/** Where web/extension/questions.py has put a question, and how HTML of the site's own gets there. */
interface MathJax {
  startup?: { promise?: Promise<unknown> };
  typesetClear?(elements: Element[]): void;
  typesetPromise?(elements: Element[]): Promise<unknown>;
}

const mathJax = () => (window as { MathJax?: MathJax }).MathJax;
let typesetting: Promise<unknown> = Promise.resolve();

export const placeOf = ({ name }: { name: string }) =>
  document.querySelector<HTMLElement>(`[data-question="${name}"]`);

/** Only for what the build wrote, and never for what a reader typed. */
export function fill<E extends HTMLElement>(element: E, markup: string): E {
  mathJax()?.typesetClear?.([element]);
  element.innerHTML = markup;
  if (!element.querySelector(".math")) return element;
  // MathJax does one thing at a time. If it has yet to load, it will find this for itself.
  typesetting = typesetting
    .then(() => mathJax()?.startup?.promise)
    .then(() => element.isConnected && mathJax()?.typesetPromise?.([element]))
    .catch(console.error);
  return element;
}
