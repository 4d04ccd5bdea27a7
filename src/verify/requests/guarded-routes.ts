import { type Endpoint, isHearsay } from '../../contract/surface.ts';
import { identityRoutes, isPlainRead } from './routes.ts';

const MAX_GUARDED_TRIES = 5;

/** Routes that probably need a login, the likeliest first. */
export function likelyGuarded(all: Endpoint[]): Endpoint[] {
  // One whose handler may write could not be used in safe mode.
  const risk = ({ writes, onlyReads }: Endpoint): number => Number(writes) + Number(!onlyReads);
  const endpoints = all.toSorted((a, b) => risk(a) - risk(b));
  const declared = endpoints.filter(
    (each) => isPlainRead(each) && (each.secured || each.traits.includes('checks_login')),
  );
  const identities = identityRoutes(endpoints).filter(({ writes }) => !writes);
  const likeliest = identities.filter((each) => !isHearsay(each)).slice(0, 2);
  return [...new Set([...likeliest, ...declared, ...identities])].slice(0, MAX_GUARDED_TRIES);
}
