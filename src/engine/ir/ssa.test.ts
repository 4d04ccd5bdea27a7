import { describe, expect, test } from 'vitest';
import { Body } from './body.ts';
import { Builder } from './builder.ts';
import { Exit, Op } from './instructions.ts';
import { printFile } from './printer.ts';

function build(write) {
  const builder = new Builder({ start: () => 0, end: () => 0 }, 0);
  write(builder);
  return builder.finish('a', 'test', []);
}

/** The constants that the argument of the only call may be, through phis. */
function argumentConstants(file) {
  const body = new Body(file, 0);
  const call = Array.from({ length: body.size }, (_, value) => value).find((value) => body.op(value) === Op.New);
  const reached = new Set(body.list(call));
  for (const value of reached)
    if (body.op(value) === Op.Phi) for (const operand of body.list(value)) reached.add(operand);
  return [...reached]
    .filter((value) => body.op(value) !== Op.Phi)
    .map((value) => (body.op(value) === Op.Constant ? body.constant(value) : 'unset'))
    .sort();
}

function valuesOfX(write) {
  return argumentConstants(
    build((b) => {
      const x = b.declare('x');
      const set = (text) => b.write(x, b.constant(text, 0), 0);
      const use = () => b.construct(b.name('Use', 0), [b.read(x, 0)], 0);
      write({ b, set, use, unknown: () => b.unknown([], 0) });
    }),
  );
}

describe('a variable read sees', () => {
  test('only the last write in a straight line', () => {
    expect(valuesOfX(({ set, use }) => [set('a'), set('b'), use()])).toEqual(['b']);
  });

  test('both arms of a branch', () => {
    expect(valuesOfX(({ b, set, use, unknown }) => [set('a'), b.if(unknown(), () => set('b')), use()])).toEqual([
      'a',
      'b',
    ]);
  });

  test('that a lone write in a branch may not have happened', () => {
    expect(valuesOfX(({ b, set, use, unknown }) => [b.if(unknown(), () => set('a')), use()])).toEqual(['a', 'unset']);
  });

  test('nothing from an arm that returns', () => {
    const values = valuesOfX(({ b, set, use, unknown }) => [
      set('a'),
      b.if(unknown(), () => [set('b'), b.return(-1)]),
      use(),
    ]);
    expect(values).toEqual(['a']);
  });

  test('a later write from an earlier turn of a loop', () => {
    const values = valuesOfX(({ b, set, use, unknown }) => [
      set('a'),
      b.loop({ condition: unknown, body: () => [use(), set('b')] }),
    ]);
    expect(values).toEqual(['a', 'b']);
  });

  test('a case that falls through, and not one that breaks', () => {
    const values = valuesOfX(({ b, set, use, unknown }) => {
      set('a');
      b.switch([
        { tests: [unknown], body: () => set('breaks') },
        { tests: [unknown], body: () => set('falls'), fallsThrough: true },
        { tests: [], body: use },
      ]);
    });
    expect(values).toEqual(['a', 'falls']);
  });

  test('in a handler, the value at each call that may throw', () => {
    const values = valuesOfX(({ b, set, use }) => {
      set('before');
      b.try({ body: () => [set('at the call'), b.call(b.name('f', 0), [], 0), set('after')], catches: [use] }, 0);
    });
    expect(values).toEqual(['at the call', 'before']);
  });
});

test('a variable that a closure uses lives in a cell', () => {
  const file = build((b) => {
    const x = b.declare('x');
    b.write(x, b.constant(1, 0), 0);
    b.closure(
      b.function({ name: 'get', lexicalThis: true }, 0, () => b.return(b.read(x, 0))),
      0,
    );
  });
  expect(printFile(file)).toContain('v1 = WriteCell f0.x v0');
  expect(printFile(file)).toContain('f1 get()\n  b0:\n    v0 = ReadCell f0.x\n    Return v0');
});

test('a value used outside its own function is refused', () => {
  const write = (b) => {
    const outer = b.constant(1, 0);
    b.function({}, 0, () => b.return(outer));
  };
  expect(() => build(write)).toThrow(/outside the function that made it/);
});

test('twenty thousand branches in a row need no recursion', () => {
  const file = build((b) => {
    const x = b.declare('x');
    for (let i = 0; i < 20_000; i++) b.if(b.unknown([], 0), () => b.write(x, b.constant(i, 0), 0));
    b.return(b.read(x, 0));
  });
  const body = new Body(file, 0);
  const last = body.info.blockCount - 1;
  expect([body.exit(last), body.op(body.exitValue(last))]).toEqual([Exit.Return, Op.Phi]);
});

test('thousands of variables across thousands of branches stay in cells, which keeps the code small', () => {
  const file = build((b) => {
    const variables = Array.from({ length: 2000 }, (_, i) => b.declare(`v${i}`));
    for (const variable of variables) b.if(b.unknown([], 0), () => b.write(variable, b.constant('a', 0), 0));
    for (const variable of variables) b.construct(b.name('Use', 0), [b.read(variable, 0)], 0);
  });
  const body = new Body(file, 0);
  const count = (op) =>
    Array.from({ length: body.size }, (_, value) => body.op(value)).filter((one) => one === op).length;
  expect([count(Op.WriteCell), count(Op.ReadCell), count(Op.Phi)]).toEqual([2000, 2000, 0]);
});
