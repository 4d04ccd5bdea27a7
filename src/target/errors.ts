import type { GateName } from '../contract/pentest.ts';

/** The traffic policy refused a request, which was therefore not sent. */
export class Refusal extends Error {
  readonly gate: GateName;

  constructor(gate: GateName, reason: string) {
    super(reason);
    this.gate = gate;
  }
}

/** The target could not be tested: it is down, hangs, streams without end or refuses a login. */
export class TargetFault extends Error {}

/** The target asked us to slow down, and went on doing so. */
export class Throttled extends TargetFault {}
