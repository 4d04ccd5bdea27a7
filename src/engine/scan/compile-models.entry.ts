// Run by the build: checks the YAML under models/ and writes one JSON file for each language.
import { mkdirSync, writeFileSync } from 'node:fs';
import { packageFile } from '../../platform/package-files.ts';
import { languages } from '../languages/registry.ts';
import { readModelFolder } from './model-loader.ts';

const models = await readModelFolder(packageFile('models'));
mkdirSync(packageFile('dist/models'), { recursive: true });
for (const { name } of languages) {
  const own = models.filter(({ language }) => language.includes(name));
  writeFileSync(packageFile('dist/models', `${name}.json`), JSON.stringify(own));
}
