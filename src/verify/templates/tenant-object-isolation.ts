import { isDeepStrictEqual } from 'node:util';
import type { Role } from '../../contract/profile.ts';
import type { Endpoint, Input } from '../../contract/surface.ts';
import { fitsTemplate } from '../../platform/route-names.ts';
import { isSuccess, jsonOf, type Reply, type TargetRequest } from '../../target/transport.ts';
import { inconclusive, type Template } from '../attempts/check.ts';
import { isDenied } from '../attempts/health.ts';
import type { Trial } from '../attempts/trial.ts';
import { privateFieldsOf, proveExposure } from '../oracles/access.ts';
import { tokenOf } from '../probes/credentials.ts';
import { newMarker } from '../probes/marker.ts';
import { attributedObject, namesAsOwner, suggestedValuesOf } from '../requests/attributed-object.ts';
import { bind, lacksStrangers } from '../requests/binding.ts';
import { ID_FIELD, plainName, recordsOf, scalarsOf } from '../requests/json.ts';
import { listsFor, valuesIn } from '../requests/lists.ts';
import { buildRequest } from '../requests/request.ts';
import { isForAdmins, isRead, pathInputs, strangerTo } from '../requests/routes.ts';

function keyOf(endpoint: Endpoint): Input | undefined {
  const inPath = pathInputs(endpoint);
  return inPath.length === 1
    ? inPath[0]
    : inPath.length === 0
      ? endpoint.inputs.find(({ name }) => /^id$|_id$|Id$/.test(name))
      : undefined;
}

function declaredObject(trial: Trial, role: Role): { request: TargetRequest; marker: string } | undefined {
  const { origin, path } = trial.endpoint;
  const [owned] = role.owns
    .map(({ url, marker }) => ({ url: new URL(url, trial.target.profile.target_base_url), marker }))
    .filter(({ url }) => url.origin === origin && fitsTemplate(path, url.pathname));
  return owned && { request: { method: 'GET', url: owned.url.href }, marker: owned.marker };
}

/** An object that is the owner's alone: only their list shows it, or a shared list names them and hides its private fields. */
async function listedObject(
  trial: Trial,
  key: Input,
  owner: Role,
  stranger: Role,
): Promise<{ request: TargetRequest } | undefined> {
  const { target, endpoint } = trial;
  const session = target.session(owner);
  const requestFor = (id: string | number): TargetRequest => buildRequest(endpoint, [[key, id]]);
  for (const list of listsFor(trial.endpoints, endpoint, key).slice(0, 2)) {
    const mine = await trial.read(session, list);
    const theirs = await trial.read(target.session(stranger), list);
    if (!isSuccess(mine)) continue;
    const shared = valuesIn(jsonOf(theirs), endpoint, key);
    const [own] = valuesIn(jsonOf(mine), endpoint, key).filter((id) => !shared.includes(id));
    if (own !== undefined) {
      // A list that is shuffled or paged differs between any two readers.
      const again = await trial.call(session, 'control', list);
      return String(valuesIn(jsonOf(again), endpoint, key)) === String(valuesIn(jsonOf(mine), endpoint, key))
        ? { request: requestFor(own) }
        : undefined;
    }
    const record = recordsOf(jsonOf(mine)).find((each) => namesAsOwner(each, session));
    const [id] = valuesIn(record, endpoint, key);
    if (id === undefined) continue;
    const request = requestFor(id);
    const detail = await trial.send(session, 'baseline', request, { route: endpoint.path });
    const hidden = privateFieldsOf(detail).some(
      (name) => scalarsOf(record, new RegExp(`^${plainName(name)}$`)).length === 0,
    );
    if (hidden && isDenied(await trial.send(target.visitor(), 'control', request, { route: endpoint.path })))
      return { request };
  }
  return undefined;
}

/** Whether a list that the stranger may read holds every field of the object already. */
async function isOnShow(trial: Trial, key: Input, stranger: Role, detail: Reply): Promise<boolean> {
  const [own] = recordsOf(jsonOf(detail)).filter((record) =>
    Object.keys(record).some((name) => ID_FIELD.test(plainName(name))),
  );
  for (const list of listsFor(trial.endpoints, trial.endpoint, key).slice(0, 2)) {
    const listed = recordsOf(jsonOf(await trial.read(trial.target.session(stranger), list)));
    if (listed.some((record) => isDeepStrictEqual(record, own))) return true;
  }
  return false;
}

/** An object that the owner's login reply points to, that names the owner's id, and that no list or visitor is shown. */
async function personalObject(
  trial: Trial,
  key: Input,
  owner: Role,
  stranger: Role,
): Promise<{ request: TargetRequest } | undefined> {
  const { target, endpoint } = trial;
  const session = target.session(owner);
  const login = session.loginReply && jsonOf(session.loginReply);
  const [userId] = scalarsOf([tokenOf(session, endpoint.origin)?.claims, login], /^(id|sub|userid)$/);
  for (const id of userId === undefined ? [] : [...new Set(scalarsOf(login, /.id$/))].slice(0, 2)) {
    const request = buildRequest(endpoint, [[key, id]]);
    const detail = await trial.send(session, 'baseline', request, { route: endpoint.path });
    if (!isSuccess(detail) || String(scalarsOf(jsonOf(detail), /^(user|owner)id$/)[0]) !== String(userId)) continue;
    if (await isOnShow(trial, key, stranger, detail)) continue;
    if (isDenied(await trial.send(target.visitor(), 'control', request, { route: endpoint.path }))) return { request };
  }
  return undefined;
}

export const tenantObjectIsolation: Template = {
  id: 'tenant_object_isolation',
  cap: 'broken_object_authorization',
  cwe: 639,
  title: "One user can read another's object",
  severity: 'High',
  remediation: 'Look the object up among those of the current user or tenant, not by its id alone.',
  budget: 30,
  template: {
    version: '1',
    category: 'authorization',
    required_roles: ['owner', 'other_tenant'],
    seed_data_description:
      'An object of one role: under `owns` in the profile, shown by a list route, or named by the login reply.',
    supported_route_patterns: ['GET /*/:id', 'GET /*/:id/*', 'GET /*?id='],
    oracle_description:
      'The owner gets the private content, the other role gets it too, and a missing id shows none of it.',
  },
  propose: ({ endpoints, profile }) =>
    bind(
      endpoints.filter((each) => isRead(each) && !isForAdmins(each) && keyOf(each)),
      { wanted: 'reads one object by its id', obstacle: lacksStrangers(profile) },
    ),
  async prove(trial) {
    const { target, endpoint } = trial;
    const ownKey = keyOf(endpoint);
    const key = ownKey ?? trial.hypothesis.input;
    for (const owner of target.profile.roles.filter(({ admin }) => !admin).slice(0, 3)) {
      const stranger = strangerTo(target.profile, owner);
      const object =
        key &&
        stranger &&
        (key.suggested !== undefined || !ownKey
          ? await attributedObject(trial, key, owner)
          : (declaredObject(trial, owner) ??
            (await listedObject(trial, key, owner, stranger)) ??
            (await personalObject(trial, key, owner, stranger))));
      if (!object) continue;
      const missing = (): TargetRequest =>
        buildRequest(
          endpoint,
          suggestedValuesOf(endpoint, [
            key,
            /\d$/.test(object.request.url) ? Number.parseInt(newMarker().slice(2, 9), 16) + 1e9 : newMarker(),
          ]),
        );
      const exposure = {
        ...object,
        owner: target.session(owner),
        intruder: target.session(stranger),
        route: endpoint.path,
        missing,
      };
      return proveExposure(trial, exposure, "the owner's object");
    }
    return inconclusive(
      'No object was found that belongs to one role alone. If there is one, name it under "owns" in the profile.',
    );
  },
};
