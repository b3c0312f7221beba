// Decodes the game's sound files, and plays what its mixer makes.

const rate = 48000;

/** The game asks for a sound by its bytes. @param {Uint8Array} bytes @returns {string} */
function keyOf(bytes) {
  let hash = 0;
  for (const byte of bytes) hash = Math.imul(hash ^ byte, 0x01000193) ^ hash >>> 15;
  return `${bytes.length} ${hash}`;
}

/**
 * Removes leading ID3v2 tags and zero padding, which hide a file's format from some browsers.
 * @param {Uint8Array} bytes @returns {Uint8Array}
 */
function stripLeadingTags(bytes) {
  for (;;) {
    bytes = bytes.subarray(Math.max(0, bytes.findIndex((byte) => byte !== 0)));
    if (String.fromCharCode(...bytes.subarray(0, 3)) !== 'ID3') return bytes;
    const size = bytes.subarray(6, 10).reduce((sum, byte) => sum << 7 | byte & 0x7f, 0);
    const hasFooter = bytes[3] === 4 && (bytes[5] & 0x10) !== 0;
    bytes = bytes.subarray(size + (hasFooter ? 20 : 10));
  }
}

export class Sound {
  #decoded = new Map();
  #outputs = new Map();
  #lastOutput = 0;
  #context = null;

  constructor() {
    // A browser allows sound only once the player has done something.
    for (const name of ['keydown', 'pointerdown', 'pointerup', 'visibilitychange'])
      addEventListener(name, () => this.#follow(), {capture: true});
  }

  #follow() {
    (document.hidden ? this.#context?.suspend() : this.#context?.resume())?.catch(() => {});
  }

  /** Does nothing if it is no sound. @param {Uint8Array} bytes */
  async decode(bytes) {
    const data = stripLeadingTags(bytes);
    const getSignature = (array) => String.fromCharCode(...array.subarray(0, 12));
    const isSound = /^(RIFF....WAVE|RF64|OggS|fLaC|\xff[\xe2-\xff])/s.test(getSignature(data));
    if (!isSound && !getSignature(bytes).startsWith('ID3')) return;
    // One that fails is an error only if the game asks for it.
    const buffer = await new OfflineAudioContext(1, 1, rate).decodeAudioData(data.slice().buffer).catch(() => undefined);
    this.#decoded.set(keyOf(bytes), buffer);
  }

  /** @param {Uint8Array} bytes @returns {AudioBuffer|undefined} */
  find(bytes) {
    return this.#decoded.get(keyOf(bytes));
  }

  /**
   * Fills `to` with interleaved frames from index `first`. Frames past the end of `buffer` are silent.
   * @param {AudioBuffer} buffer @param {number} first @param {Float32Array} to
   */
  read(buffer, first, to) {
    const channels = buffer.numberOfChannels;
    const frames = Math.max(0, Math.min(Math.floor(to.length / channels), buffer.length - first));
    for (let channel = 0; channel < channels; ++channel) {
      const from = buffer.getChannelData(channel);
      for (let i = 0; i < frames; ++i) to[i * channels + channel] = from[first + i];
    }
    to.fill(0, frames * channels);
  }

  /**
   * A worklet could not reach the mixer without shared memory, which needs headers that most hosts do not send.
   * @param {number} sampleRate @param {number} frames @param {function(): Float32Array} pull
   * @returns {number} For `close`, or 0 if there is no device.
   */
  open(sampleRate, frames, pull) {
    try {
      this.#context ??= new AudioContext({sampleRate});
    } catch {
      return 0;
    }
    const node = this.#context.createScriptProcessor(frames, 0, 2);
    node.onaudioprocess = ({outputBuffer}) => {
      const stereo = pull();
      for (const side of [0, 1]) {
        const to = outputBuffer.getChannelData(side);
        for (let i = 0; i < frames; ++i) to[i] = stereo[2 * i + side];
      }
    };
    node.connect(this.#context.destination);
    this.#outputs.set(++this.#lastOutput, node);
    return this.#lastOutput;
  }

  /** @param {number} output */
  close(output) {
    Object.assign(this.#outputs.get(output), {onaudioprocess: null}).disconnect();
    this.#outputs.delete(output);
  }
}
