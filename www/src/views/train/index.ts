import { defineRunFigures, styles as stageStyles } from "../../elements/stack-lab-trainer/run-figures";
import type { ViewDefinition } from "../common/view";
import styles from "./train.css";
import { TrainView } from "./train-view";

defineRunFigures();

export const definition: ViewDefinition = { View: TrainView, styles: stageStyles + styles };
