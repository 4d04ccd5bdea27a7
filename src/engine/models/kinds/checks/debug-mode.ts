import type { KindInfo } from '../kind.ts';

export const debugMode: KindInfo = {
  title: 'Debug mode on',
  cwe: 489,
  severity: 'Medium',
  description: 'Debug pages show code and settings to any visitor, and some run code.',
  why: "One error is enough to show source, settings and the values of variables. Flask's debugger also offers a console.",
  remediation: 'Take the setting from the environment, and leave it off by default.',
  example: {
    file: 'app.py',
    bad: `
from flask import Flask

app = Flask(__name__)
app.run(debug=True)`,
    good: `
from flask import Flask

app = Flask(__name__)
app.run()`,
  },
};
