import { statements } from './statements.ts';

export const reach = statements('alter table pentests add column reach_json text');
