// Small flawed apps, for tests that edit them.
export const HEAD = "const app = require('express')();\nconst pool = require('mysql').createPool({});\n";

/** Each block has a sink that reads like the others. */
export const queries = (route: string, ...sources: string[]) =>
  `${HEAD}app.get('${route}', (req, res) => {\n${sources
    .map(
      (name) => `  {\n    const sql = 'SELECT * FROM t WHERE a = ' + req.query.${name};\n    pool.query(sql);\n  }\n`,
    )
    .join('')}});\n`;

export const library = (name: string, table = 'items') =>
  `const pool = require('mysql').createPool({});
function ${name}(id) {
  pool.query('SELECT * FROM ${table} WHERE id = ' + id);
}
exports.${name} = ${name};
`;

export const route = (path: string, module: string, name: string, input = 'req.query.id') =>
  `app.get('${path}', (req, res) => require('${module}').${name}(${input}));\n`;

export const server = (...routes: string[]) => `const app = require('express')();\n${routes.join('')}`;

export const controller = (name: string) => `import org.springframework.web.bind.annotation.*;
@RestController
public class ${name} {
  @GetMapping("/java")
  public void run(@RequestParam String line) throws Exception {
    Runtime.getRuntime().exec(line);
  }
}
`;
