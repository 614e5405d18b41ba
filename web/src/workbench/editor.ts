import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Annotation, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

interface Options {
  parent: HTMLElement;
  code: string;
  label: string;
  /** The id of the text that explains the keys. */
  help: string;
  onEdit: (code: string) => void;
  onRun: () => void;
  onCheck: () => void;
}

const fromStore = Annotation.define<boolean>();

/** A long line wraps to just inside its own indentation, so that blocks keep their shape. */
const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, i) => doc.line(i + 1));
  return Decoration.set(
    lines.map(({ from, text }) => {
      const style = `--hang: ${text.search(/[^ ]|$/) + 2}ch`;
      return Decoration.line({ attributes: { style } }).range(from);
    }),
  );
});

const setMarked = StateEffect.define<number[]>();
const markedLine = Decoration.line({ class: "is-marked" });
const markedLines = StateField.define({
  create: () => Decoration.none,
  update(marked, { effects, docChanged, newDoc }) {
    const lines: number[] | undefined = effects.find((effect) => effect.is(setMarked))?.value;
    if (!lines) return docChanged ? Decoration.none : marked;
    const present = [...new Set(lines)].filter((line) => line >= 1 && line <= newDoc.lines);
    return Decoration.set(
      present.map((line) => markedLine.range(newDoc.line(line).from)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Adds an editor to `parent`. Setting its code is one step of its history. */
export function addEditor(options: Options) {
  const shortcut = (key: string, action: () => void) => ({
    key,
    run() {
      action();
      return true;
    },
  });
  const view = new EditorView({
    parent: options.parent,
    doc: options.code,
    extensions: [
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      lineNumbers(),
      history(),
      EditorView.lineWrapping,
      hangingIndent,
      markedLines,
      keymap.of([
        shortcut("Ctrl-Enter", options.onRun),
        shortcut("Meta-Enter", options.onRun),
        shortcut("Shift-Enter", options.onCheck),
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      // Tab passes through an editor until you type or click in it, and again after Escape.
      EditorView.domEventObservers({
        blur: (_, view) => view.setTabFocusMode(true),
        pointerup: (_, view) => view.setTabFocusMode(false),
        keydown({ key }, view) {
          if (key !== "Tab" && key !== "Shift") view.setTabFocusMode(key === "Escape");
        },
      }),
      EditorView.contentAttributes.of({
        "aria-label": options.label,
        "aria-describedby": options.help,
      }),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((change) => change.docChanged && !change.annotation(fromStore))) {
          options.onEdit(state.doc.toString());
        }
      }),
    ],
  });
  view.setTabFocusMode(true);
  // Sphinx would take a "/" for its search shortcut, and an arrow for a turn of the page.
  view.dom.addEventListener("keydown", (event) => event.stopPropagation());
  const setCode = (code: string) => {
    if (view.state.toText(code).eq(view.state.doc)) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: code },
      annotations: [fromStore.of(true), isolateHistory.of("full")],
    });
  };
  const mark = (lines: number[]) => view.dispatch({ effects: setMarked.of(lines) });
  return { setCode, mark, focus: () => view.focus() };
}
