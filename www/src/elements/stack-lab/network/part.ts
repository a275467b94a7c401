// The part that draws the Hamming network: `show="network"`.

import hammingStyles from "../../../figures/hamming/hamming.css";
import type { WatchedGame } from "../../../playback/watched-game";
import { addFigureStyles } from "../figure-part";
import type { StackLab } from "../stack-lab";
import { NetworkFigure } from "./figure";

export function mount(element: StackLab, game: WatchedGame): NetworkFigure {
  addFigureStyles(element, hammingStyles);
  return new NetworkFigure(element, game);
}
