"""What every deck must pass."""

import re

from scripts.prose_numbers import _CITATION, _NUMBER, not_computed, numbers_in

# Steps that are yet to come hold their places, so this measures slides with all of them shown.
OVERFLOW = """() => [...document.querySelectorAll(".slides > section")].flatMap((slide, index) => {
  const box = (element) => element.getBoundingClientRect();
  const [page, body] = [box(slide), box(slide.querySelector(".body"))];
  const beyond = (inner, outer) => inner.width && Math.max(outer.left - inner.left,
    inner.right - outer.right, outer.top - inner.top, inner.bottom - outer.bottom) > 3;
  const faults = [];
  if (!page.width || beyond(page, new DOMRect(0, 0, innerWidth, innerHeight)))
    faults.push("is not on the screen");
  const parts = slide.querySelectorAll(".body :is(div, p, li, pre, table, img, iframe, mjx-math)");
  const spilt = [...parts].find((part) => beyond(box(part), body));
  if (spilt) faults.push(`overflows at: ${spilt.textContent.trim().slice(0, 40)}`);
  for (const frame of slide.querySelectorAll("iframe")) {
    const inside = frame.contentDocument.body;
    if (!inside.querySelector(".explorer-panels > *")) faults.push("has an empty explorer");
    if (inside.offsetHeight > frame.clientHeight + 1) faults.push("cuts its explorer short");
  }
  if (slide.querySelector("mjx-merror, .body .math:not(:has(mjx-container))"))
    faults.push("has a broken formula");
  return faults.map((fault) => `slide ${index + 1} ${fault}`);
})"""
NOTES = """() => [...document.querySelectorAll(".slides > section")].map((slide) =>
  [slide.dataset.timing / 60, slide.querySelector(".notes > :nth-child(2)")?.textContent])"""


def open_deck(page, address):
    page.goto(address)
    page.wait_for_selector("body[data-ready]", state="attached")


def faults_of_timing(page):
    notes = page.evaluate(NOTES)
    faults = [f"slide {n} lacks notes or minutes" for n, s in enumerate(notes, 1) if not all(s)]
    if not 15 <= len(notes) <= 30:
        faults.append(f"{len(notes)} slides, and not 15 to 30")
    if not 47 <= (total := sum(minutes for minutes, _ in notes)) <= 53:
        faults.append(f"{total:g} minutes, and not about 50")
    return faults


def loose_numbers(name, source):
    """The decimals and percentages that the lesson neither states nor prints, by line."""
    lines = (re.sub(r"^@.*|^Notes \(.*?\)", "", line) for line in source.splitlines())
    found = [
        (line, number.replace("\\", ""))
        for line, text in enumerate(lines, 1)
        for number in _NUMBER.findall(_CITATION.sub("", text))
    ]
    new = sorted({number for _, number in found} - set(numbers_in(name)))
    loose = not_computed(name, new) if new else []
    return [f"{name}.md:{line}: {number}" for line, number in found if number in loose]
