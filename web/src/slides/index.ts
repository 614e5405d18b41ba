// Presents a deck that web/extension/slides has written.
import Reveal from "reveal.js";
import Notes from "reveal.js/plugin/notes";
import "reveal.js/reveal.css";
import "./slides.css";
import "./explorer.css";
import "./handout.css";
import { hostExplorer } from "./explorer";
import { fitType, typeset } from "./layout";
import { offerProblems } from "./problems";

// MathJax loads after this script, and reads its settings here.
Object.assign(window, {
  MathJax: {
    startup: { typeset: false },
    chtml: { matchFontHeight: false, scale: 1.1 },
    options: { enableMenu: false, ignoreHtmlClass: "notes" },
  },
});

addEventListener("load", async () => {
  const slides = [...document.querySelectorAll<HTMLElement>(".slides > section")];
  const deck = new Reveal(document.querySelector(".reveal") as HTMLElement, {
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 8,
    center: false,
    display: "flex",
    controls: false,
    hash: true,
    slideNumber: "c/t",
    transition: "none",
    scrollActivationWidth: 0,
    // Every slide is laid out, so that it can be fitted and printed before it has been shown.
    viewDistance: slides.length,
    mobileViewDistance: slides.length,
    // @ts-expect-error: the library's types allow only null. A number starts the pacing clock.
    defaultTiming: 60,
    plugins: [Notes],
  });
  offerProblems(deck);
  await deck.initialize();
  await typeset(slides);
  slides.forEach(fitType);
  document.querySelectorAll<HTMLIFrameElement>(".live iframe").forEach(hostExplorer);
  document.body.dataset.ready = "";
});
