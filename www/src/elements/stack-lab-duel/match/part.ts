// The code of <stack-lab-duel mode="versus">.

import controlStyles from "../../../human-play/controls.css";
import whyStyles from "../../stack-lab/why/why.css";
import { Match } from "./body";
import versusStyles from "./match.css";

customElements.define("stack-lab-match-body", Match);

export const Body = Match;
export const styles = whyStyles + controlStyles + versusStyles;
