import type { FlowKindInfo } from '../kind.ts';

export const openRedirect: FlowKindInfo = {
  title: 'Open redirect',
  cwe: 601,
  severity: 'Medium',
  description: 'Input chooses where a visitor is sent, so a link to this site can lead to any other.',
  why: 'People trust a link by its start, so it serves phishing, and it can carry a login code to another site. A test for an empty host is not enough: browsers read `///evil.example` and `/\\evil.example` as other hosts.',
  remediation: 'Redirect to a path from a fixed list, or parse the URL and compare its origin with your own.',
  sink: 'the target of a redirect',
  inputs: ['remote', 'browser'],
  text: 'redirect',
  example: {
    file: 'app.py',
    bad: `
from flask import redirect, request

def after_login():
    target = request.args["next"]
    return redirect(target)`,
    good: `
from flask import redirect, request

def after_login():
    target = request.args["next"]
    if target not in ("/orders", "/profile"):
        target = "/"
    return redirect(target)`,
  },
};
