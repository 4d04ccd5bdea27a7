import type { Span } from '../ir/file.ts';
import type { SourceSpec } from '../models/schema.ts';
import type { Fn } from '../resolve/entities.ts';
import type { Frame } from './frame.ts';
import { SENT, SENT_IN_PATH } from './steps.ts';
import { compose, STRUCTURE, type Treatment, treatment } from './treatment.ts';
import { treat, type Val, valueAt } from './values.ts';

export interface SourceUse {
  spec: SourceSpec;
  /** Reads with the same spec and `which` give the same input. */
  which: string;
  /** The parameter's name, or the any-key. */
  name: string | undefined;
  fn: Fn;
  span: Span;
}

const treatments = new WeakMap<SourceSpec, Treatment>();

function treatmentOfSource(spec: SourceSpec): Treatment {
  let known = treatments.get(spec);
  if (!known) {
    const stated = treatment({ cleared: spec.clears, encoded: spec.text ? STRUCTURE : 0 });
    known = compose(spec.in === 'path' ? SENT_IN_PATH : SENT, stated);
    treatments.set(spec, known);
  }
  return known;
}

/** Input is read through memory, so that what earlier code checked or replaced is seen. */
export function readSource(frame: Frame, { spec, which, name, fn, span }: SourceUse): Val {
  const { roots } = frame.context;
  const whole = frame.memory.load(valueAt(roots.input), roots.source(spec, which).key);
  const value = name === undefined ? whole : frame.memory.load(whole, name);
  return treat(value, treatmentOfSource(spec), { kind: 'source', fn, span, name: '' });
}
