import type { ViewDefinition } from "../common/view";
import styles from "./learn.css";
import { LearnView } from "./learn-view";

export const definition: ViewDefinition = { View: LearnView, styles };
