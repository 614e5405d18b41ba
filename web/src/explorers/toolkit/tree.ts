import { html } from "./dom";

const SMALLEST_ZOOM = 0.82;

export interface Drawn {
  box: HTMLElement;
  /** The answer that leads here from the parent. */
  branch?: string;
  children: Drawn[];
}

function item({ box, branch, children }: Drawn): HTMLElement {
  const answer = branch ? [html("span", { class: "branch" }, branch)] : [];
  const below = children.length ? [html("ul", {}, ...children.map(item))] : [];
  return html("li", {}, html("div", {}, ...answer, box), ...below);
}

/** Draw a tree as nested lists: from the top down if that fits, or else as an outline. */
export function drawTree(holder: HTMLElement, root: Drawn): void {
  holder.className = "explorer-tree elastic top-down";
  const list = html("ul", {}, item(root));
  holder.replaceChildren(list);
  const fit = Math.min(
    1,
    holder.clientWidth / (list.offsetWidth + 4),
    holder.scrollHeight > holder.clientHeight ? (holder.clientHeight - 6) / list.offsetHeight : 1,
  );
  if (fit >= SMALLEST_ZOOM) list.style.zoom = `${fit}`;
  else holder.className = "explorer-tree elastic outline";

  // On a phone a long outline scrolls in its own box, which the keyboard must be able to reach.
  if (holder.scrollHeight > holder.clientHeight + 1) holder.tabIndex = 0;
  else holder.removeAttribute("tabindex");
  const chosen = holder.querySelector('[aria-pressed="true"]')?.getBoundingClientRect();
  const box = holder.getBoundingClientRect();
  if (chosen && (chosen.top < box.top || chosen.bottom > box.bottom)) {
    holder.scrollTop += chosen.top - box.top - box.height / 2;
  }
}
