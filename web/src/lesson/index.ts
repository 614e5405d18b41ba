/**
 * Brings to life the elements that web/extension/try_it.py puts in a lesson. This runs before the
 * page is read, so each element takes its final shape before it is first drawn.
 */
import { addCellAction } from "./cell";
import { addGuess, followLinks, holdBack } from "./guess";
import "./lesson.css";

function define(tag: string, setUp: (element: HTMLElement) => void): void {
  customElements.define(
    tag,
    class extends HTMLElement {
      private isSetUp = false;
      connectedCallback() {
        if (!this.isSetUp) setUp(this);
        this.isSetUp = true;
      }
    },
  );
}

define("lesson-guess", addGuess);
define("lesson-answer", holdBack);
define("lesson-cell", addCellAction);
followLinks();
