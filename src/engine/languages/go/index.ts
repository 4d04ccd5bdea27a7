import type { Language } from '../language.ts';
import { linkGo } from './linker.ts';
import { GO_RESPELLINGS } from './respellings.ts';
import { lowerSourceFile } from './source-file.ts';

export const go: Language = {
  name: 'go',
  grammars: { '.go': 'tree-sitter-go.wasm' },
  manifests: /(^|\/)go\.mod$/,
  traits: {
    tests: { files: /_test\.go$|(^|\/)testdata\//, tools: /^testing$/ },
    typesAreChecked: true,
    callConstructs: false,
    overloading: false,
    structuralInterfaces: true,
    emptyIsFalse: false,
    integerDivision: true,
  },
  rereadings: () => [{ respellings: GO_RESPELLINGS }],
  lower: lowerSourceFile,
  link: linkGo,
};
