import { REDACTED, redact } from '../platform/redact.ts';
import { envNameOf } from '../platform/secret-ref.ts';

/** Masking anything shorter would garble ordinary text. Such values are still masked by their field's name. */
const MIN_SECRET_LENGTH = 4;
const SECRET_WORD = 'pass(?:word|wd|phrase)?|pwd|secret|token|api[_-]?key|private[_-]?key|credential|otp';
const SECRET_NAME = new RegExp(`${SECRET_WORD}|^pin$|^pw$`, 'i');
const JSON_FIELD = new RegExp(
  `("[\\w.-]{0,40}(?:${SECRET_WORD})[\\w.-]{0,40}"\\s*:\\s*")(?!\\$[A-Z])(?:[^"\\\\]|\\\\.){1,4000}`,
  'gi',
);
const FORM_FIELD = new RegExp(
  `((?:^|[?&\\s])[\\w.-]{0,40}(?:${SECRET_WORD})[\\w.-]{0,40}=)(?!\\$[A-Z])[^&\\s"]+`,
  'gi',
);
const JWT = /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g;
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[^-]*/g;

const ORDINARY_WORD = /^[A-Za-z][a-z]{3,11}$/;
/** Where a sentence of ours holds a value: after `=`, or in quotes unless it names a role. */
const VALUE_IN_PROSE = /(?<=role )"[^"]*"|("[^"]*"|`[^`]*`|=\S+)/gi;

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

export function variableName(...parts: string[]): string {
  return ['ASSAYER', ...parts].join('_').toUpperCase().replace(/\W+/g, '_');
}

/** The secrets of one run, each with the variable name that stands for it in evidence. */
export class Secrets {
  #names: [spelling: string, name: string][] = [];

  remember(secret: string, name: string): void {
    if (secret.length < MIN_SECRET_LENGTH || this.#names.some(([known]) => known === secret)) return;
    const spellings = new Set([
      secret,
      JSON.stringify(secret).slice(1, -1),
      encodeURIComponent(secret),
      new URLSearchParams({ s: secret }).toString().slice(2),
      secret.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;'),
    ]);
    for (const spelling of spellings) this.#names.push([spelling, `$${name}`]);
    this.#names.sort(([a], [b]) => b.length - a.length);
    const [, credential] = /^(?:bearer|basic|token) (.+)/i.exec(secret) ?? [];
    if (credential) this.remember(credential, name);
  }

  /** Reads `env:NAME`, which is always a secret. Other text stands for itself, and is a secret if given a name. */
  resolve(text: string, literalName?: string): string {
    const variable = envNameOf(text);
    const value = variable === null ? text : (process.env[variable] ?? '');
    const name = variable ?? literalName;
    if (name) this.remember(value, name);
    return value;
  }

  /** Replaces the run's own secrets and nothing else, so that a page still works. */
  replaceKnown(text: string): string {
    return replaceAll(text, this.#names);
  }

  /** Also masks what merely looks like a secret, such as another user's password in a reply. */
  redact(text: string): string {
    return maskLookalikes(this.replaceKnown(text));
  }

  /**
   * For Assayer's own sentences. A password that is an ordinary word is masked only where it stands as a value:
   * elsewhere masking would garble the sentence, and its gaps would give the word away.
   */
  redactProse(text: string): string {
    const masked = replaceAll(
      text,
      this.#names.filter(([spelling]) => !ORDINARY_WORD.test(spelling)),
    );
    return maskLookalikes(masked.replace(VALUE_IN_PROSE, (all, value) => (value ? this.replaceKnown(value) : all)));
  }
}

function replaceAll(text: string, names: [spelling: string, name: string][]): string {
  return names.reduce((masked, [spelling, name]) => masked.split(spelling).join(name), text);
}

function maskLookalikes(text: string): string {
  return redact(
    text
      .replace(JSON_FIELD, `$1${REDACTED}`)
      .replace(FORM_FIELD, `$1${REDACTED}`)
      .replace(JWT, REDACTED)
      .replace(PRIVATE_KEY, REDACTED),
  );
}
