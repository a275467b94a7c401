// Defines the element and the `Stacklab` global, for the embed and the site alike.

import "virtual:lending";
import { watchLanguage } from "../engine/language";
import { BoardView } from "../ui/board/board-view";
import { watchTheme } from "./common/auto-theme";
import { duelHeight } from "./common/duel-size";
import { defineLazyTag } from "./common/lazy-tag";
import { trainerHeight } from "./common/trainer-size";
import { api } from "./script-api";
import { StackLab } from "./stack-lab/stack-lab";

watchTheme();
watchLanguage();
customElements.define("stack-lab-board", BoardView);
customElements.define("stack-lab", StackLab);
defineLazyTag("duel", duelHeight);
defineLazyTag("trainer", trainerHeight);
Object.assign(globalThis, { Stacklab: api });
