// The code editor.

import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { type ChangeSpec, EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

export class CodeEditor {
  #view = new EditorView();

  /** `onChange` is called for every edit, but not for `open`. */
  constructor(private onChange: (text: string) => void) {}

  get element(): HTMLElement {
    return this.#view.dom;
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Shows another text, with a history of its own. */
  open(doc: string): void {
    const extensions = [
      [lineNumbers(), lintGutter(), history(), indentOnInput(), bracketMatching(), closeBrackets(), autocompletion()],
      [javascript(), syntaxHighlighting(classHighlighter), EditorView.lineWrapping],
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "Your agent's code", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && this.onChange(this.text)),
    ];
    this.#view.setState(EditorState.create({ doc, extensions }));
  }

  /** Makes changes that one Undo takes back. */
  change(changes: ChangeSpec): void {
    this.#view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  /** Marks a line as the place of an error, or takes the mark away. */
  mark(line: number | undefined, message = ""): void {
    const { state } = this.#view;
    const marks = line && line <= state.doc.lines ? [state.doc.line(line)] : [];
    const diagnostics = marks.map(({ from, to }) => ({ from, to, message, severity: "error" as const }));
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }
}
