// The code editor.

import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, forEachDiagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { type ChangeSpec, Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { language, type Sayable, t, words } from "../../engine/words";

/** The editor's label, and those of CodeMirror's own phrases that its extensions here can show or speak. */
function phrases(): Extension {
  return [
    EditorView.contentAttributes.of({ "aria-label": t("Your agent's code"), tabindex: "0" }),
    EditorState.phrases.of({
      Completions: t("Completions"),
      "Control character": t("Control character"),
      "Selection deleted": t("Selection deleted"),
    }),
  ];
}

export class CodeEditor {
  #view = new EditorView();
  #phrases = new Compartment();
  /** The language of the phrases and of the mark, unless they have yet to be put into words. */
  #language: string | undefined;
  #marked: Sayable | undefined;

  /** `onChange` is called for every edit, but not for `open`. */
  constructor(private onChange: (text: string) => void) {}

  /** Call this while drawing, since that is when the editor takes up the language in use. */
  render(): HTMLElement {
    if (this.#language !== language()) {
      this.#language = language();
      const { state } = this.#view;
      const diagnostics: Diagnostic[] = [];
      const message = words(this.#marked);
      forEachDiagnostic(state, (diagnostic, from, to) => diagnostics.push({ ...diagnostic, from, to, message }));
      this.#view.dispatch({ effects: this.#phrases.reconfigure(phrases()) });
      if (diagnostics.length > 0) this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
    }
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
      this.#phrases.of([]),
      EditorView.updateListener.of(({ docChanged }) => docChanged && this.onChange(this.text)),
    ];
    this.#view.setState(EditorState.create({ doc, extensions }));
    this.#language = undefined;
  }

  /** Makes changes that one Undo takes back. */
  change(changes: ChangeSpec): void {
    this.#view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  /** Marks a line as the place of an error, or takes the mark away. */
  mark(line: number | undefined, problem: Sayable | undefined): void {
    this.#marked = problem;
    const message = words(problem);
    const { state } = this.#view;
    const marks = line && line <= state.doc.lines ? [state.doc.line(line)] : [];
    const diagnostics = marks.map(({ from, to }) => ({ from, to, message, severity: "error" as const }));
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }
}
