import type { ViewDefinition } from "../common/view";
import sceneStyles from "./scenes.css";
import styles from "./watch.css";
import { WatchView } from "./watch-view";

export const definition: ViewDefinition = { View: WatchView, styles: styles + sceneStyles };
