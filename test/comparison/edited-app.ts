// A small Express app as data, and random edits of it. A comment on each sink tells the test which flaw it is.
import fc from 'fast-check';

export function firstApp() {
  return {
    next: 10,
    files: [0, 1, 2, 3].map((id) => ({ id, name: `file${id}`, state: 'fine' })),
    functions: [
      { id: 0, name: 'one', file: 0, flaws: [flawOf(1, 0), flawOf(2, 0), flawOf(3, 1)] },
      { id: 1, name: 'two', file: 1, flaws: [flawOf(4, 0)] },
    ],
    routes: [
      { id: 5, path: '/a', file: 2, calls: 0 },
      { id: 6, path: '/b', file: 3, calls: 1 },
      { id: 7, path: '/c', file: 2, calls: 1 },
    ],
    pool: { state: 'fine' },
  };
}

/** Every sink reads alike. Flaws differ in their source alone, or in their query alone. */
function flawOf(id: number, style: number) {
  return style % 2 === 0 ? { id, source: `p${id}`, table: 'items' } : { id, source: 'q', table: `t${id}` };
}

const pick = (items, n) => items[n % items.length];
const remove = (items, n) => items.splice(n % Math.max(items.length, 1), 1);

const EDITS = {
  'add a sink': (app, a, b) => pick(app.functions, a).flaws.splice(b % 3, 0, flawOf(app.next++, b >> 2)),
  'delete a sink': (app, a, b) => remove(pick(app.functions, a).flaws, b),
  'swap a sink': (app, a, b) => pick(app.functions, a).flaws.splice(b % 2, 1, flawOf(app.next++, b >> 1)),
  'reorder sinks': (app, a) => pick(app.functions, a).flaws.reverse(),
  'rename a function': (app, a) => Object.assign(pick(app.functions, a), { name: `fn${app.next++}` }),
  'move a function': (app, a, b) => Object.assign(pick(app.functions, a), { file: b % 2 }),
  'add a route': (app, a, b) =>
    app.routes.push({ id: app.next, path: `/r${app.next++}`, file: 2 + (b % 2), calls: a % 2 }),
  'delete a route': (app, a) => remove(app.routes, a),
  'reorder routes': (app) => app.routes.reverse(),
  'rename a route': (app, a) => Object.assign(pick(app.routes, a) ?? {}, { path: `/moved${app.next++}` }),
  'rename a file': (app, a) => Object.assign(pick(app.files, a), { name: `file${app.next++}` }),
  'break a file': (app, a) => Object.assign(pick([...app.files, app.pool], a), { state: 'broken' }),
  'ignore a file': (app, a) => Object.assign(pick([...app.files, app.pool], a), { state: 'ignored' }),
  'mend the files': (app) => [...app.files, app.pool].map((file) => Object.assign(file, { state: 'fine' })),
};

export const anyEdit = fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(9), fc.nat(9));

export function edited(before, edits) {
  const app = structuredClone(before);
  for (const [name, a, b] of edits) EDITS[name](app, a, b);
  return app;
}

export const isWhole = (app) => [...app.files, app.pool].every(({ state }) => state === 'fine');

/** For each flaw that a route reaches, the ids of those routes. */
export function liveFlaws(app): Map<number, number[]> {
  return new Map(
    app.functions.flatMap(({ id, flaws }) => {
      const routes = app.routes.filter(({ calls }) => calls === id).map((route) => route.id);
      return routes.length > 0 ? flaws.map((flaw) => [flaw.id, routes]) : [];
    }),
  );
}

export const flawIn = ({ flow }): number => Number(/flaw (\d+)/.exec(flow.at(-1).code)?.[1]);

export function filesOf(app): Record<string, string> {
  const sinkOf = ({ id, source, table }) =>
    `  {\n    const sql = 'SELECT * FROM ${table} WHERE a = ' + input.${source};\n    pool.query(sql); // flaw ${id}\n  }\n`;
  const functionOf = ({ name, flaws }) =>
    `function ${name}(input) {\n${flaws.map(sinkOf).join('')}}\nexports.${name} = ${name};\n`;
  const routeOf = ({ id, path, calls }) => {
    const { name, file } = app.functions[calls];
    return `app.get('${path}', function handler${id}(a, b) { require('./${app.files[file].name}').${name}(a.query); });\n`;
  };
  const all = [
    { ...app.pool, name: 'pool', text: "module.exports = require('mysql').createPool({});\n" },
    ...app.files.map((file) => ({
      ...file,
      text:
        file.id < 2
          ? `const pool = require('./pool');\n${app.functions
              .filter((one) => one.file === file.id)
              .map(functionOf)
              .join('')}`
          : `const app = require('express')();\n${app.routes
              .filter((one) => one.file === file.id)
              .map(routeOf)
              .join('')}`,
    })),
  ];
  return {
    'main.js': 'module.exports = 1;\n',
    '.assayerignore': all.flatMap(({ name, state }) => (state === 'ignored' ? `${name}.js\n` : [])).join(''),
    ...Object.fromEntries(
      all.map(({ name, state, text }) => [
        `${name}.js`,
        state === 'broken' ? `<<<<<<< HEAD\n\`${text}=======\n` : text,
      ]),
    ),
  };
}
