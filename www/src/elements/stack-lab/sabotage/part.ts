// The part with the reader's tools for making trouble: `show="sabotage"`.

import type { FigureHost, SabotageTools } from "../context";
import { addStyles } from "../figure-part";
import { SabotagePanel } from "./panel";
import styles from "./sabotage.css";

export function mount(host: FigureHost): SabotageTools {
  addStyles(host.element, styles);
  return new SabotagePanel(host);
}
