// The code of <stack-lab-trainer>.

export { mount } from "./mount";
