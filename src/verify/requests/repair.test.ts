import { expect, it } from 'vitest';
import { z } from 'zod';
import { complaintsIn } from './complaints.ts';
import { repaired } from './repair.ts';

function inputsAfter(refusal, known = []) {
  const inputs = known.map((name) => ({ name, location: 'body', examples: [] }));
  const text = typeof refusal === 'string' ? refusal : JSON.stringify(refusal);
  return repaired({ method: 'POST', path: '/', inputs }, complaintsIn({ text })).inputs.map(
    ({ location, name, type, format, limits, examples }) =>
      [
        location === 'body' ? name : `${location}:${name}`,
        type,
        format,
        ...Object.entries(limits ?? {}).flat(),
        ...examples,
      ]
        .filter((part) => part !== undefined)
        .join(' '),
  );
}

const zodIssues = z
  .object({ age: z.number(), tags: z.array(z.string()), kind: z.enum(['cat', 'dog']), bio: z.string().min(20) })
  .safeParse({ kind: 'x', bio: 'x' }).error.issues;

it.each([
  [
    'zod',
    { error: { issues: zodIssues } },
    ['kind', 'bio'],
    ['kind enum cat dog', 'bio string minLength 20', 'age number', 'tags.0'],
  ],
  [
    'pydantic',
    {
      detail: [
        {
          type: 'int_parsing',
          loc: ['query', 'skip'],
          msg: 'Input should be a valid integer, unable to parse string as an integer',
        },
        { type: 'missing', loc: ['body', 'lines', 0, 'sku'], msg: 'Field required' },
        { type: 'literal_error', loc: ['body', 'size'], msg: "Input should be 'S', 'M' or 'L'" },
        { type: 'greater_than', loc: ['body', 'cups'], msg: 'Input should be greater than 5' },
      ],
    },
    [],
    ['query:skip integer', 'lines.0.sku', 'size enum S M L', 'cups number minimum 6'],
  ],
  [
    'marshmallow',
    {
      code: 400,
      description: 'Bad',
      messages: { json: { contact: ['Not a valid email address.'], extra: ['Unknown field.'] } },
    },
    ['contact', 'extra'],
    ['contact email'],
  ],
  [
    'Django REST framework',
    { description: ['This field is required.'], due: ['A valid integer is required.'] },
    [],
    ['description', 'due integer'],
  ],
  [
    'Laravel',
    { errors: { email: ['The email has already been taken.'], object: ['The object field must be a number.'] } },
    ['email'],
    ['email unique', 'object number'],
  ],
  [
    'Joi',
    { code: 400, message: '"title" is required, "level" must be one of [low, high], "x" is not allowed' },
    ['x'],
    ['title', 'level enum low high'],
  ],
  ['class-validator', { message: ['site must be a URL address', 'property y should not exist'] }, ['y'], ['site url']],
  [
    'Fastify',
    { code: 'FST_ERR_VALIDATION', message: "body/owner must have required property 'name'" },
    ['owner'],
    ['owner.name'],
  ],
  ['Fastify, of a type', { message: 'querystring/page must be integer' }, [], ['query:page integer']],
  ['express-validator', { errors: [{ path: 'when', location: 'body', msg: 'must be a date' }] }, [], ['when date']],
  [
    'Spring',
    { errors: [{ field: 'code', defaultMessage: 'size must be between 3 and 5' }] },
    [],
    ['code string minLength 3 maxLength 5'],
  ],
  ['Spring, of a parameter', { detail: "Required parameter 'q' is not present." }, [], ['query:q']],
  [
    "Go's validator",
    { error: "Key: 'Pet.OwnerName' Error:Field validation for 'OwnerName' failed on the 'email' tag" },
    ['owner_name'],
    ['owner_name email'],
  ],
  ["Go's decoder", 'json: cannot unmarshal string into Go struct field Pet.age of type int', ['age'], ['age integer']],
  [
    'a refusal that names no field',
    { message: 'Authentication is required', stack: 'Error: x is not a function' },
    ['a'],
    ['a'],
  ],
])('repairs a request from the errors of %s', (_, refusal, known, expected) => {
  expect(inputsAfter(refusal, known)).toEqual(expected);
});
