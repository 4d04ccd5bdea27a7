import type { Migration } from 'kysely';
import { accessEvidence } from './access-evidence.ts';
import { ai } from './ai.ts';
import { comparing } from './comparing.ts';
import { findingSearch } from './finding-search.ts';
import { findings } from './findings.ts';
import { importUndo } from './import-undo.ts';
import { imports } from './imports.ts';
import { packages } from './packages.ts';
import { pentests } from './pentests.ts';
import { projectsAndRuns } from './projects-and-runs.ts';
import { reach } from './reach.ts';
import { readFacts } from './read-facts.ts';
import { routeAccess } from './route-access.ts';
import { runPurpose } from './run-purpose.ts';
import { storedOnce } from './stored-once.ts';

/** Run in order of name, all in one transaction. A released migration never changes: add another. */
export const migrations: Record<string, Migration> = {
  '001-projects-and-runs': projectsAndRuns,
  '002-findings': findings,
  '003-pentests': pentests,
  '004-ai': ai,
  '005-route-access': routeAccess,
  '006-finding-search': findingSearch,
  '007-imports': imports,
  '008-read-facts': readFacts,
  '009-reach': reach,
  '010-packages': packages,
  '011-comparing': comparing,
  '012-stored-once': storedOnce,
  '013-import-undo': importUndo,
  '014-run-purpose': runPurpose,
  '015-access-evidence': accessEvidence,
};
