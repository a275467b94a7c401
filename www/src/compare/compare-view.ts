export class CompareView extends HTMLElement {}
