// The four ways in which a role logs in. Each leaves its cookies and headers on the session, or throws a TargetFault.
import type { Login } from '../contract/profile.ts';
import { messageOf } from '../platform/errors.ts';
import { descendantsOf, elementsOf, type HtmlElement, hiddenFieldsOf, loginFormIn } from '../platform/html.ts';
import { tokenFieldIn } from '../platform/token-field.ts';
import type { Browser } from './browser.ts';
import { TargetFault } from './errors.ts';
import type { Session } from './session.ts';
import { isHtml, jsonOf, type Reply } from './transport.ts';
import type { Workspace } from './workspace.ts';

export interface LoginTools {
  baseUrl: string;
  browser: Browser;
  workspace: Workspace;
}

type LoginOf<Kind> = Extract<Login, { kind: Kind }>;

function loginFormOf(reply: Reply): HtmlElement | undefined {
  return isHtml(reply) ? loginFormIn(reply.text) : undefined;
}

async function formBody(session: Session, login: LoginOf<'request'>, baseUrl: string): Promise<string> {
  const url = new URL(login.page ?? login.path, baseUrl).href;
  const page = await session.send({ method: 'GET', url }, { purpose: 'login', follow: true });
  const form = loginFormOf(page);
  const hidden = hiddenFieldsOf(form ? descendantsOf(form) : elementsOf(page.text));
  return new URLSearchParams({ ...hidden, ...login.form }).toString();
}

function basicHeader({ username, password }: { username: string; password: string }): string {
  return `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
}

async function byRequest(session: Session, login: LoginOf<'request'>, { baseUrl }: LoginTools): Promise<void> {
  const url = new URL(login.path, baseUrl);
  const body = login.form ? await formBody(session, login, baseUrl) : JSON.stringify(login.json ?? {});
  const type = login.form ? 'application/x-www-form-urlencoded' : 'application/json';
  if (login.basic) session.keepHeader('authorization', basicHeader(login.basic));
  const reply = await session.send(
    { method: 'POST', url: url.href, headers: { 'content-type': type, origin: url.origin, referer: url.href }, body },
    { purpose: 'login', follow: true },
  );
  delete session.headers.authorization;
  session.loginReply = reply;
  const answered = reply.request.method === 'POST';
  if ((answered && reply.status >= 400) || reply.status === 401)
    throw new TargetFault(`${login.path} answered ${reply.status}.`);
  const field = login.token === 'auto' ? tokenFieldIn(jsonOf(reply)) : login.token;
  if (field) {
    const token = field
      .split('.')
      .reduce((value, key) => (value as Record<string, unknown> | null | undefined)?.[key], jsonOf(reply));
    if (typeof token !== 'string' || token === '') throw new TargetFault(`The reply has no token at "${login.token}".`);
    const header = login.token_header ?? `Authorization: ${/^\w+ \S/.test(token) ? '' : 'Bearer '}{token}`;
    const [name = '', ...value] = header.split(':');
    session.keepHeader(
      name,
      value
        .join(':')
        .trim()
        .replace('{token}', () => token),
    );
    if (login.token_cookie) session.keepCookie(`${login.token_cookie}=${token}; Path=/`, url.href);
    return;
  }
  const shownAt = new URL(reply.request.url).pathname;
  if (
    loginFormOf(reply) &&
    [login.path, login.page].some((path) => path && new URL(path, baseUrl).pathname === shownAt)
  ) {
    throw new TargetFault('The login form was shown again.');
  }
  if (session.issuedCookies.length === 0) throw new TargetFault('The reply set no cookie, and "token" names no field.');
}

async function byBrowser(session: Session, login: LoginOf<'browser'>, tools: LoginTools): Promise<void> {
  const url = new URL(login.path, tools.baseUrl).href;
  await tools.browser.withTab(session, { purpose: 'login' }, async (tab) => {
    const { page } = tab;
    try {
      await tab.open({ method: 'GET', url });
      for (const step of login.steps)
        await ('fill' in step ? page.fill(step.fill, step.value) : page.click(step.click));
      await tab.settle();
    } catch (error) {
      // Playwright's further lines quote the values that were typed.
      throw new TargetFault(`A browser step failed: ${messageOf(error).split('\n')[0]}`);
    }
    if (page.url() === url && (await page.locator('input[type=password]:visible').count()) > 0) {
      throw new TargetFault('The login form is still shown.');
    }
    for (const { name, value, path } of await page.context().cookies()) {
      if (!session.cookiesFor(url).includes(`${name}=`)) session.keepCookie(`${name}=${value}; Path=${path}`, url);
    }
    const key = JSON.stringify(login.token);
    const stored =
      login.token && (await page.evaluate(`localStorage.getItem(${key}) ?? sessionStorage.getItem(${key})`));
    const authorization = stored ? `Bearer ${String(stored).replace(/^"|"$/g, '')}` : tab.authorization;
    if (authorization) session.keepHeader('authorization', authorization);
    else if (session.cookiesFor(url) === '') throw new TargetFault('The steps left no cookie and no token.');
  });
}

function printedHeaders(output: string): [string, string][] {
  if (output.startsWith('{')) {
    try {
      return Object.entries(JSON.parse(output) as object).map(([name, value]) => [name, String(value)]);
    } catch {
      return [];
    }
  }
  if (/^(Bearer )?\S+$/.test(output)) return [['authorization', `Bearer ${output.replace('Bearer ', '')}`]];
  return [...output.matchAll(/^([\w-]+): +(.*\S)/gm)].map(([, name = '', value = '']) => [name, value]);
}

async function byCommand(session: Session, login: LoginOf<'command'>, { workspace }: LoginTools): Promise<void> {
  const headers = printedHeaders(
    (await workspace.run('The login command', login.command, { secretOutput: true })).trim(),
  );
  if (headers.length === 0) throw new TargetFault('The login command printed no token and no headers.');
  for (const [name, value] of headers) session.keepHeader(name, value);
}

export async function logIn(session: Session, login: Login, tools: LoginTools): Promise<void> {
  switch (login.kind) {
    case 'headers':
      for (const [name, value] of Object.entries(login.headers ?? {})) session.keepHeader(name, value.trim());
      if (login.basic) session.keepHeader('authorization', basicHeader(login.basic));
      return;
    case 'request':
      return byRequest(session, login, tools);
    case 'browser':
      return byBrowser(session, login, tools);
    case 'command':
      return byCommand(session, login, tools);
  }
}
