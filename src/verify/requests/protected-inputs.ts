// The inputs whose change could lock a role out, or hand it rights.
import type { Endpoint, Input } from '../../contract/surface.ts';
import { isReadMethod, namesPassword, PASSWORD_NAME } from '../../platform/route-names.ts';
import { plainName } from './json.ts';
import { isAboutAccount, isLogin, isRegistration, named } from './routes.ts';

export const PASSWORD = PASSWORD_NAME;
export const EMAIL = /e?mail(address)?$/;
export const USERNAME = /^(user|username|login|handle|nickname)$/;
export const PRIVILEGE = /^(is)?(admin|staff|superuser)$|^roles?$/;
/** Also within a longer word, such as `useredit`. */
const ACCOUNT_WORD = /user|account|profile|member|customer|credential|preferences/;

export function isPassword({ name, format }: Input): boolean {
  return format === 'password' || namesPassword(name);
}

function namesAccount({ name }: Input): boolean {
  const field = plainName(name.replace(/\[(\w+)\]/g, '.$1'));
  return EMAIL.test(field) || USERNAME.test(field);
}

export function isProtected(endpoint: Endpoint, input: Input): boolean {
  const isGet = isReadMethod(endpoint.method);
  if (input.location === 'path' || isLogin(endpoint) || (isGet && endpoint.onlyReads && !endpoint.writes)) return false;
  if (PRIVILEGE.test(plainName(input.name))) return !isGet && !input.required;
  if (isRegistration(endpoint)) return false;
  if (isPassword(input)) return true;
  const editsAccount = (!isGet || endpoint.writes) && (isAboutAccount(endpoint) || named(endpoint, ACCOUNT_WORD));
  return namesAccount(input) && (editsAccount || endpoint.inputs.some(isPassword));
}

/** The caller's own user name, which may be probed on an account that the run registers. */
export function isOwnUsername(endpoint: Endpoint, input: Input): boolean {
  const addressed = endpoint.inputs.some(
    ({ location, name }) => location === 'path' || /^(user)?id$/.test(plainName(name)),
  );
  return isProtected(endpoint, input) && USERNAME.test(plainName(input.name)) && !addressed;
}
