// What a test says about the value that it tests.
import { HOLE, isPattern } from '../ir/fold.ts';
import { EVERY_KIND, isSecondHand, maskOf } from '../models/kinds.ts';
import type { GuardSpec } from '../models/schema.ts';
import { ANY_KEY } from '../resolve/entities.ts';
import { path } from './domains/path.ts';
import { both, type Fact, type Facts, NO_FACTS, possible } from './facts.ts';
import type { Frame } from './frame.ts';
import { KEYS } from './locations.ts';
import { afterAbsence, afterMatch, afterNoMatch } from './patterns.ts';
import { notStarting, ON_KNOWN_HOST, starting } from './steps.ts';
import {
  beforeCheck,
  CLEARED,
  compose,
  Flag,
  hasFact,
  IS_TEXT,
  meet,
  NUMERIC,
  type Treatment,
  treatment,
  UNTREATED,
} from './treatment.ts';
import { CLEAN, constantValue, fromRefs, isFresh, type Ref, type Val } from './values.ts';

const PATH = maskOf('path_traversal');
const URL_KINDS = maskOf('ssrf', 'open_redirect');
export const CHECKED = treatment({ flags: Flag.checked });
const RULES_HELD = treatment({ flags: Flag.rulesHeld });
const BASE_NAME = treatment({ cleared: PATH });
const KNOWN_HOST = treatment({ cleared: URL_KINDS });

const checking = (found: Treatment): Treatment => compose(found, CHECKED);

/** What a check that found this in a value says of all of the value's origin. */
function onOrigin(seen: Treatment, found: Treatment): Treatment {
  const { flags } = seen;
  // A known host settles where the whole URL leads, and pieces that are not `..` that the path has none.
  if (flags & Flag.host) return found.safe & URL_KINDS ? checking(beforeCheck(seen, ON_KNOWN_HOST)) : CHECKED;
  const isOfSegments = flags & Flag.segment && !(found.safe & PATH) && hasFact(found, path, 'noInner');
  // A path that is cut into pieces and joined again is still judged as a whole by where it leads.
  const isOfFolder = hasFact(found, path, 'inside') && !(found.safe & PATH) && hasFact(seen, path, 'noInner');
  return flags & Flag.partial && !isOfSegments && !isOfFolder ? CHECKED : beforeCheck(seen, found);
}

function factsOnRef({ location, trace, treatment: seen }: Ref, found: Treatment): Fact[] {
  const whole: Fact = { location, only: undefined, treatment: onOrigin(seen, found) };
  const isImplied = !trace || compose(whole.treatment, seen) === compose(seen, found);
  return isImplied ? [whole] : [{ location, only: trace, treatment: found }, whole];
}

/** The facts that give a value, and whatever it came from, this treatment. */
export function factsOn(frame: Frame, value: Val, learnt: Treatment): Facts {
  if (learnt === UNTREATED || value.refs.length === 0) return NO_FACTS;
  const refs = value.refs.some(isFresh) ? frame.memory.deep(value) : value.refs;
  return refs.flatMap((ref) => factsOnRef(ref, learnt));
}

/** Whether a value that input is compared with is the program's own. */
function isTrusted(frame: Frame, value: Val, parametersToo: boolean): boolean {
  const origins = frame.memory.deep(value).map(({ location }) => location);
  return origins.every(({ kind, source }) =>
    source ? isSecondHand(source.kind) : kind !== 'parameter' || parametersToo,
  );
}

export interface Outcome {
  ifPassed: Facts;
  ifFailed: Facts;
  /** When it is known. */
  passed?: boolean;
}

const passing = (ifPassed: Facts): Outcome => ({ ifPassed, ifFailed: NO_FACTS });

export function equality(frame: Frame, left: Val, right: Val): Outcome {
  const learn = (value: Val, other: Val): Facts => {
    if (value.meaning?.kind === 'typeof') {
      const name = String(other.constant);
      const learnt = /^(number|boolean|bigint|integer|double)$/.test(name)
        ? NUMERIC
        : name === 'string'
          ? IS_TEXT
          : UNTREATED;
      return factsOn(frame, value.meaning.of, learnt);
    }
    const isOwn = (one: Val): boolean => isTrusted(frame, one, false);
    // A name that equals its own base name is as safe as that.
    const origins = other.constant === undefined ? frame.memory.own(other) : [];
    const isBaseName = origins.length > 0 && origins.every((ref) => ref.treatment.cleared & PATH);
    if (isBaseName && !isOwn(other)) return factsOn(frame, value, BASE_NAME);
    if (other.constant === null || !isOwn(other) || (other.constant === undefined && isOwn(value))) return NO_FACTS;
    // A parser finds no host in `///evil.example`, but a browser does.
    const isHostless = other.constant === '' && value.refs.some((ref) => ref.treatment.flags & Flag.host);
    return factsOn(frame, value, isHostless ? CHECKED : CLEARED);
  };
  return passing([...learn(left, right), ...learn(right, left)]);
}

export function membership(frame: Frame, value: Val, collection: Val): Outcome {
  const known = frame.memory.positions(collection)?.map(({ constant }) => constant);
  const isDecided = value.constant !== undefined && known?.length && !known.includes(undefined);
  // That an object has a key which was read from it says nothing of the key.
  const isOwnKey = value.refs.some(
    ({ location }) => location.key === KEYS && collection.refs.some((ref) => ref.location === location.parent),
  );
  const facts = !isOwnKey && isTrusted(frame, collection, true) ? factsOn(frame, value, CLEARED) : NO_FACTS;
  // What is on a list of texts is no empty answer.
  const isTrue = known?.length && known.every(Boolean);
  return {
    ...passing(isTrue ? both(facts, possible(value.ifTrue)) : facts),
    passed: isDecided && known.includes(value.constant) ? true : undefined,
  };
}

export function containment(frame: Frame, value: Val, { constant: part }: Val): Outcome {
  if (typeof part !== 'string') return passing(NO_FACTS);
  return {
    ifPassed: NO_FACTS,
    ifFailed: factsOn(frame, value, checking(afterAbsence(part))),
    passed: typeof value.constant === 'string' ? value.constant.includes(part) : undefined,
  };
}

const depthOf = (text: string): number => text.split(/[/\\]+/).length;

/** Text that names a folder ends in a separator, or may, as far as we know. Every absolute path starts with `/`. */
function namesFolder(start: Val, match: Match): boolean {
  const text = start.constant === null ? HOLE : (start.text ?? HOLE);
  if (text === '/' || text === '') return false;
  return match === 'steps' || (match === 'characters' && /[/\\\0]$/.test(text));
}

/** A prefix is compared step by step, or character by character; and may be known to end without a separator. */
type Match = 'steps' | 'characters' | 'unseparated';

function prefix(frame: Frame, value: Val, start: Val, match: Match): Outcome {
  if (typeof value.constant === 'string' && typeof start.constant === 'string') {
    return { ...passing(NO_FACTS), passed: value.constant.startsWith(start.constant) };
  }
  const listed = frame.memory.positions(start);
  const starts = listed?.length ? listed : [start];
  const ifFailed = starts.reduce((found, { text }) => compose(found, notStarting(text ?? '/')), CHECKED);
  if (start.text?.startsWith('..')) return { ifPassed: NO_FACTS, ifFailed: factsOn(frame, value, ifFailed) };
  const found = starts.map((one) => checking(starting(one.text ?? '', namesFolder(one, match)))).reduce(meet);
  const facts = factsOn(frame, value, found);
  // A path built below the folder may climb some way and still pass, so the input is not safe for another.
  const [folder, built] = [start.text, value.text?.split(HOLE)[0]];
  const hasRoom = folder && built?.startsWith(folder) && depthOf(built) > depthOf(`${folder}/`);
  const own = (): Facts =>
    value.refs.flatMap(({ location, trace }) => (trace ? [{ location, only: trace, treatment: found }] : []));
  return {
    ifPassed: hasRoom ? [...own(), ...factsOn(frame, value, CHECKED)] : facts,
    ifFailed: factsOn(frame, value, ifFailed),
  };
}

/** A host that ends in `.example.com` is that domain's. Without the dot, or on a whole URL, an ending proves nothing. */
function suffix(frame: Frame, value: Val, end: Val): Outcome {
  if (!/^\.(\0|[^.]+\.)/.test(end.text ?? '')) return passing(NO_FACTS);
  const hosts = value.refs.filter((ref) => ref.treatment.flags & Flag.host);
  return passing(factsOn(frame, fromRefs(hosts), KNOWN_HOST));
}

function matching(frame: Frame, value: Val, { constant }: Val, whole: boolean): Outcome {
  const regex = typeof constant === 'string' ? { pattern: constant, flags: '' } : constant;
  if (!isPattern(regex)) return { ifPassed: factsOn(frame, value, CHECKED), ifFailed: factsOn(frame, value, CHECKED) };
  return {
    ifPassed: factsOn(frame, value, checking(afterMatch(regex, whole))),
    ifFailed: factsOn(frame, value, whole ? CHECKED : checking(afterNoMatch(regex))),
  };
}

export const rulesHeld = ({ context }: Frame): Facts => [
  { location: context.roots.input, only: undefined, treatment: RULES_HELD },
];

/** What holds for every element of an input holds for the input. */
export function onWholeList(fact: Fact): Fact {
  const { key, parent } = fact.location;
  return key === ANY_KEY && parent && !fact.only ? { ...fact, location: parent } : fact;
}

export function runGuard(
  frame: Frame,
  { test, clears }: GuardSpec,
  value: Val,
  operand: Val,
  lacksSeparator: boolean,
): Outcome {
  frame.want(value);
  frame.want(operand);
  switch (test) {
    case 'equals': {
      const isDecided = typeof value.constant === 'string' && typeof operand.constant === 'string';
      // Some of these tests ignore case, so only a clear match or a clear difference decides.
      const differs = isDecided && value.text?.toLowerCase() !== operand.text?.toLowerCase();
      const passed = differs ? false : isDecided && value.constant === operand.constant ? true : undefined;
      return { ...equality(frame, value, operand), passed };
    }
    case 'member':
      return membership(frame, value, operand);
    case 'contains':
      return containment(frame, value, operand);
    case 'prefix':
      return prefix(frame, value, operand, lacksSeparator ? 'unseparated' : 'characters');
    case 'within':
      return prefix(frame, value, operand, 'steps');
    case 'suffix':
      return suffix(frame, value, operand);
    case 'every':
      return passing(possible(value.ifTrue).map(onWholeList));
    case 'truthy':
      return { ifPassed: possible(value.ifTrue), ifFailed: possible(value.ifFalse) };
    case 'rules':
      return passing(rulesHeld(frame));
    case 'valid':
      return passing(factsOn(frame, value, treatment({ cleared: clears ?? EVERY_KIND })));
    default:
      return matching(frame, value, operand, test === 'whole_regex');
  }
}

export function asCondition({ ifPassed, ifFailed, passed }: Outcome): Val {
  return passed === undefined ? { ...CLEAN, ifTrue: ifPassed, ifFalse: ifFailed } : constantValue(passed);
}

export function negation(value: Val): Val {
  if (value.constant !== undefined) return constantValue(!value.constant);
  return { ...CLEAN, ifTrue: value.ifFalse, ifFalse: value.ifTrue };
}
