// The part that draws a search: `show="tree"` and `show="formula"`.

import searchStyles from "../../../figures/search/search.css";
import type { FigureHost, Figures } from "../context";
import { addFigureStyles } from "../figure-part";
import { SearchFigures } from "./figures";
import knobStyles from "./knobs.css";

export function mount({ element, game, propose }: FigureHost): Figures {
  addFigureStyles(element, searchStyles + knobStyles);
  return new SearchFigures(element, game, propose);
}
