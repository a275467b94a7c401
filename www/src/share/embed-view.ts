export class EmbedView extends HTMLElement {}
