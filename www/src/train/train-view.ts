export class TrainView extends HTMLElement {}
