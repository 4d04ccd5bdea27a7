// A file's path. It stays in its folder if its sender can neither choose where it starts nor climb out with `..`.
//
// Invariants: a path is safe with all of `anchored`, `noLeading`, `noInner` and `inside`. Normalising removes every
// inner `..` from the text, and `inside` then remembers whether one of them led out. Only a test of the whole folder
// gives that back.
//
// Example: `join('/srv', x)` is anchored and, once normalised, shows no `..`. Refusing `..` there proves nothing, as
// `inside` still needs that x had none. `startsWith('/srv/')` gives it; `startsWith('/srv')` lets `/srv-old` through.
import { all, Domain, type Rules, undone, where } from './domain.ts';

const FACTS = [
  // It does not start from the root, or starts with the program's folder; taking its first characters keeps it so.
  'anchored',
  'ownStart',
  // No `..` stands at its start; after a name.
  'noLeading',
  'noInner',
  // Normalising has not taken it out of its folder; and would not. Input has both, as it is in no folder yet.
  'inside',
  'staysInside',
  // It holds no dot or no separator, so no `..` can form in it.
  'plain',
] as const;
type Fact = (typeof FACTS)[number] | 'checkedDecoded';

const NO_PARENT = ['noLeading', 'noInner'] as const;
const WITHOUT_PARENT = all<Fact>([...NO_PARENT, 'staysInside']);
const NEW_START: Rules<Fact> = { anchored: ['ownStart'] };

export const path = new Domain<Fact>({
  facts: [...FACTS, 'checkedDecoded'],
  harmless: FACTS,
  isSafe: (has) => has('anchored') && has('noLeading') && has('noInner') && has('inside'),
  isBlind: (found, needs) => needs('inside', 'noInner') && !found('inside'),

  limited: ({ lacks }) => (lacks('/') ? all(FACTS) : lacks('.') ? { ...WITHOUT_PARENT, plain: true } : {}),
  without: (text) => (text === '..' ? WITHOUT_PARENT : {}),
  starting: (_, isFolder) => (isFolder ? all(['anchored', 'ownStart', 'noLeading', 'inside']) : {}),
  notStarting: (text) => where({ noLeading: /^\.\.[/\\\0]?$/.test(text), anchored: text === '/' }),
  placed({ before, mayRestart }) {
    if (before === '') return {};
    return {
      ...where({ anchored: !mayRestart, ownStart: !mayRestart }),
      noLeading: true,
      noInner: NO_PARENT,
      staysInside: NO_PARENT,
    };
  },
  decoded: { ...undone([...NO_PARENT, 'plain']), ...NEW_START },
  trimmed: NEW_START,
  cut: NEW_START,
  // Taking the character out of `.|.` leaves `..`.
  squeezed: { ...NEW_START, noInner: ['noInner', 'plain'] },
  tagged: {
    relative: { anchored: true },
    normalised: { noInner: true, noLeading: NO_PARENT, inside: ['inside', 'staysInside'] },
    // The root has no parent, so normalising a path that starts there leaves no `..`.
    from_root: { ...WITHOUT_PARENT, inside: true, anchored: false, ownStart: false },
    // The way there from a folder starts with `..` unless the path lay inside.
    from_folder: {
      ...all(['anchored', 'noInner', 'inside', 'staysInside']),
      noLeading: ['anchored', 'inside', ...NO_PARENT],
    },
  },
});

/** The facts of input, which no folder has been put before. */
export const AS_SENT = all<Fact>(['inside', 'staysInside']);
