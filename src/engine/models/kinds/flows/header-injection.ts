import type { FlowKindInfo } from '../kind.ts';

export const headerInjection: FlowKindInfo = {
  title: 'Header injection',
  cwe: 113,
  severity: 'Medium',
  description: 'Input is written into a header unchecked, so its sender can add headers or a body.',
  why: 'A line break ends the header. What follows can set a cookie or, after an empty line, be the page itself.',
  remediation: 'Reject line breaks in the value, and take header names from a fixed list.',
  sink: 'a header',
  inputs: ['remote'],
  text: { needs: ['\r\n'] },
  example: {
    file: 'server.py',
    bad: `
from http.server import BaseHTTPRequestHandler
from urllib.parse import quote, unquote

class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        page = unquote(self.path)
        self.send_header("X-Page", page)`,
    good: `
from http.server import BaseHTTPRequestHandler
from urllib.parse import quote, unquote

class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        page = unquote(self.path)
        self.send_header("X-Page", quote(page))`,
  },
};
