// The part that draws what the risk network fears: `show="network"`, with the `network` agent.

import riskStyles from "../../../figures/risk/risk.css";
import type { FigureHost, Figures } from "../context";
import { addFigureStyles } from "../figure-part";
import { RiskFigure } from "./figure";

export function mount({ element, game }: FigureHost): Figures {
  addFigureStyles(element, riskStyles);
  return new RiskFigure(element, game);
}
