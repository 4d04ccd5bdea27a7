/** Parsing or lowering one file passed its limit of work. The file is reported as skipped, and no other is affected. */
export class FileLimitError extends Error {
  override readonly name = 'FileLimitError';
}
