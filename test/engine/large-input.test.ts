import { expect, test } from 'vitest';
import { appWith, scanText } from './scan-text.ts';

const repeat = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('\n');

async function outcome(source) {
  const { findings, files } = await scanText({ 'app.js': source });
  return { caps: findings.map(({ cap }) => cap), status: files[0].status, code: files[0].reason?.code, findings };
}
const FOUND = { caps: ['command_injection'], status: 'analysed' };

test('input is followed down a chain of 5,000 calls, and its flow is cut to a readable length', async () => {
  const chain = `${repeat(5000, (i) => `function f${i}(x) { f${i + 1}(x); }`)}\nfunction f5000(x) { exec(x); }`;
  const result = await outcome(appWith('f0(input);', chain));
  expect(result).toMatchObject(FOUND);
  const { flow } = result.findings[0];
  expect([flow[0].kind, flow.at(-1).kind, flow.length <= 62]).toEqual(['source', 'sink', true]);
});

test('input is followed round a cycle of 2,000 functions', async () => {
  const cycle = repeat(
    2000,
    (i) => `function f${i}(x) { ${i === 1500 ? 'exec(x);' : ''} return f${(i + 1) % 2000}(x); }`,
  );
  expect(await outcome(appWith('f0(input);', cycle))).toMatchObject(FOUND);
});

test('calls that double at each of 60 levels do not double the work', async () => {
  const tree = `${repeat(60, (i) => `function f${i}(x) { return f${i + 1}(x + 'a') + f${i + 1}(x + 'b'); }`)}
    function f60(x) { return x; }`;
  expect(await outcome(appWith('exec(f0(input));', tree))).toMatchObject(FOUND);
});

test('input below the field depth folds into its parent and is not lost', async () => {
  const path = '.a'.repeat(12);
  const wrapped = `${'{ a: '.repeat(12)}input${' }'.repeat(12)}`;
  expect(await outcome(appWith(`run(${wrapped});`, `function run(o) { exec(o${path}); }`))).toMatchObject(FOUND);
});

test('input among 1,000 keys, or 100 alternatives, is not lost', async () => {
  const keys = `const o = { ${repeat(1000, (i) => `k${i}: 'x',`)} last: input }; exec(o.last);`;
  expect(await outcome(appWith(keys))).toMatchObject(FOUND);
  const choices = `let o; ${repeat(100, (i) => `if (req.c${i}) o = { v: ${i === 70 ? 'input' : "'x'"} };`)} exec(o.v);`;
  expect(await outcome(appWith(choices))).toMatchObject(FOUND);
});

test('input is not lost in a function with more writes than a summary describes', async () => {
  const copies = repeat(400, (i) => `to.a${i % 40}.b${i} = from.c${i % 15}.d${i};`);
  const copying = `function copy(to, from, text) { ${copies} to.a7.line = text; }`;
  const declared = `${copying}\nfunction run(to, from, text) { copy(to, from, text); exec(to.a7.line); }`;
  expect(await outcome(appWith('run(load(), load(), input);', declared))).toMatchObject(FOUND);
});

test('a loop that walks ever deeper into shared state ends, and loses no input', async () => {
  const globals = repeat(30, (i) => `const g${i} = load(${i});`);
  const steps = repeat(30, (i) => `if (req.c${i}) at = more() ? at.k${i} : g${i};`);
  expect(await outcome(appWith(`let at = input; while (more()) { ${steps} } exec(at);`, globals))).toMatchObject(FOUND);
});

test('a router under more prefixes than are kept is named', async () => {
  const mounts = repeat(20, (i) => `app.use('/v${i}', router);`);
  const declared = `const router = require('express').Router(); router.get('/a', () => {});\n${mounts}`;
  expect(await outcome(appWith('', declared))).toMatchObject({ status: 'partial', code: 'analysis_limit' });
});

test('a class hierarchy 500 deep, and one that is its own parent, end', async () => {
  const classes = `class C0 { run(x) { exec(x); } }\n${repeat(500, (i) => `class C${i + 1} extends C${i} {}`)}
    class Loop extends Loop {}`;
  expect(await outcome(appWith('new Loop().go(); new C500().run(input);', classes))).toMatchObject(FOUND);
});

test('nesting 20,000 deep leaves the file partly analysed, and the rest of it is still reported', async () => {
  const nested = `const deep = ${'['.repeat(20_000)}${']'.repeat(20_000)};`;
  expect(
    await outcome(
      appWith('exec(input);', nested.replaceAll('[[[[[[[[[[', '[[[[[[[[[[\n').replaceAll(']]]]]]]]]]', ']]]]]]]]]]\n')),
    ),
  ).toMatchObject({
    caps: ['command_injection'],
    status: 'partial',
    code: 'too_deep',
  });
});

test('a function past the step limit is named, so that its silence does not read as safe', async () => {
  const objects = repeat(3000, (i) => `const o${i} = { v: input }; if (req.c${i}) o${i}.v = 1;`);
  expect(await outcome(appWith(`${objects} exec(o0.v);`))).toMatchObject({ status: 'partial', code: 'analysis_limit' });
});

test('a call that may run more functions than a value can stand for is reported, and one of fewer is not', async () => {
  const calling = (count) => appWith('all[input](input);', `const all = [${repeat(count, () => '(x) => x,')}];`);
  expect(await outcome(calling(1000))).toMatchObject({ status: 'analysed' });
  expect(await outcome(calling(1100))).toMatchObject({ status: 'partial', code: 'analysis_limit' });
});

test('a template hands on any number of its variables, and one nested too deeply is named', async () => {
  const { findings, files } = await scanText({
    'app.js': appWith("res.render('page.ejs', { input });"),
    'views/page.ejs': `${repeat(100, (i) => `<% const v${i} = ${i === 99 ? 'input' : 1} %>`)}<% include part %>`,
    'views/part.ejs': '<%- v99 %>',
    'views/deep.hbs': `{{ ${'(f '.repeat(500)}a${')'.repeat(500)} }}`,
  });
  expect(findings.map(({ path, cap }) => [path, cap])).toEqual([['views/part.ejs', 'xss']]);
  expect(files.flatMap(({ path, reason }) => (reason ? [[path, reason.code]] : []))).toEqual([
    ['views/deep.hbs', 'too_deep'],
  ]);
});

test('a check follows a secret past hundreds of callers, and names the file where it must stop', async () => {
  const signing = (count) => `const jwt = require('jsonwebtoken');
    function sign(key) { return jwt.sign({}, key); }
    function all(a) { ${repeat(count, (i) => `sign(a.k${i});`)} sign('hunter2hunter2'); }`;
  expect(await outcome(signing(300))).toMatchObject({ caps: ['hardcoded_secret'], status: 'analysed' });
  expect(await outcome(signing(5100))).toMatchObject({ status: 'partial', code: 'analysis_limit' });
});

test('a finding says how many of its routes it does not list', async () => {
  const routes = repeat(25, (i) => `app.get('/r${i}', (req) => run(req.query.a));`);
  const [{ message, routes: listed }] = (await outcome(`${appWith('', 'const run = (a) => exec(a);')}${routes}`))
    .findings;
  expect([listed.length, message]).toEqual([20, expect.stringContaining('5 more ways')]);
});
