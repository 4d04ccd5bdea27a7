import { expect, test } from 'vitest';
import { scanTree } from '../../src/engine/scan/scan.ts';
import { makeFolder } from '../support/folders.ts';

const controller = `import java.io.*;
import org.springframework.web.bind.annotation.*;

@RestController
class Files {
  @GetMapping("/{segment}")
  void read(@PathVariable String segment, @RequestParam String name) throws Exception {
    new FileReader("/srv/" + segment);
    new FileReader("/srv/" + segment + name.strip());
    new FileReader("/srv/" + new String(java.util.Base64.getUrlDecoder().decode(segment)));
    Runtime.getRuntime().exec(segment);
  }
}`;

const security = (more) => `import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.firewall.*;

class Security {
  Object chain(HttpSecurity http) throws Exception {
    ${more}
    return http.build();
  }
}`;

test.each([
  ['no firewall', '', 'High'],
  ['a firewall', security(''), 'Medium'],
  ['a firewall that allows slashes', security('new StrictHttpFirewall().setAllowUrlEncodedSlash(true);'), 'High'],
  ['a lax firewall', security('new DefaultHttpFirewall();'), 'High'],
])('ranks traversal from the path in an app with %s', async (_, config, severity) => {
  const root = makeFolder({ 'Files.java': controller, 'Security.java': config });
  const { findings } = await scanTree({ root, repo: 'fixture', jobs: 1 });
  expect(findings.map(({ line, cap, severity }) => `${line} ${cap} ${severity}`).sort()).toEqual([
    '10 path_traversal High',
    '11 command_injection Critical',
    `8 path_traversal ${severity}`,
    '9 path_traversal High',
  ]);
});

const proxy = `import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.server.ServerWebExchange;

class Proxy {
  void pass(ServerWebExchange exchange, WebClient client) {
    var path = exchange.getRequest().getPath().pathWithinApplication().value();
    client.get().uri(path);
    client.get().uri("https://" + path.substring(7));
  }
}`;

test.each([
  ['no firewall', '', 'High'],
  ['a firewall', security(''), 'Medium'],
])('ranks a request for the whole path in an app with %s', async (_, config, severity) => {
  const root = makeFolder({ 'Proxy.java': proxy, 'Security.java': config });
  const { findings } = await scanTree({ root, repo: 'fixture', jobs: 1 });
  expect(findings.map(({ line, severity }) => `${line} ${severity}`).sort()).toEqual([`7 ${severity}`, '8 High']);
});

const dialler = `package main

import ("net"; "net/http"; "net/smtp")

func tunnel(w http.ResponseWriter, r *http.Request) { net.Dial("tcp", r.FormValue("to")) }

func mail(w http.ResponseWriter, r *http.Request) {
	conn, err := net.Dial("tcp", r.FormValue("to"))
	if err != nil { return }
	smtp.NewClient(conn, "mail")
}`;

test("ranks a mail client's connection below one that may carry anything", async () => {
  const { findings } = await scanTree({ root: makeFolder({ 'main.go': dialler }), repo: 'fixture', jobs: 1 });
  expect(findings.map(({ line, severity }) => `${line} ${severity}`).sort()).toEqual(['5 High', '8 Medium']);
});

test('ranks a served route as served, whatever its folder is called', async () => {
  const folders = ['docs', 'examples', 'spec', 'test'];
  const router = (name) =>
    `module.exports = require('express').Router().get('/${name}', (req) => require('child_process').exec(req.query.x));`;
  const view = (name) =>
    `import os, flask\npages = flask.Blueprint('${name}', __name__)\n@pages.route('/${name}')\ndef run():\n    os.system(flask.request.args['x'])\n`;
  const served = Object.fromEntries(
    folders.flatMap((name) => [
      [`${name}/routes.js`, router(name)],
      [`${name}/views.py`, view(name)],
    ]),
  );
  const root = makeFolder({
    ...served,
    'app.js': `const app = require('express')();\n${folders.map((name) => `app.use(require('./${name}/routes'));`).join('\n')}`,
    'app.py': `import flask\napp = flask.Flask(__name__)\n${folders.map((name) => `from ${name}.views import pages\napp.register_blueprint(pages)\n`).join('')}`,
  });
  const { findings } = await scanTree({ root, repo: 'fixture', jobs: 1 });
  expect(findings.map(({ path, severity }) => `${path} ${severity}`).sort()).toEqual(
    Object.keys(served).map((path) => `${path} Critical`),
  );
});
