export class PlayView extends HTMLElement {}
