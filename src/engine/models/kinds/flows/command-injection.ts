import type { FlowKindInfo } from '../kind.ts';

export const commandInjection: FlowKindInfo = {
  title: 'Command injection',
  cwe: 78,
  severity: 'Critical',
  description: 'Input becomes part of a system command, so its sender can run programs on the server.',
  why: 'A shell reads `;`, `|` and `$(…)` in the value as further commands, and runs them with the rights of the app.',
  remediation: 'Run a fixed program without a shell, and pass input as separate arguments.',
  sink: 'a system command',
  inputs: ['remote', 'message', 'stored', 'library'],
  text: 'shell',
  example: {
    file: 'app.py',
    bad: `
import subprocess
from flask import request

def search():
    word = request.args["word"]
    subprocess.run(f"grep -r {word} notes", shell=True)`,
    good: `
import subprocess
from flask import request

def search():
    word = request.args["word"]
    subprocess.run(["grep", "-r", "--", word, "notes"])`,
  },
};
