// Manages the canvas element: its size in device pixels, full screen, and WebGL context loss.

export class Screen {
  points = [1, 1];
  pixels = [1, 1];
  refreshRate = 60;
  wasLost = false;
  #isLost = false;
  #lastFrameTime = 0;
  #framePeriod = 1000 / 60;
  #controls;

  /** @param {HTMLCanvasElement} canvas @param {import('./controls.js').Controls} controls */
  constructor(canvas, controls) {
    this.canvas = canvas;
    this.#controls = controls;
    canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault();  // Otherwise the context is never restored.
      this.wasLost = this.#isLost = true;
    });
    canvas.addEventListener('webglcontextrestored', () => { this.#isLost = false; });
    const button = document.getElementById('full');
    button.hidden = !document.fullscreenEnabled;
    button.onclick = () => {
      this.fullScreen = true;
      canvas.focus();
    };
    this.#updateSize();
  }

  /** Returns false while the WebGL context is lost. @param {number} now In milliseconds. @returns {boolean} */
  startFrame(now) {
    // Browsers do not report the refresh rate, so it is estimated from a moving average of the frame period.
    if (now - this.#lastFrameTime < 50) this.#framePeriod += (now - this.#lastFrameTime - this.#framePeriod) / 30;
    this.#lastFrameTime = now;
    if (Math.abs(1000 / this.#framePeriod / this.refreshRate - 1) > 0.05) this.refreshRate = Math.round(1000 / this.#framePeriod);
    this.#updateSize();
    this.#controls.gamepads.poll();
    return !this.#isLost;
  }

  #updateSize() {
    const {width, height} = this.canvas.getBoundingClientRect();
    const getScaledSize = (scale) => [width, height].map((length) => Math.max(1, Math.round(length * scale)));
    const previousSize = `${this.points} ${this.pixels}`;
    this.points = getScaledSize(1);
    this.pixels = getScaledSize(devicePixelRatio);
    if (previousSize !== `${this.points} ${this.pixels}`) this.#controls.send('changed');
  }

  /** @returns {boolean} */
  hasGpu() {
    const gl = document.createElement('canvas').getContext('webgl2', {failIfMajorPerformanceCaveat: true});
    const debugInfo = gl?.getExtension('WEBGL_debug_renderer_info');
    const isSoftware = !gl || /SwiftShader|llvmpipe|Basic Render/.test(debugInfo && gl.getParameter(debugInfo.UNMASKED_RENDERER_WEBGL));
    return !isSoftware;
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, {width, height});
  }

  /** @param {Uint8Array} bytes @param {number} stride In pixels. */
  putPixels(bytes, stride) {
    const pixels = new ImageData(new Uint8ClampedArray(bytes.buffer, bytes.byteOffset, bytes.length), stride);
    this.canvas.getContext('2d', {alpha: false}).putImageData(pixels, 0, 0);
  }

  get fullScreen() {
    return Boolean(document.fullscreenElement);
  }

  /** The browser may deny the request, which is not an error. @param {boolean} enabled */
  set fullScreen(enabled) {
    if (enabled === this.fullScreen) return;
    const request = enabled ? document.documentElement.requestFullscreen?.() : document.exitFullscreen();
    request?.catch(() => {});
  }
}
