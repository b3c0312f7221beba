// The Gamepad API has no button or axis events, so each frame polls the state and compares it with the previous one.

/** For each button of the standard layout, its value in `Pad`. The two triggers are axes. */
const buttonMap = [0, 1, 2, 3, 9, 10, null, null, 4, 6, 7, 8, 11, 12, 13, 14, 5];
const maxPlayers = 8;

export class Gamepads {
  /** Indexed by player: the current or last gamepad of the slot, and the values of its controls. */
  #slots = [];
  #controls;

  /** @param {import('./controls.js').Controls} controls */
  constructor(controls) {
    this.#controls = controls;
  }

  /** @returns {Gamepad[]} */
  #getConnectedPads() {
    try {
      return navigator.getGamepads().filter((pad) => pad?.connected);
    } catch {
      return [];  // A permissions policy may deny an iframe access.
    }
  }

  poll() {
    const pads = this.#getConnectedPads();
    this.#slots.forEach((slot, index) => {
      if (!slot.pad || pads.some((pad) => pad.index === slot.pad.index)) return;
      slot.pad = null;
      this.#controls.send('pad_disconnect', {index});
    });
    for (const pad of pads) this.#pollPad(pad);
  }

  /** Returns the player index. A gamepad that reconnects keeps its index. @param {Gamepad} pad @returns {number} */
  #findPlayer(pad) {
    const predicates = [(slot) => slot.pad?.index === pad.index, (slot) => !slot.pad && slot.id === pad.id, (slot) => !slot.pad];
    return predicates.map((predicate) => this.#slots.findIndex(predicate)).find((index) => index >= 0) ?? this.#slots.length;
  }

  /** @param {Gamepad} pad */
  #pollPad(pad) {
    const index = this.#findPlayer(pad);
    if (index >= maxPlayers) return;
    if (!this.#slots[index]?.pad) {
      this.#slots[index] = {id: pad.id, pressed: [], axes: []};
      this.#controls.send('pad_connect', {index});
    }
    const slot = Object.assign(this.#slots[index], {pad});
    buttonMap.forEach((control, i) => {
      const pressed = Boolean(pad.buttons[i]?.pressed);
      if (control === null || pressed === Boolean(slot.pressed[i])) return;
      slot.pressed[i] = pressed;
      this.#controls.send(pressed ? 'pad_press' : 'pad_release', {control, index});
    });
    const [leftX, leftY, rightX, rightY] = pad.axes;
    [leftX, leftY, rightX, rightY, pad.buttons[6]?.value, pad.buttons[7]?.value].forEach((value, control) => {
      const x = Math.round((value ?? 0) * 1000) / 1000;
      if (x !== (slot.axes[control] ?? 0)) this.#controls.send('pad_axis', {control, index, x: slot.axes[control] = x});
    });
  }

  /** @param {number} player @param {number} strength @param {number} seconds */
  rumble(player, strength, seconds) {
    const magnitude = Math.min(strength, 1);
    const effect = {duration: Math.min(seconds, 5) * 1000, strongMagnitude: magnitude, weakMagnitude: magnitude};
    this.#slots[player]?.pad?.vibrationActuator?.playEffect('dual-rumble', effect).catch(() => {});
  }
}
