// Fills the shell of a <stack-lab-trainer>.

import { adoptStyles, unsafeCSS } from "lit";
import figureStyles from "../../figures/figures.css";
import theme from "../../ui/theme.css";
import elementStyles from "../common/element.css";
import { TrainerBody } from "./body";
import { defineRunFigures, styles } from "./run-figures";

const STYLES = [theme, elementStyles, figureStyles, styles].map(unsafeCSS);
const METHODS = ["play", "pause", "step", "reset", "clipSubject"] as const;
const PROPERTIES = ["paused", "file"] as const;

defineRunFigures();
customElements.define("stack-lab-trainer-body", TrainerBody);

export function mount(tag: HTMLElement, root: ShadowRoot): void {
  const body = new TrainerBody(tag);
  for (const name of METHODS) Object.defineProperty(tag, name, { value: () => body[name]() });
  for (const name of PROPERTIES) Object.defineProperty(tag, name, { get: () => body[name] });
  adoptStyles(root, STYLES);
  root.replaceChildren(body);
}
