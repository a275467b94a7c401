export class DeviceSpeed extends HTMLElement {}
