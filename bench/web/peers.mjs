// The scene of examples/bunnymark.cpp on the peers. Each uses its fastest data layout.

const [width, height] = [1280, 720];

/** @param {string} color @returns {HTMLCanvasElement} */
function paintBunny(color) {
  const picture = Object.assign(document.createElement('canvas'), {width: 26, height: 37});
  const context = Object.assign(picture.getContext('2d'), {fillStyle: color});
  context.ellipse(13, 19, 12, 18, 0, 0, 7);
  context.fill();
  return picture;
}

/** @param {function(): {x: number, y: number}} make @param {function(Object[]): void} draw @param {number} count */
function animateBunnies(count, make, draw) {
  const randomBetween = (low, high) => low + Math.random() * (high - low);
  const bunnies = Array.from({length: count}, () => Object.assign(make(), {x: randomBetween(0, width - 26), y: randomBetween(0, height / 2)}));
  const speedX = Float32Array.from(bunnies, () => randomBetween(-300, 300));
  const speedY = Float32Array.from(bunnies, () => randomBetween(-200, 200));
  requestAnimationFrame(function frame() {
    for (let i = 0; i < count; ++i) {
      const bunny = bunnies[i];
      if (bunny.x < 0 || bunny.x > width - 26) speedX[i] = Math.abs(speedX[i]) * -Math.sign(bunny.x);
      speedY[i] = bunny.y > height - 37 ? -Math.abs(speedY[i]) : speedY[i] + 15;
      bunny.x += speedX[i] / 60;
      bunny.y += speedY[i] / 60;
    }
    draw(bunnies);
    requestAnimationFrame(frame);
  });
}

/** @param {number} count @param {boolean} asParticles */
async function runPixi(count, asParticles) {
  const PIXI = await import('./pixi.mjs');
  PIXI.Ticker.system.autoStart = false;
  const renderer = await PIXI.autoDetectRenderer({width, height, preference: 'webgl', background: '#2d6a4f'});
  PIXI.Ticker.system.stop();
  document.body.append(renderer.canvas);
  const texture = PIXI.Texture.from(paintBunny('white'));
  const container = asParticles ? new PIXI.ParticleContainer({texture}) : new PIXI.Container();
  const stage = new PIXI.Container({children: [container, new PIXI.Text({text: `${count} bunnies`, x: 26, y: 20})]});
  const make = () => {
    const options = {texture, tint: Math.random() * 0xffffff | 0x808080};
    return asParticles ? container.addParticle(new PIXI.Particle(options)) : container.addChild(new PIXI.Sprite(options));
  };
  animateBunnies(count, make, () => renderer.render(stage));
}

export const pixiParticles = (count) => runPixi(count, true);
export const pixiSprites = (count) => runPixi(count, false);

/** The 2D canvas cannot tint, so all bunnies have one color. @param {number} count */
export async function canvas(count) {
  const target = document.body.appendChild(Object.assign(document.createElement('canvas'), {width, height}));
  const context = target.getContext('2d', {alpha: false});
  const picture = await createImageBitmap(paintBunny('pink'));
  animateBunnies(count, () => ({x: 0.5, y: 0.5}), (bunnies) => {
    context.fillStyle = '#2d6a4f';
    context.fillRect(0, 0, width, height);
    for (const {x, y} of bunnies) context.drawImage(picture, x, y);
    context.fillText(`${count} bunnies`, 26, 41);
  });
}
