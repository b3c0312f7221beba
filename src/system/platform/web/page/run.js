// Downloads the game and its files, runs it with the URL's query parameters as flags, and displays its exit status.
// Output is always set as text, never as HTML.
import {Controls} from './controls.js';
import {Saves} from './saves.js';
import {Screen} from './screen.js';
import {Sound} from './sound.js';

const notice = document.getElementById('notice');
const message = document.getElementById('message');
const progress = document.getElementById('progress');
const query = new URLSearchParams(location.search);

/** @param {string} text */
function showNotice(text) {
  message.textContent = text;
  notice.hidden = false;
  progress.hidden = true;
}

/** @param {string} path @param {string} hash @returns {string} */
function getUrl(path, hash) {
  return `./${path.split('/').map(encodeURIComponent).join('/')}?${hash}`;
}

/** @param {string} path @param {string} hash Empty if it is unknown. @returns {Promise<Uint8Array>} */
async function download(path, hash = '') {
  const response = await fetch(getUrl(path, hash), {cache: hash ? 'default' : 'no-cache'}).catch(() => null);
  if (!response?.ok) throw new Error(`${path}: cannot fetch this file (${response?.status ?? 'no answer'})`);
  const counter = new TransformStream({
    transform(chunk, controller) {
      progress.value += chunk.length;
      controller.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

/** @param {string} url @returns {Promise<void>} */
function loadScript(url) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error('game.js: cannot fetch this file'));
    document.head.append(Object.assign(document.createElement('script'), {src: url, onload, onerror}));
  });
}

class Run {
  name = document.body.dataset.name;
  /** @type {string[]} The last lines of stdout and stderr. */
  lines = [];
  /** Emscripten's file system, or null until the module is instantiated. */
  files = null;

  /** @param {string} path @param {Uint8Array|string} content */
  write(path, content) {
    this.files.mkdirTree(`/${path}`.replace(/[^/]*$/, ''));
    this.files.writeFile(`/${path}`, content, {canOwn: true});
  }

  /** @param {number} status */
  end(status) {
    document.body.dataset.status = status;
    showNotice([...this.lines, status === 0 ? 'The game has ended.' : 'The game has failed.'].join('\n'));
    const appendLink = (properties) => notice.append(Object.assign(document.createElement('a'), properties));
    for (const path of ['record', 'screenshot', 'report'].map((flag) => query.get(flag))) {
      if (!path || !this.files.analyzePath(path).exists) continue;
      appendLink({textContent: `Save ${path}`, download: path, href: URL.createObjectURL(new Blob([this.files.readFile(path)]))});
    }
    appendLink({textContent: 'Start again', href: ''});
  }
}

async function start() {
  showNotice('Loading');
  const manifest = JSON.parse(new TextDecoder().decode(await download('files.json')));
  const [script] = manifest.splice(manifest.findIndex(({path}) => path === 'game.js'), 1);
  if (query.get('replay')) manifest.push({path: query.get('replay'), size: 0});
  Object.assign(progress, {hidden: false, max: manifest.reduce((sum, {size}) => sum + size, 0), value: 0});

  const run = new Run();
  const sound = new Sound();
  const contents = new Map();
  await Promise.all([loadScript(getUrl(script.path, script.hash)), ...manifest.map(async ({path, hash}) => {
    contents.set(path, await download(path, hash));
    await sound.decode(contents.get(path));
  })]);

  const canvas = document.querySelector('canvas');
  const controls = new Controls(canvas, run);
  const saves = new Saves(run);
  const makePrinter = (log) => (line) => {
    log(line);
    run.lines = [...run.lines.slice(-99), line];
  };
  const game = await createGame({
    page: {run, sound, saves, controls, screen: new Screen(canvas, controls)},
    thisProgram: run.name,
    wasmBinary: contents.get('game.wasm'),
    print: makePrinter(console.log),
    printErr: makePrinter(console.warn),
  });
  contents.delete('game.wasm');
  game.specialHTMLTargets['!canvas'] = canvas;
  run.files = game.FS;
  for (const [path, content] of contents) run.write(path, content);
  saves.refresh();

  notice.hidden = true;
  canvas.focus({preventScroll: true});
  game.callMain([...query].map(([name, value]) => value ? `--${name}=${value}` : `--${name}`));
}

/** @param {*} error */
function showFailure(error) {
  document.body.dataset.status = 1;
  showNotice(`The game has failed.\n${error?.message ?? error}`);
}

addEventListener('error', (event) => showFailure(event.error ?? event.message));
start().catch(showFailure);
