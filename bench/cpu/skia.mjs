// Draws the frames that skia.cpp wrote. The binding records draw calls and replays them when a pixel is read. Only the
// replay is timed, so JavaScript, recording and text shaping are excluded from Skia's time.
import { readFileSync, writeFileSync } from "node:fs";
import { createCanvas, GlobalFonts, ImageData, loadImage } from "@napi-rs/canvas";

process.chdir(process.argv[2]);
const readBytes = (name) => new Uint8ClampedArray(readFileSync(name));
const { kind, state, size, width, height, zoom, angle, ...scene } = JSON.parse(readFileSync("scene.json"));

const images = [];
for (let i = 0; i < scene.images; i++) {
  const bytes = readBytes(`${i}.image`);
  const data = new ImageData(bytes, scene.imageWidth, bytes.length / 4 / scene.imageWidth);
  const sheet = createCanvas(data.width, data.height);
  sheet.getContext("2d").putImageData(data, 0, 0);
  images.push(await loadImage(sheet.toBuffer("image/png")));
}
GlobalFonts.registerFromPath("font.ttf", "Bench");
const c = createCanvas(width, height).getContext("2d");
const pattern = c.createPattern(images[0], "repeat");

const toCssColor = ([r, g, b, a = 255]) => `rgba(${r},${g},${b},${a / 255})`;

function buildPath(p) {
  c.beginPath();
  c.moveTo(p[0], p[1]);
  for (let i = 2; i < p.length; i += 6) c.bezierCurveTo(...p.subarray(i, i + 6));
  c.closePath();
}

// setState and drawItem are indexed by the State and Kind enums of scene.hpp.
const setState = [
  () => {},
  () => (c.globalAlpha = 0.5),
  () => (c.globalCompositeOperation = "lighter"),
  () => (c.globalCompositeOperation = "multiply"),
  () => {
    c.beginPath();
    c.arc(width / 2, height / 2, width / 3, 0, 2 * Math.PI);
    c.clip();
  },
  () => Object.assign(c, { shadowColor: "black", shadowBlur: 8, shadowOffsetX: 4, shadowOffsetY: 4 }),
  () => (c.filter = "blur(4px)"),
][state];

const drawSprite = ({ image, x, y }) => c.drawImage(image, x, y);
const drawDisc = ({ x, y, color }) => {
  c.fillStyle = toCssColor(color);
  c.beginPath();
  c.arc(x, y, size / 2, 0, 2 * Math.PI);
  c.fill();
};
const drawItem = [
  drawSprite,
  ({ image, x, y, a, b }) => {
    c.setTransform(b * Math.cos(a), b * Math.sin(a), -b * Math.sin(a), b * Math.cos(a), x, y);
    c.drawImage(image, -size / 2, -size / 2);
  },
  drawSprite,
  ({ image, x, y, a, b }) => c.drawImage(image, a, b, size, size, x, y, size, size),
  drawDisc,
  drawDisc,
  ({ x, y, a, b, color }) => {
    c.fillStyle = toCssColor(color);
    c.fillRect(x, y, a, b);
  },
  ({ color, curve }) => {
    c.fillStyle = toCssColor(color);
    buildPath(curve);
    c.fill();
  },
  ({ color, curve }) => {
    Object.assign(c, { strokeStyle: toCssColor(color), lineWidth: 3, lineJoin: "round" });
    buildPath(curve);
    c.stroke();
  },
  ({ x, y, a, b, color }) => {
    c.strokeStyle = toCssColor(color);
    c.beginPath();
    c.moveTo(x, y);
    c.lineTo(a, b);
    c.stroke();
  },
  ({ x, y, color: [r, g, b] }) => {
    const gradient = c.createLinearGradient(x, y, x + size, y + size);
    [[r, g, b], [g, b, r], [b, r, g]].forEach((stop, i) => gradient.addColorStop(i / 2, toCssColor(stop)));
    c.fillStyle = gradient;
    c.beginPath();
    c.roundRect(x, y, size, size, 16);
    c.fill();
  },
  ({ x, y }) => {
    c.fillStyle = pattern;
    c.fillRect(x, y, size, size);
  },
  ({ x, y, color, line }) => {
    c.fillStyle = toCssColor(color);
    c.fillText(line, x, y);
  },
][kind];

// Draws `frame`, and returns the wall time and CPU time of the replay, in milliseconds.
function draw(frame) {
  const elapsed = [0, 0];
  const flushTimed = () => {
    const [cpuStart, start] = [process.cpuUsage(), performance.now()];
    c.getImageData(0, 0, 1, 1);
    elapsed[0] += performance.now() - start;
    const { user, system } = process.cpuUsage(cpuStart);
    elapsed[1] += (user + system) / 1000;
  };
  const { buffer } = readBytes(`${frame}.items`);
  const [floats, words] = [new Float32Array(buffer), new Uint32Array(buffer)];
  const curves = new Float32Array(readBytes(`${frame}.curves`).buffer);
  const lines = readFileSync(`${frame}.lines`, "utf8").split("\n");
  c.fillStyle = toCssColor([24, 28, 40]);
  c.fillRect(0, 0, width, height);
  c.save();
  setState();
  c.scale(zoom, zoom);
  c.rotate(angle);
  c.font = `${size}px Bench`;
  for (let i = 0; i < floats.length / 6; i++) {
    const [x, y, a, b] = floats.subarray(6 * i, 6 * i + 4);
    const color = new Uint8Array(buffer, 24 * i + 16, 4);
    drawItem({ x, y, a, b, color, image: images[words[6 * i + 5]], curve: curves.subarray(38 * i, 38 * i + 38), line: lines[i] });
    if (i % 4000 === 3999) flushTimed(); // Otherwise the binding flushes a large recording itself, untimed.
  }
  c.restore();
  flushTimed();
  return elapsed;
}

draw(0);
writeFileSync("picture", c.getImageData(0, 0, width, height).data);
const times = [];
let cpu = 0;
for (const end = performance.now() + 1000 * scene.seconds; times.length < 2 || performance.now() < end; ) {
  const [wall, busy] = draw((times.length + 1) % scene.frames);
  times.push(wall);
  cpu += busy;
}
writeFileSync("timing", `${Math.min(...times)} ${cpu / times.length}`);
