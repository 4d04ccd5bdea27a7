// Why a file was not analysed, or not all of it. The codes are part of the JSON and SARIF output.
import { limits } from '../ir/limits.ts';

export interface Reason {
  code: string;
  message: string;
}

const MESSAGES = {
  gitignored: 'Ignored by .gitignore.',
  assayerignored: 'Ignored by .assayerignore.',
  dependency: 'Third-party code.',
  generated: 'Build output.',
  minified: 'Minified code.',
  symlink: 'Symbolic links are not followed.',
  submodule: 'A git submodule that is not checked out.',
  sparse: 'Left out by a sparse checkout.',
  special_file: 'Not a regular file.',
  binary: 'Binary data, or UTF-16 without a byte order mark.',
  too_large: `Larger than the limit of ${limits.fileBytes / 1024 / 1024} MiB.`,
  parse_limit: 'Reading it passed the limit of steps, as with megabytes of data written as code.',
  out_of_memory: 'The repo has more code than fits in memory. Scan its folders one by one.',
  parser_died: 'The parser crashed, ran out of memory or hung on this file.',
};

export function reason(code: keyof typeof MESSAGES): Reason {
  return { code, message: MESSAGES[code] };
}

export const BROKEN_DESCRIPTION: Reason = {
  code: 'syntax_error',
  message: 'This API description has a syntax error, so none of its routes was read.',
};

export function unreadable(systemCode: string | undefined): Reason {
  return { code: 'unreadable', message: `Could not be read (${systemCode ?? 'unknown error'}).` };
}

export function unsupported(language: string): Reason {
  return { code: 'unsupported_language', message: `Assayer does not analyse ${language}.` };
}

export function internalError(detail: string): Reason {
  return { code: 'internal_error', message: `A fault in Assayer stopped the analysis of this file: ${detail}` };
}

export function gapReason(code: 'syntax_error' | 'too_deep', line: number): Reason {
  const message =
    code === 'syntax_error'
      ? `Syntax errors, the first at line ${line}. The code around them may be missed.`
      : `Code nested over ${limits.nestingDepth} levels deep, at line ${line}, was left out.`;
  return { code, message };
}
