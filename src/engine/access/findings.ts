// The routes that break the rule which their own app keeps elsewhere.
import type { Context, Hit } from '../checks/context.ts';
import { findGrants } from './findings/grants.ts';
import { findMissingAuthentication } from './findings/missing-authentication.ts';
import { findMissingOwnerChecks } from './findings/missing-owner-check.ts';
import type { AccessMap } from './map.ts';

export const findAccessFlaws = (context: Context, map: AccessMap): Hit[] => [
  ...findMissingAuthentication(context, map),
  ...findMissingOwnerChecks(context, map),
  ...findGrants(map),
];
