import type { Check } from '../attempts/check.ts';
import { type Delay, proveByDelay } from '../oracles/delays.ts';
import { computing, firstEffect } from '../oracles/effects.ts';
import { Injector } from '../probes/injector.ts';
import { isOpenEnded, proposeInputs } from '../requests/inputs.ts';

interface Language {
  name: string;
  files: RegExp;
  join: string;
  /** Calls into the language's library, since a bare `a*b` is what an honest calculator computes too. */
  product(a: number, b: number): string;
  pause(seconds: number): string;
}

const LANGUAGES: Language[] = [
  {
    name: 'JavaScript',
    files: /\.[cm]?[jt]sx?$/,
    join: '+',
    product: (a, b) => `Math.imul(${a},${b})`,
    pause: (seconds) => `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)),0,0,${seconds * 1000})`,
  },
  {
    name: 'Python',
    files: /\.py$/,
    join: '+',
    product: (a, b) => `str((${a}).__mul__(${b}))`,
    pause: (seconds) => `str(__import__('time').sleep(${seconds}))`,
  },
  {
    name: 'PHP',
    files: /\.php$/,
    join: '.',
    product: (a, b) => `print(array_product([${a},${b}]));`,
    pause: (seconds) => `usleep(${seconds * 1_000_000});`,
  },
  {
    name: 'a Java expression',
    files: /\.(java|kt)$/,
    join: '+',
    product: (a, b) => `T(java.lang.Math).multiplyExact(${a},${b})`,
    pause: (seconds) => `T(java.lang.Thread).sleep(${seconds * 1000})`,
  },
];

/** The code stands alone or, with a quote, ends the string in which the value stands and opens it again. */
function placed(code: string, { join }: Language, quote: string, original: string): string {
  return quote ? `${original}${quote}${join}${code.replace(/;$/, '')}${join}${quote}` : code;
}

export const codeInjection: Check = {
  id: 'code_injection',
  cap: 'code_injection',
  cwe: 94,
  title: 'Code injection',
  severity: 'Critical',
  remediation: 'Parse the value as data. Never evaluate it.',
  needs: 'exploit',
  budget: 16,
  propose: proposeInputs('code_injection', isOpenEnded),
  async prove(trial) {
    const injector = await Injector.of(trial);
    const written = LANGUAGES.filter(({ files }) => files.test(trial.endpoint.handler?.path ?? trial.endpoint.path));
    const spellings = (written.length > 0 ? written : LANGUAGES.slice(0, 2)).flatMap((language) =>
      (trial.suspected ? ['', "'", '"'] : ['']).map((quote) => ({ language, quote })),
    );
    const computed = spellings.map(({ language, quote }) =>
      computing(injector, `injected ${language.name}`, (original, a, b) =>
        placed(language.product(a, b), language, quote, original),
      ),
    );
    const pauses = spellings.map(
      ({ language, quote }): Delay => ({
        name: language.name,
        value: (original, seconds) => placed(language.pause(seconds), language, quote, original),
      }),
    );
    const outcome = (await firstEffect(computed)) ?? (await proveByDelay(injector, pauses));
    return outcome ?? injector.nothingProved('No injected code was evaluated, and none paused the app.');
  },
};
