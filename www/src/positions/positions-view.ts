export class PositionsView extends HTMLElement {}
