// The files that a browser attempt leaves. The browser was shown no secret, and text is redacted again on the way out.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../../platform/errors.ts';
import type { Tab } from '../../target/tab.ts';
import type { TargetRequest } from '../../target/transport.ts';
import type { Trial } from './trial.ts';

const REPLAY_SCRIPT = `// Opens the request in replay.json and exits 0 if the page logs its marker. It needs playwright-core.
// Set CHROMIUM to the browser's path, and COOKIE or AUTHORIZATION if the page needs a login.
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';

const { request, marker, click } = JSON.parse(readFileSync(new URL('replay.json', import.meta.url), 'utf8'));
const { CHROMIUM, COOKIE, AUTHORIZATION } = process.env;
const login = { ...(COOKIE && { cookie: COOKIE }), ...(AUTHORIZATION && { authorization: AUTHORIZATION }) };
const browser = await chromium.launch({ executablePath: CHROMIUM });
const page = await browser.newPage();
let first = { method: request.method, postData: request.body, headers: request.headers };
await page.route(/./, async (route) => {
  if (new URL(route.request().url()).origin !== new URL(request.url).origin) return route.abort();
  const options = { ...first, headers: { ...first?.headers, ...login }, maxRedirects: 0 };
  first = undefined;
  await route.fulfill({ response: await route.fetch(options) });
});
const logged = page.waitForEvent('console', (message) => message.text() === marker).then(() => 0, () => 1);
await page.goto(request.url);
if (click) await page.getByText(click, { exact: true }).last().dispatchEvent('click');
process.exitCode = await logged;
await browser.close();
`;

export async function saveBrowserEvidence(
  trial: Trial,
  tab: Tab,
  request: TargetRequest,
  marker: number,
  click?: string,
): Promise<void> {
  const folder = join(trial.world.artifactsFolder ?? '', trial.attemptId);
  const { secrets } = trial.target;
  const { page, timeline } = tab;
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const kept = (name: string): void => {
    if (!trial.artifactPaths.includes(join(folder, name))) trial.artifactPaths.push(join(folder, name));
  };
  const write = async (name: string, content: string | Buffer): Promise<void> => {
    await writeFile(join(folder, name), content, { mode: 0o600 });
    kept(name);
  };
  const { 'content-type': type } = request.headers ?? {};
  const replay = {
    request: {
      method: request.method,
      url: secrets.redact(request.url),
      headers: type ? { 'content-type': type } : {},
      body: request.body && secrets.redact(Buffer.from(request.body).toString()),
    },
    marker: String(marker),
    click,
  };
  await write('replay.json', `${JSON.stringify(replay, null, 2)}\n`);
  await write('replay.mjs', REPLAY_SCRIPT);
  await write('screenshot.png', await page.screenshot());
  await write('dom.html', secrets.redact(await page.content()));
  const logged = timeline.filter(({ kind }) => kind === 'console' || kind === 'error');
  await write('console.log', logged.map(({ kind, detail }) => `${kind}: ${detail}\n`).join(''));
  await write('timeline.json', `${JSON.stringify(timeline, null, 2)}\n`);
  try {
    await page.context().tracing.stop({ path: join(folder, 'trace.zip') });
    kept('trace.zip');
  } catch (error) {
    await write('trace-unavailable.txt', `Trace capture was unavailable: ${messageOf(error).split('\n')[0]}\n`);
  }
}
