// A static host that sends no special header, and a Chromium to visit it.
import {readFile} from 'node:fs/promises';
import {createServer} from 'node:http';
import {join, normalize} from 'node:path';
import puppeteer from 'puppeteer-core';

/** `extra` maps a path to its content, or to null to hide it. */
export async function serve(root, extra = new Map()) {
  const server = createServer(async (request, response) => {
    const path = normalize(decodeURIComponent(request.url.replace(/\?.*/, '')));
    const content = extra.has(path) ? extra.get(path) : await readFile(join(root, path)).catch(() => null);
    const type = /\.m?js$/.test(path) ? 'text/javascript' : path.endsWith('.html') ? 'text/html' : 'application/octet-stream';
    response.writeHead(content === null ? 404 : 200, {'content-type': type}).end(content);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {server: server.unref(), origin: `http://127.0.0.1:${server.address().port}`};
}

export function launch(more = []) {
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', ...more];
  if (process.getuid?.() === 0) args.push('--no-sandbox');  // Chromium has no sandbox for root.
  return puppeteer.launch({executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium', args});
}
