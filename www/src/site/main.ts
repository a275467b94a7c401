// The entry of site.js.

import "../elements/register";
import plotStyles from "uplot/dist/uPlot.min.css";
import figureStyles from "../figures/figures.css";
import { Plot } from "../ui/plot";
import theme from "../ui/theme.css";
import { Shell } from "./shell";
import siteStyles from "./site.css";
import { addSiteStyles } from "./styles";

addSiteStyles(plotStyles + theme + figureStyles + siteStyles);
customElements.define("stack-plot", Plot);
customElements.define("stack-site", Shell);
