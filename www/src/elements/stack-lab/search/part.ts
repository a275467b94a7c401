// The part that draws a search: `show="tree"` and `show="formula"`.

import searchStyles from "../../../figures/search/search.css";
import type { WatchedGame } from "../../../playback/watched-game";
import { addFigureStyles } from "../figure-part";
import type { Proposal } from "../settings-queue";
import type { StackLab } from "../stack-lab";
import { SearchFigures } from "./figures";

export function mount(
  element: StackLab,
  game: WatchedGame,
  propose: (proposal: Proposal) => Promise<void>,
): SearchFigures {
  addFigureStyles(element, searchStyles);
  return new SearchFigures(element, game, propose);
}
