// The part that draws the Hamming network: `show="network"`.

import hammingStyles from "../../../figures/hamming/hamming.css";
import type { FigureHost, Figures } from "../context";
import { addFigureStyles } from "../figure-part";
import { NetworkFigure } from "./figure";

export function mount({ element, game }: FigureHost): Figures {
  addFigureStyles(element, hammingStyles);
  return new NetworkFigure(element, game);
}
