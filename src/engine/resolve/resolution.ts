import type { Conditions } from './conditions.ts';
import type { Constants } from './constants.ts';
import type { Hierarchy } from './hierarchy.ts';
import type { Members } from './members.ts';
import type { Places } from './places.ts';
import type { Program } from './program.ts';

/** What the later stages may ask of value resolution. */
export interface Resolution {
  program: Program;
  hierarchy: Hierarchy;
  members: Members;
  places: Places;
  constants: Constants;
  conditions: Conditions;
}
