// What is wider than the column shrinks a little to fit. Failing that, it shows that it scrolls.
// A picture that had to shrink a lot can be enlarged. The styles are in narrow.css.
{
  const article = document.querySelector("article.bd-article");
  const SHRINKABLE = "div.math, .pst-scrollable-table-container, .output.text_html, .question-table";
  const SCROLLABLE = `${SHRINKABLE}, .math.long, .highlight > pre, .picture, .question-text`;
  const SMALLEST_SCALE = 0.8;
  const isTooWide = (box) => box.scrollWidth > box.clientWidth + 1;

  const markEdges = (box) => {
    box.classList.toggle("more-left", box.scrollLeft > 1);
    box.classList.toggle("more-right", box.scrollLeft + box.clientWidth < box.scrollWidth - 1);
  };

  // Each step reads every box before it changes any, so that the page is laid out only a few times.
  const shrinkToFit = () => {
    const boxes = [...article.querySelectorAll(SHRINKABLE)];
    for (const box of boxes) box.style.removeProperty("--fit");
    const scales = boxes.map((box) => (isTooWide(box) ? box.clientWidth / box.scrollWidth : 1));
    boxes.forEach((box, i) => {
      if (scales[i] >= SMALLEST_SCALE && scales[i] < 1) {
        box.style.setProperty("--fit", scales[i] - 0.015);
      }
    });
  };

  const boxLongInlineMaths = () => {
    const formulas = [...article.querySelectorAll("span.math")];
    const room = (formula) => formula.closest("p, li, legend, summary, div").clientWidth;
    const isLong = formulas.map((each) => each.querySelector("mjx-math")?.offsetWidth > room(each));
    formulas.forEach((formula, i) => formula.classList.toggle("long", isLong[i]));
  };

  const markScrollers = () => {
    const boxes = [...article.querySelectorAll(SCROLLABLE)];
    const wide = new Set(boxes.filter((box) => box.clientWidth && isTooWide(box)));
    wide.forEach(markEdges);
    for (const box of article.querySelectorAll(".scrolls")) {
      if (wide.has(box)) continue;
      box.classList.remove("scrolls");
      box.tabIndex = -1;
    }
    for (const box of wide) {
      box.classList.add("scrolls");
      box.tabIndex = 0;
    }
  };

  const addEnlarger = (image) => {
    const frame = Object.assign(document.createElement("span"), { className: "picture" });
    const button = Object.assign(document.createElement("button"), { className: "enlarge" });
    button.textContent = "Enlarge";
    image.replaceWith(frame, button);
    frame.append(image);
    button.onclick = () => {
      button.textContent = frame.classList.toggle("enlarged") ? "Fit to the page" : "Enlarge";
      frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
      markScrollers();
    };
    image.onclick = () => button.hidden || button.click();
    return frame;
  };

  const offerToEnlarge = () => {
    for (const image of article.querySelectorAll("img:not(a *, .hero *)")) {
      // Plots are drawn with more pixels than they need, and trees at their true size.
      const fullWidth = image.naturalWidth * (image.src.endsWith(".svg") ? 1 : 0.75);
      const framed = image.closest(".picture");
      const room = (framed ?? image.parentElement).clientWidth;
      const isSmall = room > 0 && room < fullWidth * SMALLEST_SCALE;
      if (!isSmall && !framed) continue;
      const frame = framed ?? addEnlarger(image);
      frame.style.setProperty("--full-width", `${fullWidth}px`);
      frame.nextElementSibling.hidden = !isSmall && !frame.matches(".enlarged");
    }
  };

  let isDue = false;
  const refit = () => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      shrinkToFit();
      boxLongInlineMaths();
      offerToEnlarge();
      markScrollers();
    });
  };

  if (article) {
    // Its size changes with the window, and whenever a fold opens or something is typeset or loads.
    new ResizeObserver(refit).observe(article);
    article.addEventListener("load", refit, true);
    document.fonts.addEventListener("loadingdone", refit);
    article.addEventListener(
      "scroll",
      ({ target }) => target.matches(".scrolls") && markEdges(target),
      true,
    );
  }
}
