import type { FlowKindInfo } from '../kind.ts';

export const templateInjection: FlowKindInfo = {
  title: 'Template injection',
  cwe: 1336,
  severity: 'Critical',
  description: 'Input is compiled as a template, which usually lets its sender run code.',
  why: 'A template is a program. From `{{ … }}` most engines can reach the objects of the language, and through them the system.',
  remediation: 'Keep templates constant and pass input as template data.',
  sink: 'the source of a template',
  inputs: ['remote', 'message', 'stored'],
  text: { needs: ['{<#$'] },
  example: {
    file: 'app.py',
    bad: `
from flask import render_template_string, request

def greet():
    name = request.args["name"]
    render_template_string("Hello " + name)`,
    good: `
from flask import render_template_string, request

def greet():
    name = request.args["name"]
    render_template_string("Hello {{ name }}", name=name)`,
  },
};
