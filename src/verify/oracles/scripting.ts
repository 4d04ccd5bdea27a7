// The oracle of cross-site scripting: the parsed page holds our handler, and Chromium then runs it.

import { randomInt } from 'node:crypto';
import { attributeOf, elementsOf, textOf } from '../../platform/html.ts';
import type { Session } from '../../target/session.ts';
import { isHtml, type Reply, type TargetRequest } from '../../target/transport.ts';
import { saveBrowserEvidence } from '../attempts/browser-evidence.ts';
import { confirmed, inconclusive, NOT_REPEATED, type Outcome } from '../attempts/check.ts';
import type { Trial } from '../attempts/trial.ts';
import { wordsIn } from './likeness.ts';

/** Text that makes a page log `marker`, and does nothing else. */
export interface Script {
  /** It adds an element or attribute, which parsing shows. One that ends a string in a script needs a browser. */
  parseable: boolean;
  spell(marker: number): string;
}

const logs = (marker: number): string => `console.log(${marker})`;
const image = (marker: number): string => `<img src=data:, onerror=${logs(marker)}>`;

/** The first opens with a tag by which servers sniff HTML, and has no slash, which a path could not carry. */
export const MARKUP: Script = { parseable: true, spell: (marker) => `<p>${image(marker)}` };
export const SCRIPTS: Script[] = [
  MARKUP,
  { parseable: true, spell: (marker) => `'"--></title></textarea></script>${image(marker)}` },
  {
    parseable: true,
    spell: (marker) => `a' autofocus onfocus=${logs(marker)} b='" autofocus onfocus=${logs(marker)} c="`,
  },
  { parseable: false, spell: (marker) => `a'-${logs(marker)}-'a"-${logs(marker)}-"` },
];

const linkTo = (marker: number): string => `javascript:${logs(marker)}`;
const LINK: Script = { parseable: true, spell: linkTo };
/** For a filter that knows the commonest tags. */
const RARER_TAG: Script = { parseable: true, spell: (marker) => `'"><sVg oNload=${logs(marker)}>` };

/** The spellings that are worth their requests, by where a page shows the marker. */
export function scriptsFor(reply: Reply, marker: string, { suspected }: Trial): Script[] {
  const isLink = new RegExp(`href=["']?[^"'?#/]{0,80}${marker}`).test(reply.text);
  return [...SCRIPTS, ...(isLink ? [LINK] : []), ...(suspected ? [RARER_TAG] : [])];
}

/** The page holds all the words of the text, however it escapes them. A filter drops some, and may miss others. */
export function showsWhole({ text }: Reply, script: Script, marker: number): boolean {
  const [, ...words] = wordsIn(script.spell(marker));
  return text.includes(String(marker)) && wordsIn(text).join(' ').includes(words.join(' '));
}

export const FILTERED = 'The page shows the value with parts taken out, and such a filter may miss another spelling.';

export function newScriptMarker(): number {
  return randomInt(100_000_000, 999_999_999);
}

/** Whether the reply, parsed as a browser would, holds the script where it could run. */
export function holdsScript(reply: Reply, script: Script, marker: number): boolean {
  if (!isHtml(reply) || /^attachment/i.test(reply.headers['content-disposition'] ?? '') || reply.headers.location)
    return false;
  if (!reply.text.includes(String(marker))) return false;
  const elements = elementsOf(reply.text);
  if (script === LINK)
    return elements.some((each) => each.tagName === 'a' && attributeOf(each, 'href') === linkTo(marker));
  if (script.parseable) {
    return elements.some(({ attrs }) =>
      attrs.some(({ name, value }) => name.startsWith('on') && value === logs(marker)),
    );
  }
  const unescaped = new RegExp(`a['"]-console\\.log\\(${marker}\\)`);
  return elements.some((element) => element.tagName === 'script' && unescaped.test(textOf(element)));
}

export interface Visit {
  marker: number;
  purpose: 'probe' | 'control';
  route: string;
  /** The visit leaves its evidence. */
  keep: boolean;
  /** The whole text of an element to click, if the page does not show the marker at once. */
  click?: string;
}

export interface Sight {
  /** The marker was logged. */
  ran: boolean;
  /** The marker stands in the page as text. */
  shown: boolean;
  hindrances: string[];
}

export async function visitInBrowser(
  trial: Trial,
  session: Session,
  request: TargetRequest,
  { marker, purpose, route, keep, click }: Visit,
): Promise<Sight> {
  trial.usedBrowser = true;
  return trial.target.browser.withTab(session, { purpose, route, candidateId: trial.candidateId }, async (tab) => {
    const keeping = keep && trial.world.artifactsFolder !== undefined;
    if (keeping) await tab.page.context().tracing.start({ snapshots: true });
    const reply = await tab.open(request);
    if (reply) trial.cite({ purpose, role: session.name, reply, focus: String(marker) });
    const link = tab.page.locator(`a[href="${linkTo(marker)}"]`).first();
    if ((await link.count()) > 0) await link.dispatchEvent('click').then(() => tab.settle());
    const look = async (): Promise<Sight> => ({
      hindrances: [...tab.hindrances],
      shown: (await tab.page.getByText(String(marker)).count()) > 0,
      ran: tab.timeline.some(({ kind, detail }) => kind === 'console' && detail === String(marker)),
    });
    const first = await look();
    const clicked = click !== undefined && !first.ran && !first.shown && (await tab.clickText(click));
    const seen = clicked ? await look() : first;
    if (keeping) await saveBrowserEvidence(trial, tab, request, marker, clicked ? click : undefined);
    return seen;
  });
}

export interface Delivery {
  session: Session;
  route: string;
  /** Hands the text to the app, and gives the request whose reply should show it. */
  deliver(text: string, purpose: 'probe' | 'control'): Promise<TargetRequest>;
}

/** Control and repeat, for a script that the parsed page was seen to hold. */
export async function confirmScript(
  trial: Trial,
  script: Script,
  { session, route, deliver }: Delivery,
): Promise<Outcome> {
  const inBrowser = await trial.target.browser.available();
  if (!inBrowser && !script.parseable)
    return inconclusive('The value reaches a script unescaped, and proving that it runs needs Chromium.');
  const shows = async (purpose: 'probe' | 'control'): Promise<boolean> => {
    const marker = newScriptMarker();
    const request = await deliver(purpose === 'probe' ? script.spell(marker) : `a${marker}`, purpose);
    if (inBrowser)
      return (await visitInBrowser(trial, session, request, { marker, purpose, route, keep: purpose === 'probe' })).ran;
    return holdsScript(await trial.send(session, purpose, request, { route, focus: String(marker) }), script, marker);
  };
  if (await shows('control')) return inconclusive('The control request showed the effect too.');
  if (await shows('probe')) {
    return confirmed(
      inBrowser
        ? 'The page held the injected script, and a repeat with a fresh marker ran in Chromium. A plain value ran nothing.'
        : 'The parsed page held the injected element, twice with fresh markers, and not for a plain value. Chromium was not available to run it.',
    );
  }
  return inBrowser
    ? inconclusive(
        'The page holds the injected text, but Chromium did not run it. A content security policy may stop it.',
      )
    : NOT_REPEATED;
}
