import type { TextName } from '../../models/kinds/kind.ts';
import { flowKindNames, flowKinds, maskOf } from '../../models/kinds.ts';
import { code } from './code.ts';
import type { Domain } from './domain.ts';
import { html } from './html.ts';
import { path } from './path.ts';
import { shell } from './shell.ts';
import { sql } from './sql.ts';
import { redirect, request } from './url.ts';
import { xpath } from './xpath.ts';

const byName = { sql, shell, code, xpath, html, path, redirect, request } satisfies Record<TextName, unknown>;

/** The domain of each kind of flaw that names one, with that kind's mask. */
export const domains = flowKindNames.flatMap((kind) => {
  const { text } = flowKinds[kind];
  return typeof text === 'string' ? [{ domain: byName[text] as unknown as Domain, mask: maskOf(kind) }] : [];
});
