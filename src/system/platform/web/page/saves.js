// Persists save files in localStorage, whose writes are atomic and synchronous.

const prefix = 'lutin:';

export class Saves {
  #run;
  /** Maps each path to the content that was last written to the in-memory file system. */
  #syncedContents = new Map();

  /** @param {{write: function(string, string): void, files: ?Object}} run */
  constructor(run) {
    this.#run = run;
    addEventListener('storage', () => run.files && this.refresh());  // Another tab has saved.
  }

  /** Copies changed entries from localStorage to the in-memory file system. */
  refresh() {
    let stored = [];
    try {
      stored = Object.entries(localStorage);
    } catch {
      // An iframe may be denied storage. `store` reports that error.
    }
    for (const [key, text] of stored) {
      const path = key.slice(prefix.length);
      if (!key.startsWith(`${prefix}/`) || this.#syncedContents.get(path) === text) continue;
      this.#syncedContents.set(path, text);
      this.#run.write(path.slice(1), text);
    }
  }

  /** @param {string} path @param {string} text @returns {string} The error message, or '' on success. */
  store(path, text) {
    try {
      localStorage.setItem(prefix + path, text);
      this.#syncedContents.set(path, text);
      return '';
    } catch (error) {
      return error?.message || String(error);
    }
  }
}
