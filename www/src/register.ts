// Defines the element and the `Stacklab` global, for the embed and the site alike.

import { BoardView } from "./board/board-view";
import { StackLab } from "./element/stack-lab";
import { api } from "./engine/api";

customElements.define("stack-lab-board", BoardView);
customElements.define("stack-lab", StackLab);
Object.assign(globalThis, { Stacklab: api });
