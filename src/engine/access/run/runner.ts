// Runs the repo's functions in the abstract, as one persona, and remembers each run.

import type { Context } from '../../checks/context.ts';
import { limits } from '../../ir/limits.ts';
import type { Fn } from '../../resolve/entities.ts';
import type { Route } from '../../routes/route.ts';
import { runBlocks } from './blocks.ts';
import { DeclaredValues } from './declared.ts';
import { type Call, Frame, type Runner, type Shared, type Summary } from './frame.ts';
import { returning } from './outcomes.ts';
import { ABSENT, flagged, has, Is, keyOf, madeOf, type Persona, UNKNOWN, type Val } from './values.ts';

const MATTERS = Is.caller | Is.request | Is.session | Is.self;
const matters = (val: Val): boolean => has(val, MATTERS) || val.ids.length > 0 || val.part !== undefined;
const roughly = (val: Val): Val => (val.need || val.flags & Is.request ? val : { ...madeOf([val]), part: val.part });

export class PersonaRunner implements Runner {
  readonly context: Context;
  readonly shared: Shared;
  readonly persona: Persona;
  readonly declared: DeclaredValues = new DeclaredValues(this);
  route: Route | undefined;
  metadata: ReadonlyMap<string, Val> = new Map();
  readonly metadataRead = new Set<string>();
  inMiddleware = false;
  private readonly runs = new Map<Fn, Map<string, Summary>>();
  private readonly running = new Set<Fn>();
  private scopes = 0;
  /** How many calls in a row were given nothing of the request's. */
  private idle = 0;

  constructor(shared: Shared, persona: Persona) {
    this.context = shared.context;
    this.shared = shared;
    this.persona = persona;
  }

  identity(flags = 0): Val {
    if (this.persona === 'visitor') return flags ? { ...ABSENT, flags: ABSENT.flags | flags } : ABSENT;
    return { ...flagged(Is.caller | flags), truth: true };
  }

  /** Drops the runs that may come out otherwise, now that more is known of what middleware leaves. */
  forget(): void {
    for (const runs of this.runs.values()) for (const [key, { misses }] of runs) if (misses) runs.delete(key);
  }

  run(fn: Fn, call: Call): Summary {
    const runs = this.runs.get(fn) ?? new Map<string, Summary>();
    this.runs.set(fn, runs);
    // Constants would make each call of a common helper a run of its own.
    const isCrowded =
      runs.size >= limits.accessRunsPerFunction &&
      !call.isEntry &&
      !call.args.some((arg) => arg.code || has(arg, Is.request));
    const args = isCrowded ? call.args.map(roughly) : call.args;
    const { self = UNKNOWN, scope, isEntry = false } = call;
    const key = `${this.inMiddleware} ${isEntry} ${scope?.id} ${keyOf(self)}|${args.map((arg) => keyOf(arg)).join('|')}`;
    const known = runs.get(key);
    if (known) return known;

    const frame = new Frame(this, fn);
    if (this.running.has(fn)) return frame.summary(returning(madeOf(args)));
    const { budget } = this.context.resolution.program;
    const cause = budget.exhausted('access');
    if (cause) budget.cut(cause, fn);
    const idle =
      isEntry || scope || has(self, MATTERS) || self.ids.length > 0 || args.some(matters) ? 0 : this.idle + 1;
    if (cause || this.running.size >= limits.accessDepth || idle > limits.accessIdleDepth) {
      frame.isCut = cause !== undefined;
      return frame.summary(returning(madeOf([self, ...args])));
    }
    frame.args = args;
    frame.self = self;
    frame.scope = { id: ++this.scopes, owner: fn, cells: new Map(), outer: scope };
    this.running.add(fn);
    const outer = this.idle;
    this.idle = idle;
    const summary = frame.summary(runBlocks(frame, isEntry));
    this.idle = outer;
    this.running.delete(fn);
    if (!summary.usesRoute) runs.set(key, summary);
    return summary;
  }
}
