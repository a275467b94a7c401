import controls from "../../human-play/controls.css";
import presses from "../../human-play/presses.css";
import type { ViewDefinition } from "../common/view";
import styles from "./play.css";
import { PlayView } from "./play-view";

export const definition: ViewDefinition = { View: PlayView, styles: controls + presses + styles };
