import { statements } from './statements.ts';

export const accessEvidence = statements('alter table route_coverage add column access_evidence text');
