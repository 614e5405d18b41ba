/** The editor for a lesson's cells. web/src/lesson loads this when a reader first asks for one. */
import type { CellEvent } from "../lesson/cell";
import { openCell } from "./open-cell";
import "../workbench/workbench.css";
import "./cell-editor.css";

document.addEventListener("cell-edit" satisfies CellEvent, ({ target }) => {
  if (target instanceof HTMLElement && !target.classList.contains("is-open")) openCell(target);
});
