import type { Check } from '../attempts/check.ts';
import { computing, type Expression, firstEffect } from '../oracles/effects.ts';
import { Injector } from '../probes/injector.ts';
import { isOpenEnded, proposeInputs } from '../requests/inputs.ts';

interface Language {
  name: string;
  files: RegExp;
  join: string;
  /** Calls into the language's library, since a bare `a*b` is what an honest calculator computes too. */
  product(a: number, b: number): string;
}

const LANGUAGES: Language[] = [
  { name: 'JavaScript', files: /\.[cm]?[jt]sx?$/, join: '+', product: (a, b) => `Math.imul(${a},${b})` },
  { name: 'Python', files: /\.py$/, join: '+', product: (a, b) => `str((${a}).__mul__(${b}))` },
  { name: 'PHP', files: /\.php$/, join: '.', product: (a, b) => `print(array_product([${a},${b}]));` },
  {
    name: 'a Java expression',
    files: /\.(java|kt)$/,
    join: '+',
    product: (a, b) => `T(java.lang.Math).multiplyExact(${a},${b})`,
  },
];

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
    const experiments = (written.length > 0 ? written : LANGUAGES.slice(0, 2)).flatMap(({ name, join, product }) => {
      const inString =
        (quote: string): Expression =>
        (original, a, b) =>
          `${original}${quote}${join}${product(a, b).replace(/;$/, '')}${join}${quote}`;
      const expressions: Expression[] = [
        (_, a, b) => product(a, b),
        ...(trial.suspected ? ["'", '"'].map(inString) : []),
      ];
      return expressions.map((expression) => computing(injector, `injected ${name}`, expression));
    });
    const outcome = await firstEffect(experiments);
    if (outcome) return outcome;
    return trial.suspected && (await injector.isBlind())
      ? injector.nothingVisible('The value has no visible effect, so code that runs unseen is not ruled out.')
      : injector.nothingSeen('No injected code was evaluated.');
  },
};
