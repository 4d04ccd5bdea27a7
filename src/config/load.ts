import { codeOf, messageOf } from '../platform/errors.ts';
import { readText } from '../platform/text.ts';
import { ConfigError, checkSettings, parseToml } from '../platform/toml-settings.ts';
import { Config } from './schema.ts';

/** The file's settings as written, without defaults; null when there is no file. */
export async function readConfigFile(path: string): Promise<Record<string, unknown> | null> {
  const text = await readText(path).catch((error: unknown) => {
    if (codeOf(error) === 'ENOENT') return null;
    throw new ConfigError(`${path}: ${messageOf(error)}`);
  });
  return text === null ? null : parseToml(text, path);
}

/** Checks settings and fills in the defaults. `path` is for messages. */
export function validateConfig(settings: unknown, path: string): Config {
  return checkSettings(Config, settings, path);
}

/** The defaults when there is no file. */
export async function loadConfig(path: string): Promise<Config> {
  return validateConfig((await readConfigFile(path)) ?? {}, path);
}
