// The treatment that each step gives text. Every domain is asked what the step means to it, once.
import { flowKindNames, flowKinds, maskOf } from '../models/kinds.ts';
import type { Tag } from '../models/schema.ts';
import type { Alphabet, Placement, Rules, Steps, Transfer } from './domains/domain.ts';
import { domains } from './domains/index.ts';
import { AS_SENT, path } from './domains/path.ts';
import { Flag, STRUCTURE, type Treatment, treatment } from './treatment.ts';

type Step = (steps: Steps<string>, mask: number) => Rules<string> | undefined;

const transfersOf = (step: Step): Transfer[] =>
  domains.map(({ domain, mask }) => domain.transfer(step(domain.spec, mask) ?? {}));

const after = (step: Step): Treatment => treatment({ texts: transfersOf(step) });

/** Far more than a large repo has, so it only bounds the memory of a process that scans many. */
const REMEMBERED = 20_000;

/** Keeps what `make` gives for each key. */
export function remembering<Made>(): (key: string, make: () => Made) => Made {
  const known = new Map<string, Made>();
  return (key, make) => {
    let made = known.get(key);
    if (made === undefined) {
      if (known.size >= REMEMBERED) known.clear();
      made = make();
      known.set(key, made);
    }
    return made;
  };
}

const remembered = remembering<Treatment>();

export const FOLLOWED = after(({ followed }) => followed);
export const TRIMMED = after(({ trimmed }) => trimmed);
export const CUT = after(({ cut }) => cut);
export const SQUEEZED = after(({ squeezed }) => squeezed);
export const ON_KNOWN_HOST = after(({ onKnownHost }) => onKnownHost);
export const SENT = after((steps) => (steps === path.spec ? AS_SENT : undefined));
/** A route's own parameter starts after a slash, so as a file's path it is taken to be relative. */
export const SENT_IN_PATH = after((steps) => (steps === path.spec ? { ...AS_SENT, anchored: true } : undefined));

export const tagged = (tag: Tag): Treatment => after((steps) => steps.tagged?.[tag]);
export const without = (text: string): Treatment =>
  remembered(`without ${text}`, () => after((steps) => steps.without?.(text)));
export const starting = (text: string, isFolder: boolean): Treatment =>
  remembered(`starting ${isFolder} ${text}`, () => after((steps) => steps.starting?.(text, isFolder)));
export const notStarting = (text: string): Treatment =>
  remembered(`notStarting ${text}`, () => after((steps) => steps.notStarting?.(text)));
export const escaped = (characters: string, by: 'backslash' | 'doubling' | 'requoting'): Treatment =>
  after((steps) => steps.escaped?.(characters, by));

export function placed(placement: Placement): Treatment {
  const { before, own, mayRestart } = placement;
  return remembered(`placed ${mayRestart} ${before.length} ${before}${own ?? '\0'}`, () =>
    treatment({ encoded: STRUCTURE, flags: Flag.derived, texts: transfersOf((steps) => steps.placed?.(placement)) }),
  );
}

const [SQL, XSS, CODE] = [maskOf('sql_injection'), maskOf('xss'), maskOf('code_injection')];
const QUOTED = maskOf('sql_injection', 'command_injection', 'code_injection', 'xpath_injection');

/** A decoder that can bring `<` back can bring quotes back too, and one that drops SQL's backslashes drops code's. */
export function decoding(kinds: number, flags = 0): Treatment {
  const decoded = kinds | (kinds & XSS ? QUOTED : 0) | (kinds & SQL ? CODE : 0);
  return treatment({
    decoded,
    flags,
    texts: transfersOf((steps, mask) => (decoded & mask ? steps.decoded : undefined)),
  });
}

export function alphabetOf(has: (character: string) => boolean, hasWords = has(' ')): Alphabet {
  return { lacks: (characters) => ![...characters].some(has), hasWords };
}

/** Some characters are escaped. That counts in the domains alone: what else it rules out, a model says. */
export const lacking = (characters: string): Treatment =>
  after((steps) => steps.limited?.(alphabetOf((character) => !characters.includes(character))));

/** The text has only this alphabet. Without the characters that start an escape, decoding it changes nothing. */
export function limitedTo(alphabet: Alphabet): Treatment {
  const texts = transfersOf((steps) => steps.limited?.(alphabet));
  const byNeeds = flowKindNames.filter((kind) => {
    const { text } = flowKinds[kind];
    return typeof text !== 'string' && text.needs.some(alphabet.lacks);
  });
  const kinds = domains.reduce(
    (found, { domain, mask }, at) => (domain.harmless.holds & ~(texts[at] as Transfer).holds ? found : found | mask),
    maskOf(...byNeeds),
  );
  return treatment(alphabet.lacks('%&\\') ? { ruledOut: kinds, texts } : { encoded: kinds, texts });
}
