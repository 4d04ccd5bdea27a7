import { expect, test } from 'vitest';
import { maskOf } from '../models/kinds.ts';
import { afterMatch } from './patterns.ts';
import { placed } from './steps.ts';

const kindsIn = (mask, among) => among.filter((kind) => mask & maskOf(kind));
const INJECTIONS = ['sql_injection', 'command_injection', 'xss', 'path_traversal'];

test.each([
  ['^[a-z0-9_-]+$', '', INJECTIONS],
  ['^(a|b)\\d{2}$', '', INJECTIONS],
  ['^\\p{Alnum}+$', '', INJECTIONS],
  ['^[\\w./]+$', '', ['sql_injection', 'command_injection', 'xss']],
  ['^[^<]*$', '', ['xss']],
  ['^.+$', '', []],
  ['[a-z]+', '', []],
  ['^[a-z]+', '', []],
  ['^a|b$', '', []],
  ['^[a-z]+$', 'm', []],
])('a match of /%s/%s rules out %j', (pattern, flags, cleared) => {
  expect(kindsIn(afterMatch({ pattern, flags }, false).safe, INJECTIONS)).toEqual(cleared);
});

test.each([
  ['https://api.example/', ['ssrf', 'open_redirect']],
  ['https://api.example?q=', ['ssrf', 'open_redirect']],
  ['\0/users/', ['ssrf', 'open_redirect']],
  ['Location: /next/', ['ssrf', 'open_redirect']],
  ['/', ['ssrf']],
  ['https://api.example', []],
  ['https://', []],
  ['\0://', []],
  ['//', []],
  ['', []],
])('after the text %j, input cannot cause %j', (prefix, cleared) => {
  expect(
    kindsIn(placed({ before: prefix, own: undefined, mayRestart: false }).safe, ['ssrf', 'open_redirect']),
  ).toEqual(cleared);
});
