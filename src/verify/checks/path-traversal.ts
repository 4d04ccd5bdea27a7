import { extname } from 'node:path';
import type { WitnessFile } from '../../contract/surface.ts';
import { type Check, inconclusive } from '../attempts/check.ts';
import { isOutOfReach, isWithinReach } from '../oracles/callbacks.ts';
import { type Experiment, firstEffect } from '../oracles/effects.ts';
import { plantCanary } from '../probes/canary.ts';
import { Injector } from '../probes/injector.ts';
import { isOpenEnded, proposeInputs } from '../requests/inputs.ts';
import { plainName } from '../requests/json.ts';
import { changesState } from '../requests/routes.ts';

const FILE_WORD = /file|path|doc|download|attachment|template|image|asset|folder/;
const DEPTHS = [1, 2, 3, 4];
const TO_THE_ROOT = 12;

/** Safe wherever the path ends up, even in a write. It needs a target that shares our file system. */
function canaryFile(injector: Injector, spell: (path: string) => string): Experiment {
  const extension = /^\.\w{1,5}$/.exec(extname(injector.original))?.[0];
  return {
    proof:
      "The app opened a throwaway file that was planted outside its folders: the reply held the file's marker, or the file was overwritten.",
    async run(purpose) {
      const { path, marker, wasOverwritten } = await plantCanary(injector.trial, extension);
      const name = purpose === 'probe' ? spell(path) : `canary${extension ?? ''}`;
      const reply = await injector.send(purpose, () => name, { focus: marker });
      return reply.text.includes(marker) || wasOverwritten();
    },
  };
}

function repoFile(injector: Injector, { name, line }: WitnessFile, depth: number): Experiment {
  return {
    proof: `The reply held the content of the repo's ${name}, which lies outside the served folder.`,
    async run(purpose) {
      // The control shows that the name alone is not served.
      const path = purpose === 'probe' ? `${'../'.repeat(depth)}${name}` : name;
      const reply = await injector.send(purpose, () => path, { focus: line });
      return reply.text.includes(line) && !injector.baseline.reply.text.includes(line);
    },
  };
}

export const pathTraversal: Check = {
  id: 'path_traversal',
  cap: 'path_traversal',
  cwe: 22,
  title: 'Path traversal',
  severity: 'High',
  remediation: 'Resolve the path, and refuse it unless it lies inside the served folder.',
  budget: 20,
  propose: proposeInputs('path_traversal', isOpenEnded),
  async prove(trial) {
    const injector = await Injector.of(trial);
    const { endpoint, input, world } = trial;
    const likely = trial.suspected || FILE_WORD.test(plainName(input.name)) || /\.\w{2,4}$/.test(injector.original);
    const spellings = [
      (path: string) => '../'.repeat(TO_THE_ROOT) + path.slice(1),
      ...(likely ? [(path: string) => path, (path: string) => '....//'.repeat(TO_THE_ROOT) + path.slice(1)] : []),
    ];
    // A route that may write is never given the name of a real file.
    const witness = changesState(endpoint) || !likely ? undefined : world.surface.witnessFiles[0];
    const outcome = await firstEffect([
      ...(isOutOfReach(trial) ? [] : spellings.map((spell) => canaryFile(injector, spell))),
      ...(witness ? DEPTHS.map((depth) => repoFile(injector, witness, depth)) : []),
    ]);
    if (outcome) return outcome;
    if (isOutOfReach(trial) && !witness)
      return inconclusive('The target does not share our files, and no repo file was safe to ask for.');
    if (likely && !witness && !isWithinReach(trial) && !world.reproving)
      return injector.nothingVisible('The planted file was not opened, but an app in a container would not see it.');
    return injector.nothingProved('No file outside the served folder was opened.');
  },
};
