import type { FlowKindInfo } from '../kind.ts';

export const regexInjection: FlowKindInfo = {
  title: 'Slow regular expression',
  cwe: 1333,
  severity: 'Medium',
  description: 'Input can make a regular expression take exponential time, so its sender can stall the process.',
  why: 'A pattern such as `(a+)+$` takes twice as long for each further character of a text that almost matches. One short request can occupy a processor for hours.',
  remediation: 'Escape input before it enters a pattern, and remove repeats that contain other repeats.',
  sink: 'a regular expression that can backtrack without bound',
  inputs: ['remote'],
  text: { needs: ['*+{'] },
  example: {
    file: 'app.py',
    bad: `
import re
from flask import request

def search(text):
    word = request.args["word"]
    found = re.search(word, text)`,
    good: `
import re
from flask import request

def search(text):
    word = request.args["word"]
    found = re.search(re.escape(word), text)`,
  },
};
