import { expect, test } from 'vitest';
import { joinPaths, numericParameters, splitMethod } from './paths.ts';

test.each([
  ['/a/<int:id>/<slug>', '/a/:id/:slug', ['id']],
  ['/a/<int:path>/<path:rest>', '/a/:path/:rest', ['path']],
  ['/a/<id:int>', '/a/:id', ['id']],
  ['/a/{id:[0-9]+}/{name}', '/a/:id/:name', ['id']],
  [String.raw`/a/:id(\d+)`, '/a/:id', ['id']],
  [String.raw`^a/(?P<id>\d+)/(?P<name>\w+)/?$`, '/a/:id/:name', ['id']],
  [String.raw`/a/(?P<id>\d+.*)`, '/a/:id', []],
])('%s is %s, and holds the numbers %j', (spelled, path, numbers) => {
  expect(joinPaths(spelled)).toBe(path);
  expect(numericParameters(spelled)).toEqual(numbers);
});

test('a pattern may start with its method and host', () => {
  expect(splitMethod('GET example.com/a/{id}')).toEqual(['GET', '/a/{id}']);
  expect(splitMethod('/GET /a')).toEqual([undefined, '/GET /a']);
});
