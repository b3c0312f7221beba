// Generates random canvas scripts that combine features, for differential testing of Lutin against a browser.
//
//   node scenes.mjs DIR FIRST_SEED [COUNT]
//
// Each scene kind is a grid with one drawing per cell, so that a difference identifies its cause.

import fs from 'node:fs';

const CELL = 80, COLUMNS = 3, ROWS = 2;
let steps, objectCount, seed;

function random() {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return ((seed ^ (seed >>> 15)) >>> 0) / 2 ** 32;
}
const number = (from, to) => Math.round((from + random() * (to - from)) * 100) / 100;
const randomInteger = (from, to) => from + Math.floor(random() * (to - from + 1));
const chance = (probability = 0.5) => random() < probability;
const pick = (...items) => items[randomInteger(0, items.length - 1)];
const generateArray = (count, make) => Array.from({ length: count }, make);
const points = (count) => generateArray(2 * count, () => number(6, 74));
const color = (alpha = pick(1, 1, 0.8, 0.5)) => `rgba(${generateArray(3, () => randomInteger(0, 255))},${alpha})`;

// Returns a proxy that records its calls and assignments as steps.
function makeRecorder(on) {
  return new Proxy({}, {
    set: (_, set, value) => steps.push({ on, set, value }),
    get: (_, call) => call === 'toJSON' ? () => ({ ref: on }) : (...args) => {
      const as = /^create|^getImageData/.test(call) ? `o${++objectCount}` : undefined;
      steps.push({ on, call, args, as });
      return as && makeRecorder(as);
    },
  });
}

function make(kind, ...args) {
  steps.push({ new: kind, args, as: `o${++objectCount}` });
  return makeRecorder(`o${objectCount}`);
}

const ctx = makeRecorder('ctx');

// Paints and paths

function makeTestImage(width = randomInteger(16, 40), height = randomInteger(16, 40)) {
  const canvas = make('canvas', width, height);
  for (const [x, y] of [[0, 0], [width >> 1, 0], [0, height >> 1]]) {
    canvas.fillStyle = color();
    canvas.fillRect(x, y, (width + 1) >> 1, (height + 1) >> 1);
  }
  return canvas;
}

function gradient() {
  const result = pick(
    () => ctx.createLinearGradient(...points(2)),
    () => ctx.createRadialGradient(...points(1), number(0, 20), ...points(1), number(0, 60)),
    () => ctx.createConicGradient(number(-7, 7), ...points(1)))();
  for (let i = randomInteger(2, 4); i > 0; i--) result.addColorStop(pick(0, 1, number(0, 1), number(0, 1)), color(pick(1, 1, 0.5, 0)));
  return result;
}

function pattern() {
  const result = ctx.createPattern(makeTestImage(), pick('repeat', 'repeat', 'repeat-x', 'repeat-y', 'no-repeat'));
  const matrix = [number(0.8, 2), number(-0.5, 0.5), number(-0.5, 0.5), number(0.8, 2), number(0, 30), number(0, 30)];
  if (chance()) result.setTransform({ matrix });
  return result;
}

const paint = () => pick(color, color, gradient, pattern)();
const signedRect = () => [...generateArray(2, () => number(25, 55)), ...generateArray(2, () => pick(1, 1, -1) * number(12, 40))];

// Chromium deviates from the standard in the start and end points of a rectangle of negative size.
const positiveRect = () => [...generateArray(2, () => number(8, 35)), ...generateArray(2, () => number(12, 40))];

const segments = [
  (p) => p.lineTo(...points(1)),
  (p) => p.quadraticCurveTo(...points(2)),
  (p) => p.bezierCurveTo(...points(3)),
  (p) => p.arcTo(...points(2), number(0, 14)),
  (p) => p.arc(40, 40, number(8, 30), number(-8, 8), number(-8, 8), chance()),
  (p) => p.ellipse(40, 40, number(10, 34), number(10, 24), number(-4, 4), number(-8, 8), number(-8, 8), chance()),
  (p) => p.rect(...signedRect()),
  (p) => p.roundRect(...positiveRect(), generateArray(randomInteger(1, 4), () => chance() ? number(0, 25) : { point: [number(1, 25), number(1, 25)] })),
  (p) => p.closePath(),
];

function appendSegments(path) {
  if (chance(0.8)) path.moveTo(...points(1));
  for (let i = randomInteger(2, 3); i > 0; i--) pick(...segments)(path);
  return path;
}

function svg() {
  const at = (count) => points(count).join(pick(' ', ','));
  const by = (count) => generateArray(2 * count, () => number(-20, 20)).join(' ');
  const arc = () => `${number(0, 30)} ${number(5, 30)} ${randomInteger(-90, 90)} ${randomInteger(0, 1)}${pick('', ' ')}${randomInteger(0, 1)} `;
  const commands = [
    () => `L${at(2)}`, () => `l${by(1)}`, () => `H${number(6, 74)}`, () => `v${number(-20, 20)}`, () => `C${at(3)}`,
    () => `s${by(2)}`, () => `Q${at(2)}`, () => `t${by(1)}`, () => `A${arc()}${at(1)}`, () => `a${arc()}${by(1)}`,
    () => 'z', () => `m${by(2)}`];
  return make('Path2D', `M${at(1)}${generateArray(4, () => pick(...commands)()).join(pick('', ' '))}`);
}

// Either the current path, or a Path2D as the first argument.
function path() {
  if (chance(0.7)) {
    ctx.beginPath();
    appendSegments(ctx);
    return [];
  }
  const result = chance() ? svg() : appendSegments(make('Path2D'));
  if (chance(0.3)) result.addPath(appendSegments(make('Path2D')), { matrix: [0.6, 0.2, -0.2, 0.6, 20, 5] });
  return [result];
}

// State

function transform() {
  ctx.translate(40, 40);
  if (chance()) ctx.rotate(pick(number(-4, 4), number(-4, 4), randomInteger(1, 3) * Math.PI / 2));
  if (chance()) ctx.scale(pick(1, 1, -1) * number(0.7, 1.5), number(0.7, 1.5));
  if (chance(0.3)) ctx.transform(1, number(-0.4, 0.4), number(-0.4, 0.4), 1, 0, 0);
  ctx.translate(-40, -40);
}

function setLineStyle() {
  ctx.lineWidth = number(2.5, 12);
  ctx.lineCap = pick('butt', 'round', 'square');
  ctx.lineJoin = pick('miter', 'round', 'bevel');
  ctx.miterLimit = pick(10, number(1, 4));
}

function dash() {
  ctx.setLineDash([pick(0, number(3, 20), number(3, 20)), ...generateArray(randomInteger(1, 3), () => number(4, 20))]);
  ctx.lineDashOffset = pick(0, number(-50, 50));
}

function shadow() {
  ctx.shadowColor = color();
  ctx.shadowBlur = pick(0, number(0, 3), number(3, 20));
  ctx.shadowOffsetX = pick(randomInteger(-12, 12), number(-12, 12));
  ctx.shadowOffsetY = pick(randomInteger(-12, 12), number(-12, 12));
}

const adjustment = () => pick(
  `${pick('brightness', 'contrast', 'saturate')}(${number(0, 2.5)})`,
  `${pick('grayscale', 'invert', 'opacity', 'sepia')}(${randomInteger(0, 130)}%)`,
  `hue-rotate(${pick(`${randomInteger(-400, 400)}deg`, `${number(0, 1)}turn`)})`);
const blur = () => `blur(${pick(number(0, 2), number(2, 8))}px)`;
const dropShadow = () => `drop-shadow(${randomInteger(-10, 10)}px ${number(-10, 10)}px ${pick(0, number(0, 5))}px ${color()})`;
const filter = (...kinds) => () => { ctx.filter = generateArray(randomInteger(1, 3), () => pick(...kinds)()).join(' '); };
const anyFilter = filter(adjustment, blur, dropShadow);

const operators = ['source-over', 'source-in', 'source-out', 'source-atop', 'destination-over', 'destination-in',
  'destination-out', 'destination-atop', 'lighter', 'copy', 'xor'];
const blends = ['multiply', 'screen', 'overlay', 'darken', 'lighten', 'color-dodge', 'color-burn', 'hard-light',
  'soft-light', 'difference', 'exclusion', 'hue', 'saturation', 'color', 'luminosity'];
const operator = () => { ctx.globalCompositeOperation = pick(...operators); };
const blend = () => { ctx.globalCompositeOperation = pick(...blends); };
const alpha = () => { ctx.globalAlpha = number(0.3, 1); };
const clip = () => ctx.clip(...path(), pick('nonzero', 'evenodd'));

function clipToCircle() {
  ctx.beginPath();
  ctx.arc(number(30, 50), number(30, 50), number(20, 35), 0, 7);
  ctx.clip();
}

// Draws

function drawBackdrop() {
  for (const [x, y] of [[4, 4], [28, 24]]) {
    ctx.fillStyle = color();
    ctx.fillRect(x, y, 48, 48);
  }
}

function fill() {
  ctx.fillStyle = paint();
  if (chance(0.3)) ctx.fillRect(...signedRect());
  else ctx.fill(...path(), pick('nonzero', 'evenodd'));
}

function stroke() {
  setLineStyle();
  ctx.strokeStyle = paint();
  if (chance(0.15)) ctx.strokeRect(...positiveRect());
  else ctx.stroke(...path());
}

function image() {
  const source = makeTestImage(32, 32);
  ctx.imageSmoothingEnabled = chance(0.7);
  const part = [randomInteger(-6, 20), randomInteger(-6, 20), pick(1, 1, -1) * randomInteger(8, 24), randomInteger(8, 24)];
  ctx.drawImage(source, ...pick(points(1), signedRect(), [...part, ...signedRect()]));
}

function text() {
  setLineStyle();
  ctx.lineWidth = number(1.5, 3);
  ctx.font = `${pick('', 'bold ')}${randomInteger(22, 40)}px "DejaVu ${pick('Sans', 'Serif', 'Sans Mono')}"`;
  ctx.textAlign = pick('center', 'center', 'left', 'end');
  ctx.textBaseline = pick('alphabetic', 'middle', 'top', 'bottom');
  ctx.letterSpacing = pick('0px', '0px', '3px');
  ctx.fillStyle = ctx.strokeStyle = paint();
  ctx[pick('fillText', 'fillText', 'strokeText')](pick('Ag', 'Wave', 'fjord', 'é ß'), 40, 42, ...pick([], [], [50]));
}

function pixels(x, y) {
  const data = ctx.getImageData(x + randomInteger(20, 50), y + randomInteger(20, 50), pick(1, -1) * randomInteger(10, 30), pick(1, -1) * randomInteger(10, 30));
  const dirty = [randomInteger(-5, 12), randomInteger(-5, 12), randomInteger(-10, 30), randomInteger(-10, 30)];
  ctx.putImageData(data, x + randomInteger(0, 45), y + randomInteger(0, 45), ...pick([], dirty));
}

const drawSelf = (x, y) => ctx.drawImage(ctx, x, y, 60, 60, ...signedRect());
const clearRect = () => ctx.clearRect(...signedRect());
const drawShape = () => pick(fill, stroke, image)();
const maybe = (step, probability = 0.5) => (x, y) => chance(probability) && step(x, y);
const anyState = [transform, alpha, shadow, anyFilter, clipToCircle, dash, () => pick(operator, blend)()].map((step) => maybe(step, 0.35));

const kinds = {
  'adjust': [filter(adjustment), drawShape],
  'blur': [maybe(transform), filter(blur, blur, adjustment), drawShape],
  'drop-shadow': [maybe(transform), maybe(alpha), filter(dropShadow, dropShadow, adjustment), drawShape],
  'filter-shadow': [shadow, anyFilter, maybe(alpha), drawShape],
  'filter-operator': [drawBackdrop, maybe(clipToCircle), anyFilter, () => pick(operator, blend)(), drawShape],
  'shadow': [maybe(transform), maybe(alpha), maybe(clipToCircle, 0.3), shadow, drawShape],
  'shadow-operator': [drawBackdrop, maybe(clipToCircle, 0.3), shadow, () => pick(operator, operator, blend)(), drawShape],
  'operator': [drawBackdrop, maybe(clipToCircle), maybe(transform), maybe(alpha), operator, drawShape],
  'blend': [drawBackdrop, maybe(clipToCircle), maybe(alpha), blend, drawShape],
  'fill': [maybe(transform), fill],
  'stroke': [maybe(transform), stroke],
  'dash': [maybe(transform), dash, stroke],
  'late-pen': [() => ctx.beginPath(), () => appendSegments(ctx), transform, () => appendSegments(ctx), transform, setLineStyle, maybe(dash), () => ctx.stroke()],
  'clip': [maybe(transform), clip, maybe(clipToCircle), drawBackdrop, drawShape],
  'image': [maybe(transform), maybe(alpha), image, image],
  'itself': [drawBackdrop, maybe(transform), maybe(operator), maybe(shadow, 0.2), drawSelf],
  'erase': [drawBackdrop, ...anyState, clearRect],
  'pixels': [drawBackdrop, fill, ...anyState, pixels],
  'text': [maybe(transform), text],
  'text-effects': [drawBackdrop, ...anyState, text],
  'everything': [drawBackdrop, ...anyState, drawShape, drawShape],
};

function generateScript(name, kind) {
  [steps, objectCount] = [[], 0];
  for (let cell = 0; cell < COLUMNS * ROWS; cell++) {
    const [x, y] = [CELL * (cell % COLUMNS), CELL * Math.floor(cell / COLUMNS)];
    ctx.save();
    ctx.translate(x, y);
    ctx.beginPath();
    ctx.rect(0, 0, CELL, CELL);
    ctx.clip();
    for (const step of kinds[kind]) step(x, y);
    ctx.restore();
  }
  const lines = steps.map((step) => JSON.stringify(step)).join(',\n');
  return `{"name": "${name}", "width": ${CELL * COLUMNS}, "height": ${CELL * ROWS}, "steps": [\n${lines}\n]}\n`;
}

const [directory, first, count = 1] = process.argv.slice(2);
if (!first) {
  console.error('usage: node scenes.mjs DIR FIRST_SEED [COUNT]');
  process.exit(2);
}
fs.mkdirSync(directory, { recursive: true });
for (let n = Number(first); n < Number(first) + Number(count); n++) {
  for (const kind of Object.keys(kinds)) {
    const name = `${kind}-${n}`;
    seed = [...name].reduce((hash, character) => Math.imul(hash ^ character.charCodeAt(0), 16777619) >>> 0, 1);
    fs.writeFileSync(`${directory}/${name}.json`, generateScript(name, kind));
  }
}
