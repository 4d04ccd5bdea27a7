// A small Express app, scanned for real and then served in this process for a pentest.
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { scanTree } from '../../src/engine/scan/scan.ts';
import { makeFolder } from './folders.ts';
import { type LiveOptions, pentest } from './live.ts';

const required = createRequire(import.meta.url);

/** `app.js` is wrapped in the lines that make `app`. What it passes to `note` comes back as `noted`. */
export async function pentestApp(code: string, options: Omit<LiveOptions, 'url'> = {}, files = {}) {
  const source = `const express = require('express');
const app = express();
app.use(express.urlencoded({ extended: false }), express.json());
${code}`;
  const root = makeFolder({ 'app.js': source, ...files });
  const result = await scanTree({ root, repo: 'app' });
  const noted: string[] = [];
  const load = (name: string) => required(name.startsWith('.') ? join(root, name) : name);
  const app = new Function('require', 'note', `${source}\nreturn app;`)(load, (text: string) => noted.push(text));
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  try {
    const url = `http://127.0.0.1:${server.address().port}`;
    const run = await pentest({ ...options, url, root, result, profile: { read_only: [], ...options.profile } });
    return { ...run, noted };
  } finally {
    server.close().closeAllConnections();
  }
}
