// What runs agents that are written in JavaScript.

export { reports, sandboxFor, specOf } from "./sandboxes";
export { CodeError, Syntax } from "./syntax";
