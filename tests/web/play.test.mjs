// Plays the sites of build/web/site in Chromium, beside the native programs of build/release/bin.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {after, test} from 'node:test';
import {fileURLToPath} from 'node:url';
import {gzipSync} from 'node:zlib';
import {launch, serve} from './browser.mjs';

const root = fileURLToPath(new URL('../..', import.meta.url));
const site = join(root, 'build/web/site');
const scratch = mkdtempSync(join(tmpdir(), 'lutin-web-'));
const extra = new Map();
const {origin} = await serve(site, extra);
const browser = await launch();
after(() => (rmSync(scratch, {recursive: true}), browser.close()));

const demos = ['plane', 'mushrooms', 'actor', 'boundaries', 'boxes', 'flyer'];

/** Runs a replay natively, and returns its report, its recording and its last picture. */
function playNatively(name, replay, flags = []) {
  const [given, recording, picture] = ['in.replay', 'out.replay', 'out.png'].map((file) => join(scratch, file));
  writeFileSync(given, replay);
  const words = ['--headless', '--replay', given, '--record', recording, '--screenshot', picture, '--report', '-', ...flags];
  const report = JSON.parse(execFileSync(join(root, 'build/release/bin', name), words));
  return {report, recording: readFileSync(recording), picture: readFileSync(picture)};
}

async function open(t, name, query = '', viewport = {width: 640, height: 480}, prepare = () => {}) {
  const page = await browser.newPage();
  t.after(() => page.close());
  page.errors = [];
  page.on('pageerror', (error) => page.errors.push(error.message));
  page.on('console', (line) => (line.type() === 'error' || /GL_INVALID|INVALID_/.test(line.text())) && page.errors.push(line.text()));
  await page.setViewport(viewport);
  await page.evaluateOnNewDocument(prepare);
  await page.goto(`${origin}/${name}/index.html?${query}`);
  return page;
}

const frames = (page, count) => page.evaluate(async (left) => {
  while (left-- > 0) await new Promise(requestAnimationFrame);
}, count);

async function started(page) {
  await page.waitForSelector('#notice[hidden], body[data-status]');
  await frames(page, 3);
  return page;
}

async function ended(page) {
  await page.waitForSelector('body[data-status]', {timeout: 120_000});
  return page.evaluate(async () => {
    const files = {};
    for (const link of document.querySelectorAll('a[download]')) files[link.download] = await (await fetch(link.href)).text();
    const message = document.getElementById('message').textContent;
    return {status: Number(document.body.dataset.status), message, files, report: JSON.parse(message.match(/^{.*/m)?.[0] ?? null)};
  });
}

async function pictureOf(page) {
  await page.addStyleTag({content: '#notice, #full { display: none }'});
  return Buffer.from(await page.screenshot());
}

/** The mean difference of two pictures, in levels. */
const difference = (page, a, b) => page.evaluate(async (...files) => {
  const [one, other] = await Promise.all(files.map(async (file) => {
    const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${file}`)).blob());
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
    context.drawImage(bitmap, 0, 0);
    return context.getImageData(0, 0, bitmap.width, bitmap.height).data;
  }));
  return one.reduce((sum, level, i) => sum + Math.abs(level - other[i]), 0) / one.length;
}, a.toString('base64'), b.toString('base64'));

const sizeOf = (png) => ({width: png.readUInt32BE(16), height: png.readUInt32BE(20)});

for (const name of [...demos, 'forager', 'effects']) {
  for (const renderer of ['cpu', 'gl']) {
    test(`${name} is played by real keys on ${renderer}, and ends as it does natively`, async (t) => {
      const size = sizeOf(playNatively(name, 'lutin-replay 1\n0 end').picture);
      const page = await started(await open(t, name, `renderer=${renderer}&record=run&report=-&ticks=150`, size));
      if (name === 'plane') await page.keyboard.press('F3');  // It starts with the overlay, which no screenshot has.
      await page.keyboard.press('Enter');
      await page.keyboard.down('ArrowRight');
      const end = await ended(page);
      assert.deepEqual([end.status, end.report?.renderer, page.errors], [0, renderer, []], end.message);
      assert.match(end.files.run, /press ArrowRight/);
      const native = playNatively(name, end.files.run);
      assert.equal(end.report.state_hash, native.report.state_hash);
      assert.ok(await difference(page, await pictureOf(page), native.picture) < 0.5);
    });
  }
}

const wandering = readFileSync(join(root, 'tests/builds/wandering.replay'));
const replays = [...demos.map((name) => [name, wandering]),
                 ['skyraid', readFileSync(join(root, 'examples/skyraid/victory.replay'))],
                 ['forager', readFileSync(join(root, 'examples/forager/walkthrough.replay'))]];
for (const [name, replay] of replays) {
  test(`a native recording of ${name} ends with the same hash`, async (t) => {
    const native = playNatively(name, replay, ['--fps', '0.1']);
    extra.set(`/${name}/native.replay`, native.recording);
    const page = await open(t, name, 'headless&replay=native.replay&fps=0.1&report=-');
    const end = await ended(page);
    assert.deepEqual([end.status, end.report, page.errors], [0, native.report, []], end.message);
  });
}

test('a game speaks Chinese with no system font', async (t) => {
  const flags = ['--seed', '1', '--set', 'language=zh'];
  const {picture} = playNatively('mushrooms', 'lutin-replay 1\n2 end', flags);
  const page = await open(t, 'mushrooms', 'seed=1&set=language=zh&ticks=2', sizeOf(picture));
  assert.equal((await ended(page)).status, 0);
  assert.ok(await difference(page, await pictureOf(page), picture) < 0.05);
});

const winning = 'set=autoplay=true&set=goal=1&seed=1';

test('a save survives a reload', async (t) => {
  const first = await open(t, 'mushrooms', `${winning}&ticks=400`);
  assert.equal((await ended(first)).status, 0);
  const second = await open(t, 'mushrooms', 'record=run&ticks=1');
  assert.match((await ended(second)).files.run, /save best_time/);
});

test('a storage failure is shown while the game runs', async (t) => {
  const page = await open(t, 'mushrooms', `${winning}&renderer=cpu&saves=/saves/failing`, undefined, () => {
    Storage.prototype.setItem = () => {
      throw new DOMException('The quota is exceeded.', 'QuotaExceededError');
    };
  });
  await started(page);
  await page.waitForFunction(() => {
    const [red, green] = document.querySelector('canvas').getContext('2d').getImageData(1, 1, 1, 1).data;
    return red === 140 && green === 28;
  }, {timeout: 120_000});
  assert.equal(await page.$('body[data-status]'), null);
});

test('two tabs of skyraid keep both high scores', async (t) => {
  const flight = 'lutin-replay 1\nsaves 1\nset wave=7\n0 press Enter\n1 release Enter\n1 press ArrowRight\n2 press Space\n140 release ArrowRight';
  const pages = [];
  for (const pilot of ['Ann', 'Bo']) {
    extra.set(`/skyraid/${pilot}.replay`, `${flight}\n2000 text ${pilot}\n2001 press Enter\n2002 end`);
    pages.push(await open(t, 'skyraid', `headless&replay=${pilot}.replay&fps=0.1&saves=/saves/tabs`));
    assert.equal((await ended(pages.at(-1))).status, 0);
  }
  const {values} = JSON.parse(await pages[1].evaluate(() => localStorage['lutin:/saves/tabs/save.json']));
  assert.deepEqual(Object.keys(values).filter((name) => name.endsWith('.pilot')).map((name) => values[name]), ['Ann', 'Bo']);
});

test('a running game receives what another tab saves', async (t) => {
  const page = await started(await open(t, 'walk', 'record=run&saves=/saves/shared'));
  extra.set('/host/empty.html', '<link rel=icon href=data:,>');
  const other = await browser.newPage();
  await other.goto(`${origin}/host/empty.html`);
  await other.evaluate(() => localStorage.setItem('lutin:/saves/shared/save.json', '{"version": 1, "values": {"best": 7}}'));
  await other.close();
  await page.bringToFront();
  await frames(page, 60);
  await page.evaluate(() => dispatchEvent(new Event('beforeunload', {cancelable: true})));
  assert.match((await ended(page)).files.run, /^\d+ save best=7$[^]*^\d+ close$/m);
});

test('a failure is shown on the page, flags only as text, and strange parameters are ignored', async (t) => {
  const markup = '<img src=x onerror=alert(1)>';
  const page = await open(t, 'walk', `seed=${encodeURIComponent(markup)}`);
  const wrong = await ended(page);
  assert.equal(wrong.status, 2);
  assert.ok(wrong.message.includes(markup));
  assert.equal(await page.$('img'), null);
  assert.equal((await ended(await open(t, 'walk', 'utm_source=friend&fbclid&ticks=1'))).status, 0);
  extra.set('/walk/assets/hero.png', null);
  t.after(() => extra.delete('/walk/assets/hero.png'));
  const blocked = await open(t, 'walk', '', undefined, () => {
    const fetchCached = fetch;
    window.fetch = (address) => fetchCached(address, {cache: 'no-store'});
  });
  assert.match((await ended(blocked)).message, /hero\.png: cannot fetch this file \(404\)/);
});

test('the canvas has the pixels of the display, at any size', async (t) => {
  const page = await started(await open(t, 'actor', '', {width: 500, height: 300, deviceScaleFactor: 2}));
  const size = () => page.$eval('canvas', ({width, height}) => [width, height]);
  assert.deepEqual(await size(), [1000, 600]);
  await page.setViewport({width: 400, height: 400, deviceScaleFactor: 1.5});
  await frames(page, 3);
  assert.deepEqual(await size(), [600, 600]);
  await page.click('#full');
  await page.waitForFunction(() => document.fullscreenElement);
});

test('in a frame, game keys do not scroll the page, and shortcuts are left to the browser', async (t) => {
  extra.set('/host/index.html', '<link rel=icon href=data:,><iframe src="../walk/index.html?record=run&ticks=200"></iframe><p style="height: 9999px">');
  const page = await open(t, 'host');
  const game = await started(page.frames()[1]);
  await game.evaluate(() => addEventListener('keydown', (event) => (window.kept ??= []).push(event.defaultPrevented)));
  await game.click('canvas');
  for (const key of ['Space', 'ArrowDown', 'F12']) await page.keyboard.press(key);
  await page.keyboard.down('Control');
  await page.keyboard.press('KeyL');
  assert.match((await ended(game)).files.run, /press MouseLeft[^]*press Space[^]*text " "[^]*press ArrowDown/);
  assert.deepEqual([await game.evaluate(() => kept), await page.evaluate(() => scrollY)], [[true, true, false, false, false], 0]);
});

test('touch and gamepads reach the game', async (t) => {
  const page = await started(await open(t, 'walk', 'record=run&ticks=120', {width: 320, height: 180, hasTouch: true}, () => {
    const buttons = [{pressed: true, value: 1}];
    navigator.getGamepads = () => [null, {index: 1, id: 'pad', connected: true, axes: [0.5, 0], buttons}];
  }));
  await page.touchscreen.tap(100, 50);
  const {run} = (await ended(page)).files;
  for (const line of [/connect 0/, /press PadSouth 0/, /axis LeftX 0.5 0/, /touch \d+ 100 50/, /lift \d+/]) assert.match(run, line);
});

test('a game goes on after losing its context', async (t) => {
  const {picture} = playNatively('actor', 'lutin-replay 1\n60 end');
  const page = await started(await open(t, 'actor', 'renderer=gl&ticks=60'));
  await page.$eval('canvas', async (canvas) => {
    const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    extension.loseContext();
    await new Promise((resolve) => canvas.addEventListener('webglcontextlost', () => setTimeout(resolve, 100)));
    extension.restoreContext();
  });
  assert.equal((await ended(page)).status, 0);
  assert.ok(await difference(page, await pictureOf(page), picture) < 0.5);
});

test('sound starts with the first key, and a hidden tab rests', async (t) => {
  const page = await started(await open(t, 'forager', '', undefined, () => {
    const {createScriptProcessor} = AudioContext.prototype;
    AudioContext.prototype.createScriptProcessor = function(...settings) {
      const node = createScriptProcessor.apply(window.sound = this, settings);
      queueMicrotask(() => node.addEventListener('audioprocess', ({outputBuffer}) => {
        window.loudest = Math.max(window.loudest ?? 0, ...outputBuffer.getChannelData(0));
      }));
      return node;
    };
  }));
  await page.keyboard.press('ArrowDown');
  await page.waitForFunction(() => window.loudest > 0.02);
  await (await open(t, 'walk')).bringToFront();
  await page.waitForFunction(() => document.hidden && sound.state === 'suspended', {polling: 50});
  assert.deepEqual(page.errors, []);
});

test("plane's code is under 1 MB gzipped, and holds nothing under the LGPL", () => {
  const code = readdirSync(join(site, 'plane')).filter((file) => /\.(js|wasm|html)$/.test(file));
  const bytes = code.reduce((sum, file) => sum + gzipSync(readFileSync(join(site, 'plane', file))).length, 0);
  assert.ok(bytes < 1e6, `${bytes} bytes`);
  assert.deepEqual(readdirSync(join(site, 'plane/licenses')).filter((file) => /sndfile|fribidi|mpg123|xmp|lame/.test(file)), []);
});
