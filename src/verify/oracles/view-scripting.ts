// Cross-site scripting in a view of a single-page app, where only a browser can tell what the page shows.
import type { Endpoint, Input, View } from '../../contract/surface.ts';
import type { Session } from '../../target/session.ts';
import { confirmed, inconclusive, NOT_REPEATED, type Outcome, refuted } from '../attempts/check.ts';
import type { Trial } from '../attempts/trial.ts';
import type { Injector } from '../probes/injector.ts';
import { plainName } from '../requests/json.ts';
import { SEARCH_NAME } from '../requests/lists.ts';
import { type Assignment, buildRequest, textOfValue, withValues } from '../requests/request.ts';
import { isLogin, nounsOf, ordinaryRole, pathInputs } from '../requests/routes.ts';
import { MARKUP, newScriptMarker, type Sight, visitInBrowser } from './scripting.ts';

const HEADING_NAME = /^(name|title|subject|label)$/;

/** Hands the text to the app, and says how the view must be opened to show it. */
type Place = (text: string, purpose: 'probe' | 'control') => Promise<{ values: Assignment[]; click?: string }>;

/** The control goes first: a view that does not show a plain value, as behind a guard, can neither prove nor refute. */
export async function proveInView(trial: Trial, session: Session, view: Endpoint, place: Place): Promise<Outcome> {
  if (!(await trial.target.browser.available()))
    return inconclusive('Only a browser can run the page, and Chromium is not available.');
  const ids = pathInputs(view).map((input): Assignment => [input, 1]);
  const visit = async (purpose: 'probe' | 'control'): Promise<Sight> => {
    const marker = newScriptMarker();
    const { values, click } = await place(purpose === 'probe' ? MARKUP.spell(marker) : `a${marker}`, purpose);
    const request = buildRequest(view, withValues(ids, ...values));
    // In a fragment, not every router reads a plus as a space.
    const url = request.url.replaceAll('+', '%20');
    const options = { marker, purpose, route: view.path, keep: purpose === 'probe', click };
    return visitInBrowser(trial, session, { ...request, url }, options);
  };
  const control = await visit('control');
  if (control.ran) return inconclusive('The control request showed the effect too.');
  if (!control.shown) {
    return inconclusive(
      `${view.path} did not show a plain value. It may not be served, or want a login in the browser's own storage. ${control.hindrances.join(' ')}`.trim(),
    );
  }
  const probe = await visit('probe');
  if (!probe.ran) {
    const hindrance = probe.hindrances.find((each) => !control.hindrances.includes(each));
    return hindrance
      ? inconclusive(hindrance)
      : refuted(`${view.path} shows the value, and did not run it as a script.`);
  }
  if (!(await visit('probe')).ran) return NOT_REPEATED;
  return confirmed(
    `${view.path} wrote the value as markup, and the marker script ran in Chromium, twice with fresh markers. A plain value ran nothing.`,
  );
}

/** The trial's endpoint is a view, and its input a part of that view's address. */
export function proveFromAddress(trial: Trial): Promise<Outcome> {
  const { target, endpoint, input } = trial;
  const role = ordinaryRole(target.profile);
  const session = role ? target.session(role) : target.visitor();
  return proveInView(trial, session, endpoint, async (text) => ({ values: [[input, text]] }));
}

/** The first view that writes a field of this name as markup, and speaks of what the writer creates. */
export function viewShowing(views: View[] | undefined, writer: Endpoint, input: Input): View | undefined {
  const noun = nounsOf(writer.path).at(-1);
  if (writer.method !== 'POST' || isLogin(writer) || pathInputs(writer).length > 0) return undefined;
  return views?.find(
    ({ markupFields, words }) =>
      markupFields.includes(input.name) && words.some((word) => noun !== undefined && nounsOf(word)[0] === noun),
  );
}

/** A list may be long and show only headings, so the new record is searched for by its own, and then opened. */
export function proveFromStore({ trial, baseline }: Injector, view: View): Promise<Outcome> {
  const session = baseline.session();
  const search = view.inputs.find(({ name, location }) => location === 'query' && SEARCH_NAME.test(plainName(name)));
  return proveInView(trial, session, view, async (text, purpose) => {
    const values = withValues(baseline.values(), [trial.input, text]);
    await trial.call(baseline.session(), purpose, baseline.endpoint, values);
    const heading = values.find(([{ name }]) => name !== trial.input.name && HEADING_NAME.test(plainName(name)));
    const click = heading && textOfValue(heading[1]);
    return { values: search && click ? [[search, click]] : [], click };
  });
}
