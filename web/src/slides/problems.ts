import type { RevealApi } from "reveal.js";
import { fitType, typeset } from "./layout";

/** Show one variant of each problem. The address holds its number, so a reload keeps it. */
export function offerProblems(deck: RevealApi): void {
  const slides = [...document.querySelectorAll<HTMLElement>("section.problem")];
  const address = () => new URL(location.href);
  // The speaker's view holds copies of the deck, which must show the same numbers.
  const copies = new BroadcastChannel(`slides ${location.pathname}`);
  let draw = Math.abs(Number.parseInt(address().searchParams.get("draw") ?? "", 10)) || 0;

  function fill(): void {
    for (const slide of slides) {
      const variants = slide.querySelectorAll("template");
      const variant = variants[draw % variants.length].content.cloneNode(true);
      slide.querySelector(".body")?.replaceChildren(variant);
    }
  }

  async function show(number: number): Promise<void> {
    draw = number;
    const next = address();
    next.searchParams.set("draw", String(draw));
    history.replaceState(null, "", next);
    fill();
    for (const slide of slides) deck.syncSlide(slide);
    await typeset(slides);
    slides.forEach(fitType);
  }

  function another(): void {
    const place = slides.indexOf(deck.getCurrentSlide());
    if (place < 0) return;
    show(draw + 1);
    copies.postMessage(draw);
    const statement = slides.findLastIndex((each, i) => i <= place && each.matches(".statement"));
    deck.slide(deck.getIndices().h - (place - statement));
  }

  fill();
  copies.onmessage = ({ data }) => show(data);
  deck.addKeyBinding({ keyCode: 68, key: "D", description: "Draw other numbers" }, another);
  for (const button of document.querySelectorAll<HTMLElement>(".another")) {
    button.addEventListener("click", () => {
      button.blur();
      another();
    });
  }
}
