// An explorer is drawn for a page. Here it is laid out narrow, and magnified to fill its slide.
const [NARROWEST, WIDEST, STEP] = [800, 2000, 40];

export function hostExplorer(frame: HTMLIFrameElement): void {
  const [room, page] = [frame.parentElement, frame.contentDocument];
  if (!room || !page) return;
  let width = NARROWEST;

  // It only ever widens, so that a readout which grows and shrinks cannot shake the slide.
  const fit = () => {
    for (; width <= WIDEST; width += STEP) {
      const scale = room.clientWidth / width;
      const height = room.clientHeight / scale;
      frame.style.cssText = `width: ${width}px; height: ${height}px; transform: scale(${scale})`;
      if (page.body.offsetHeight <= height) return;
    }
  };
  fit();
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(page.body);

  // Keys stay in the frame. After the mouse, or on Escape, the clicker gets the deck back.
  const leave = () => {
    frame.blur();
    window.focus();
  };
  const afterPointer = () => {
    if (!page.activeElement?.matches("select, [type=text], [type=number]")) setTimeout(leave);
  };
  page.addEventListener("pointerup", afterPointer);
  page.addEventListener("click", ({ detail }) => detail && afterPointer());
  page.addEventListener("keydown", ({ key }) => key === "Escape" && leave());
}
