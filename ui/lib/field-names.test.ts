import { expect, test } from 'vitest';
import { inWords } from './field-names.ts';

test.each([
  [
    'source_url_or_path: must not hold a password. Name it in auth_ref.',
    '“Folder or URL” must not hold a password. Name it in “Token”.',
  ],
  [
    'Not ready: roles.1.login.path: is missing. exclude.0: must be a path.',
    'Not ready: The role bob, “Login path” is missing. “Paths never to request”, line 1 must be a path.',
  ],
  ['roles.2.owns.0.url: is missing.', 'Role 3, owns.0.url under “Edit as JSON” is missing.'],
  ['launch.build[1] ended with exit code 1.', '“Build commands”, line 2 ended with exit code 1.'],
  ['The repo has no branch "name". Set [ai] local_llm_url.', 'The repo has no branch "name". Set [ai] local_llm_url.'],
])('%s', (message, words) => {
  expect(inWords(message, ['alice', 'bob'])).toBe(words);
});
