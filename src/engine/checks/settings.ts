// Variables, fields and config keys that a model's `settings` describe.

import type { Library } from '../models/library.ts';
import type { Model, SettingSpec } from '../models/schema.ts';
import { modelPattern } from '../resolve/conditions.ts';
import { isNamed, textOf } from '../resolve/constants.ts';
import { type Binding, bindingsOf } from './bindings.ts';
import type { Context, Hit } from './context.ts';
import { isOptIn } from './opt-in.ts';
import { asModelled, DEVELOPMENT_FILE, low, OPT_IN, type Rating } from './verdict.ts';
import { isForDevelopment } from './words.ts';

type Setting = SettingSpec & { model: Model };

const ONE_CHOICE = low('heuristic', 'The unsafe value is only one of those that it may have.');

const appliesTo = (path: string, { files }: Setting): boolean => !files || modelPattern(files).test(path);
const isUnsafe = (value: string, { matches }: Setting): boolean => !matches || modelPattern(matches).test(value);

function hitOf({ check, model }: Setting, name: string, doubt: Rating | undefined): Omit<Hit, 'path' | 'span' | 'fn'> {
  return {
    kind: check.kind,
    api: name,
    message: `\`${name}\` ${check.says}.`,
    severity: check.severity,
    ...(doubt ?? asModelled(check)),
    remediation: model.advice[check.kind],
  };
}

export function* settingsInCode(context: Context): Generator<[Binding, Setting]> {
  for (const fn of context.functions) {
    const { settings } = fn.language.library;
    for (const binding of bindingsOf(fn, (name) => settings.has(name))) {
      for (const setting of settings.get(binding.name) ?? [])
        if (appliesTo(fn.file.path, setting)) yield [binding, setting];
    }
  }
}

export function checkSettings(context: Context, found: [Binding, Setting][]): Hit[] {
  const { constants, places } = context.resolution;
  return found.flatMap(([{ fn, at, span, name, value }, setting]) => {
    const elements = places.elements(value);
    const spell = (node: number): string[] =>
      constants.of(node).map((known) => (isNamed(known) ? known.named : textOf(known)));
    const values = elements.length > 0 ? elements.flatMap(spell) : spell(value);
    if (setting.check.kind === 'hardcoded_secret' || !values.some((one) => isUnsafe(one, setting))) return [];
    const isOneChoice = elements.length === 0 && !values.every((one) => isUnsafe(one, setting));
    const doubt = isOneChoice ? ONE_CHOICE : isOptIn(context, { fn, value: at }) ? OPT_IN : undefined;
    return [{ ...hitOf(setting, name, doubt), path: fn.file.path, span, fn }];
  });
}

/** Spring reads `a.b-c`, `a.bC` and `A_B_C` as one key. */
const relaxed = (key: string): string => key.toLowerCase().replace(/[^a-z\d]/g, '');

export function checkConfigSettings({ configs }: Context, libraries: Library[]): Hit[] {
  const byKey = new Map(
    libraries.flatMap(({ settings }) => [...settings].map(([name, all]) => [relaxed(name), all] as const)),
  );
  const settings = [...byKey.values()].flat().filter(({ files }) => files);
  const described = configs.filter(({ path }) => settings.some((setting) => appliesTo(path, setting)));
  return described.flatMap(({ path, entries }) =>
    entries().flatMap(({ key, value, span }) =>
      (byKey.get(relaxed(key)) ?? [])
        .filter((setting) => setting.files && appliesTo(path, setting) && isUnsafe(value, setting))
        .filter(({ check }) => check.kind !== 'hardcoded_secret')
        .map((setting) => ({
          ...hitOf(setting, key, isForDevelopment(path) ? DEVELOPMENT_FILE : undefined),
          path,
          span,
          fn: undefined,
        })),
    ),
  );
}
