// The code of <stack-lab-duel>.

export { mount } from "./mount";
