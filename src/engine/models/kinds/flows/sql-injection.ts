import type { FlowKindInfo } from '../kind.ts';

export const sqlInjection: FlowKindInfo = {
  title: 'SQL injection',
  cwe: 89,
  severity: 'Critical',
  description: 'Input becomes part of an SQL statement, so its sender can read or change other data.',
  why: "A quote in the value ends the string that it was meant to fill, and the rest is read as SQL. `' OR '1'='1` matches every row, and `UNION` reads other tables.",
  remediation: 'Keep the statement constant and pass values as bound parameters. Choose names from a fixed list.',
  sink: 'the text of an SQL statement',
  inputs: ['remote', 'message', 'library'],
  byWrittenColumn: true,
  text: 'sql',
  example: {
    file: 'app.py',
    bad: `
import sqlite3
from flask import request

def find_user():
    name = request.args["name"]
    db = sqlite3.connect("shop.db")
    return db.execute(f"SELECT id FROM users WHERE name = '{name}'").fetchone()`,
    good: `
import sqlite3
from flask import request

def find_user():
    name = request.args["name"]
    db = sqlite3.connect("shop.db")
    return db.execute("SELECT id FROM users WHERE name = ?", (name,)).fetchone()`,
  },
};
