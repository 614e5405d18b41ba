import "./styles/frame.css";
import "./styles/figures.css";
import "./styles/tables.css";
import "./styles/phone.css";
import { Frame, type View } from "./toolkit/frame";

// esbuild bundles every file that the pattern fits, so a new view needs no list.
declare function require(path: string): { view: View };

for (const root of document.querySelectorAll<HTMLElement>("[data-explorer]")) {
  new Frame(root, require(`./views/${root.dataset.explorer}.ts`).view);
}
