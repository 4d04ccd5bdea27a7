// Real Chromium on the web UI. Anything that the console calls an error, and any request that leaves the daemon, is kept.

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type axe from 'axe-core';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterEachFile } from './after-file.ts';
import { findProgram } from './programs.ts';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

let browser: Promise<Browser> | undefined;
afterEachFile(async () => {
  await (await browser)?.close();
  browser = undefined;
});

export async function openTab(daemonUrl: string, options: BrowserContextOptions = {}) {
  browser ??= chromium.launch({ executablePath: findProgram('chromium'), env: { PATH: process.env.PATH ?? '' } });
  const context = await (await browser).newContext({
    baseURL: daemonUrl,
    viewport: { width: 1366, height: 800 },
    ...options,
  });
  context.setDefaultTimeout(90_000);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => {
    faults.push(`A script opened a dialog: ${dialog.message()}`);
    void dialog.dismiss();
  });
  page.on(
    'request',
    (request) => new URL(request.url()).origin !== daemonUrl && faults.push(`It asked for ${request.url()}`),
  );
  return { page, faults };
}

export async function signIn(page: Page, token: string, path = '/') {
  await page.goto(path);
  await page.getByLabel('API token').fill(token);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByRole('navigation', { name: 'Sections' }).waitFor();
}

export async function loaded(page: Page) {
  await page.locator('h1, .empty').first().waitFor();
  await page.locator('[aria-busy=true]').first().waitFor({ state: 'detached' });
}

/** What axe rates serious or critical, and whether the page is wider than its window. */
export async function flawsOf(page: Page): Promise<string[]> {
  await loaded(page);
  if (await page.evaluate(() => !('axe' in window))) await page.evaluate(AXE);
  return page.evaluate(async () => {
    // Preloading would fetch the style sheet again, and passes are slow to describe.
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({
      preload: false,
      resultTypes: ['violations'],
    });
    const flaws = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes }) => `${location.pathname} ${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`);
    const { scrollWidth, clientWidth } = document.documentElement;
    return scrollWidth > clientWidth ? [...flaws, `${location.pathname} scrolls sideways`] : flaws;
  });
}

/** A signed-in tab on `path`, with short ways to act as a user and to check the page. */
export async function visit(daemon: { url: string; token: string }, path: string) {
  const { page, faults } = await openTab(daemon.url);
  await page.addInitScript((token) => localStorage.setItem('assayer.token', token), daemon.token);
  await page.goto(path);
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  return {
    ...{ page, button },
    click: (name: string) => button(name).click(),
    follow: (name: string) => page.getByRole('main').getByRole('link', { name, exact: true }).first().click(),
    see: (text: string | RegExp) => page.getByText(text).filter({ visible: true }).first().waitFor(),
    /** Closes the tab, and gives axe's serious findings and the console's errors. */
    async leave() {
      const flaws = await flawsOf(page);
      await page.context().close();
      return [...flaws, ...faults];
    },
  };
}
