// bunnymark.mjs [BUNNIES] times the main thread in one scene: on Lutin, on PixiJS, and on the browser's 2D canvas.
// Every backend steps and draws once per frame. Software GL would take a second per frame and evict the CPU caches, so
// WebGL draw calls are truncated to three vertices. All data is still uploaded.
import {readFileSync} from 'node:fs';
import {fileURLToPath} from 'node:url';
import {launch, serve} from '../../tests/web/browser.mjs';

const bunnies = Number(process.argv[2] ?? 50_000);
const resolvePath = (path) => fileURLToPath(new URL(path, import.meta.url));
const makePage = (backend) => `<body style="margin: 0"><script type=module>import {${backend}} from './peers.mjs'; ${backend}(${bunnies})</script>`;
const {origin} = await serve(resolvePath('../../build/web/site'), new Map([
  ['/peers.mjs', readFileSync(resolvePath('peers.mjs'))],
  ['/pixi.mjs', readFileSync(resolvePath('../node_modules/pixi.js/dist/pixi.min.mjs'))],
  ...['pixiParticles', 'pixiSprites', 'canvas'].map((backend) => [`/${backend}.html`, makePage(backend)]),
]));
const browser = await launch();

/** Returns the minimum of three mean frame times of the page at `path`, in milliseconds of main-thread CPU time. */
async function measureFrameTime(path, frames = 90) {
  const page = await browser.newPage();
  await page.setViewport({width: 1280, height: 720});
  await page.evaluateOnNewDocument(() => {
    const request = requestAnimationFrame;
    window.drawn = 0;
    const gl = WebGL2RenderingContext.prototype;
    const {drawArraysInstanced, drawElements} = gl;
    gl.drawArraysInstanced = function(mode, first) { drawArraysInstanced.call(this, mode, first, 3, 1); };
    gl.drawElements = function(mode, count, type, offset) { drawElements.call(this, mode, 3, type, offset); };
    window.requestAnimationFrame = (frame) => request(() => frame(++drawn * 1000 / 60));
  });
  await page.goto(origin + path);
  const session = await page.createCDPSession();
  await session.send('Performance.enable', {timeDomain: 'threadTicks'});
  const readAfter = async (count) => {
    await page.waitForFunction((target) => drawn >= target, {polling: 250, timeout: 0}, count);
    const [{metrics}, drawn] = await Promise.all([session.send('Performance.getMetrics'), page.evaluate(() => drawn)]);
    return {drawn, ms: 1000 * metrics.find(({name}) => name === 'TaskDuration').value};
  };
  const means = [];
  for (let last = await readAfter(frames), next; means.length < 3; last = next) {
    next = await readAfter(last.drawn + frames);
    means.push((next.ms - last.ms) / (next.drawn - last.drawn));
  }
  await page.close();
  return Math.min(...means);
}

const ours = await measureFrameTime(`/bunnymark/index.html?renderer=gl&set=bunnies=${bunnies}`);
for (const [peer, backend, frames] of [['pixijs-particles', 'pixiParticles'], ['pixijs-sprites', 'pixiSprites'], ['canvas', 'canvas', 3]])
  console.log(JSON.stringify({workload: 'web/bunnymark', peer, lutin_ms: ours, peer_ms: await measureFrameTime(`/${backend}.html`, frames)}));
await browser.close();
