// Translates DOM events to input events, and suppresses the default action of those that belong to the game.
import {Gamepads} from './gamepads.js';

/** The bit of `PointerEvent.buttons` for each value of `Mouse`: left, middle, right, back and forward. */
const buttonBits = [1, 4, 2, 8, 16];

export class Controls {
  clipboard = '';
  gamepads = new Gamepads(this);
  #queue = [];
  #canvas;
  #textField = document.getElementById('typing');
  #layout = new Map();
  #buttons = 0;
  #pointer = {x: -1, y: -1};
  #isPointerCaptured = false;

  /** @param {HTMLCanvasElement} canvas @param {{write: function(string, Uint8Array): void}} run */
  constructor(canvas, run) {
    this.#canvas = canvas;
    navigator.keyboard?.getLayoutMap().then((map) => { this.#layout = new Map([...map, ...this.#layout]); }, () => {});
    for (const target of [canvas, this.#textField]) {
      target.onkeydown = (event) => this.#handleKeyDown(event);
      target.onkeyup = (event) => this.#handleKeyUp(event);
    }
    addEventListener('blur', () => {
      this.#buttons = 0;
      this.send('focus_lost');
    });
    addEventListener('focus', () => this.send('focus_gained'));
    document.onpaste = (event) => {
      this.clipboard = event.clipboardData.getData('text');
      event.preventDefault();
    };
    this.#textField.oninput = (event) => event.isComposing || this.#commitText();
    this.#textField.addEventListener('compositionupdate', (event) => this.send('compose', {text: event.data}));
    this.#textField.addEventListener('compositionend', () => this.#commitText());

    for (const name of ['down', 'move', 'up', 'cancel'])
      canvas.addEventListener(`pointer${name}`, (event) => this.#handlePointer(event));
    canvas.oncontextmenu = canvas.ondragover = (event) => event.preventDefault();
    canvas.addEventListener('wheel', (event) => {
      if (event.ctrlKey) return;  // The browser's zoom.
      event.preventDefault();
      const notch = [100, 3, 1][event.deltaMode];
      this.send('wheel', {x: event.deltaX / notch, y: event.deltaY / notch});
    }, {passive: false});
    canvas.ondrop = async (event) => {
      event.preventDefault();
      for (const file of [...event.dataTransfer.files]) {
        run.write(`dropped/${file.name}`, new Uint8Array(await file.arrayBuffer()));
        this.send('drop', {text: `/dropped/${file.name}`});
      }
    };
  }

  /** @param {string} kind @param {Object} fields */
  send(kind, fields = {}) {
    this.#queue.push({kind, control: 0, index: 0, x: 0, y: 0, text: '', ...fields});
  }

  /** @returns {Object|undefined} */
  pollEvent() {
    return this.#queue.shift();
  }

  /** @param {KeyboardEvent} event */
  #handleKeyDown(event) {
    if (event.isComposing || event.code === 'F11') return;
    const isCharacter = [...event.key].length === 1;
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
    if (isCharacter && !event.shiftKey && !event.altKey) this.#layout.set(event.code, event.key.toLowerCase());
    this.send(event.repeat ? 'key_repeat' : 'key_press', {text: event.code});
    if (event.target === this.#textField) {
      if (event.key === 'Enter' || event.key === 'Escape') this.#canvas.focus();
    } else if (isShortcut) {
      // On a Mac, Option types characters.
      if (isCharacter && !event.ctrlKey && !event.metaKey && event.key > '~') this.send('text', {text: event.key});
    } else if (!/^(Tab|F(?!3$)\d+)$/.test(event.key)) {
      event.preventDefault();
      if (isCharacter) this.send('text', {text: event.key});
    }
  }

  /** @param {KeyboardEvent} event */
  #handleKeyUp(event) {
    // macOS sends no keyup for a key that was pressed with Command.
    this.send(event.key === 'Meta' ? 'keys_lost' : 'key_release', {text: event.code});
  }

  #commitText() {
    this.send(this.#textField.value ? 'text' : 'compose', {text: this.#textField.value});
    this.#textField.value = '';
  }

  /** @param {PointerEvent} event */
  #handlePointer(event) {
    const isLocked = document.pointerLockElement === this.#canvas;
    if (event.type === 'pointerdown' && !isLocked) {
      this.#canvas.focus({preventScroll: true});
      if (this.#isPointerCaptured) this.setPointerCaptured(true);
      else this.#canvas.setPointerCapture(event.pointerId);
    }
    const position = isLocked ? {x: this.#pointer.x + event.movementX, y: this.#pointer.y + event.movementY}
                              : {x: event.offsetX, y: event.offsetY};
    if (event.pointerType === 'touch') this.send(event.buttons ? 'touch' : 'lift', {index: event.pointerId, ...position});
    if (!event.isPrimary) return;
    if (event.type !== 'pointercancel') this.send('move', this.#pointer = position);
    buttonBits.forEach((bit, control) => {
      if ((event.buttons ^ this.#buttons) & bit) this.send(event.buttons & bit ? 'mouse_press' : 'mouse_release', {control});
    });
    this.#buttons = event.buttons;
  }

  /** The browser may deny pointer lock until the next click. @param {boolean} captured */
  setPointerCaptured(captured) {
    this.#isPointerCaptured = captured;
    if (captured) this.#canvas.requestPointerLock?.()?.catch(() => {});
    else document.exitPointerLock?.();
  }

  /** @param {string} text */
  setClipboard(text) {
    this.clipboard = text;
    navigator.clipboard?.writeText(text).catch(() => {});
  }

  /** An IME or an on-screen keyboard needs a focused text field. @param {number} x @param {number} y */
  startTextInput(x, y) {
    Object.assign(this.#textField.style, {left: `${x}px`, top: `${y}px`});
    this.#textField.focus({preventScroll: true});
  }

  /** @param {string} code @returns {number} */
  getKeyCharacter(code) {
    return this.#layout.get(code)?.codePointAt(0) ?? 0;
  }
}
