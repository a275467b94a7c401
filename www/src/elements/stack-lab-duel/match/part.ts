// The code of <stack-lab-duel mode="versus">.

import controlStyles from "../../../human-play/controls.css";
import whyStyles from "../../stack-lab/why/why.css";
import { MatchBody } from "./body";
import versusStyles from "./match.css";

customElements.define("stack-lab-match-body", MatchBody);

export const DuelBody = MatchBody;
export const styles = whyStyles + controlStyles + versusStyles;
