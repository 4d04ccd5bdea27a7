import { PeopleIcon, PlusIcon } from '@primer/octicons-react';
import { type ReactNode, useRef, useState } from 'react';
import { Button, CheckField, SelectField } from '../../components/forms.tsx';
import { Card } from '../../components/page.tsx';
import { Empty } from '../../components/states.tsx';
import { type Fields, fieldsOf, listOf, parseSteps, stepsText, textOf, withField } from './profile-draft.ts';
import { Pairs, ParsedField, type Part, Text } from './profile-fields.tsx';

const WAYS = {
  json: 'Post JSON',
  form: 'Post a form',
  headers: 'Send fixed headers',
  browser: 'Steps in a browser',
  command: 'Run a command',
};
type Way = keyof typeof WAYS;

const SECRET_HINT = 'One name=value a line. Give a secret as env:NAME, a variable of the daemon.';

function wayOf(login: Fields): Way {
  if (login.kind === 'headers' || login.kind === 'browser' || login.kind === 'command') return login.kind;
  return login.form === undefined ? 'json' : 'form';
}

/** Between JSON and a form, what was typed carries over. */
function loginFor(way: Way, login: Fields): Fields {
  if (way !== 'json' && way !== 'form') return { kind: way };
  const { json, form, ...rest } = login.kind === 'request' ? login : ({} as Fields);
  return { ...rest, kind: 'request', [way]: json ?? form ?? {} };
}

function BasicFields({ login }: { login: Part }): ReactNode {
  return (
    <Pairs
      of={login}
      name="basic"
      label="HTTP Basic credentials"
      placeholder={'username=alice\npassword=env:ALICE_PW'}
      hint={SECRET_HINT}
    />
  );
}

function LoginFields({ login, way }: { login: Part; way: Way }): ReactNode {
  if (way === 'headers' && login.fields.basic) return <BasicFields login={login} />;
  if (way === 'headers')
    return (
      <Pairs of={login} name="headers" label="Headers" placeholder="Authorization=env:ADMIN_AUTH" hint={SECRET_HINT} />
    );
  if (way === 'command')
    return (
      <Text of={login} name="command" label="Command" required hint="It prints a bearer token, or header lines." />
    );
  const inBrowser = way === 'browser';
  return (
    <>
      <div className="columns">
        <Text of={login} name="path" label="Login path" placeholder="/login" required />
        <Text
          of={login}
          name="token"
          label={inBrowser ? 'Storage key of the token (optional)' : 'Token in the reply (optional)'}
          placeholder="Cookies are kept anyway"
        />
      </div>
      {inBrowser ? (
        <ParsedField
          label="Steps"
          rows={3}
          placeholder={'fill #user => alice\nfill #password => env:ALICE_PW\nclick button'}
          initial={stepsText(login.fields.steps)}
          accept={(text) => login.onChange({ ...login.fields, steps: parseSteps(text) })}
        />
      ) : login.fields.basic ? (
        <BasicFields login={login} />
      ) : (
        <Pairs
          of={login}
          name={way}
          label="Login fields"
          placeholder={'username=alice\npassword=env:ALICE_PW'}
          hint={SECRET_HINT}
        />
      )}
    </>
  );
}

function RoleFields({ role, onRemove }: { role: Part; onRemove(): void }): ReactNode {
  const login: Part = {
    fields: fieldsOf(role.fields.login),
    onChange: (fields) => role.onChange({ ...role.fields, login: fields }),
  };
  const way = wayOf(login.fields);
  // What was typed for each other way is there again on coming back to it.
  const earlier = useRef(new Map<Way, Fields>()).current;
  const changeWay = (next: Way): void => {
    const isRequest = (each: Way): boolean => each === 'json' || each === 'form';
    earlier.set(isRequest(way) ? 'json' : way, login.fields);
    const before = earlier.get(isRequest(next) ? 'json' : next);
    login.onChange(before && !isRequest(next) ? before : loginFor(next, before ?? {}));
  };
  const flag = (name: string) => ({
    value: role.fields[name] === true,
    onChange: (on: boolean) => role.onChange(withField(role.fields, name, on)),
  });
  return (
    <fieldset className="stack" aria-label={`Role ${textOf(role.fields.name)}`}>
      <div className="columns">
        <Text of={role} name="name" label="Role name" code={false} required />
        <Text of={role} name="tenant" label="Tenant (optional)" code={false} />
        <SelectField label="How it logs in" options={WAYS} value={way} onChange={changeWay} />
      </div>
      <LoginFields key={way} login={login} way={way} />
      <div className="row spread">
        <CheckField label="Administrator" {...flag('admin')} />
        <CheckField label="Its email and password may be changed" {...flag('disposable')} />
        <Button look="small" onClick={onRemove}>
          Remove the role
        </Button>
      </div>
    </fieldset>
  );
}

export function RolesEditor({ profile }: { profile: Part }): ReactNode {
  const roles = listOf(profile.fields.roles).map(fieldsOf);
  const setRoles = (next: Fields[]): void => profile.onChange(withField(profile.fields, 'roles', next));
  // Fields keep their typed text by position, so after a removal they start afresh.
  const [removals, setRemovals] = useState(0);
  const remove = (index: number): void => {
    setRoles(roles.toSpliced(index, 1));
    setRemovals(removals + 1);
  };
  return (
    <Card
      title="Roles"
      flush
      actions={
        <Button look="small" icon={PlusIcon} onClick={() => setRoles([...roles, { login: loginFor('json', {}) }])}>
          Add a role
        </Button>
      }
    >
      {roles.length === 0 ? (
        <Empty icon={PeopleIcon} title="No roles">
          Only what needs no login is tested. Two users of different tenants and an administrator let access control be
          tested too.
        </Empty>
      ) : (
        <ul className="lines" key={removals}>
          {roles.map((fields, index) => (
            <li key={index}>
              <RoleFields
                role={{ fields, onChange: (next) => setRoles(roles.with(index, next)) }}
                onRemove={() => remove(index)}
              />
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
