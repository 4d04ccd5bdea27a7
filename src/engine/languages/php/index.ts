import type { Language } from '../language.ts';
import { installedPackages } from './composer.ts';
import { ROUTES_FILE } from './manifests.ts';
import { PHP_RESPELLINGS } from './respellings.ts';
import { lowerScript } from './script.ts';

const GRAMMAR = 'tree-sitter-php.wasm';

export const php: Language = {
  name: 'php',
  grammars: { '.php': GRAMMAR, '.phtml': GRAMMAR, '.inc': GRAMMAR },
  manifests: ROUTES_FILE,
  traits: {
    tests: { tools: /(^|\\)(PHPUnit|Codeception|Behat|PhpSpec)[\\_]|TestCase$|(^|\\)(it|test|describe)$/ },
    typesAreChecked: false,
    scalarsAreChecked: true,
    callConstructs: false,
    overloading: false,
    structuralInterfaces: false,
    emptyIsFalse: true,
    integerDivision: false,
    listsHaveKeys: true,
    missingMethod: '__call',
    restartsPerRequest: true,
    textMethod: '__toString',
  },
  installs: { manifest: 'composer.json', folders: installedPackages },
  rereadings: () => [{ respellings: PHP_RESPELLINGS }],
  lower: lowerScript,
  link: async (context) => (await import('./linker.ts')).linkPhp(context),
};
