import type { FlowKindInfo } from '../kind.ts';

export const xpathInjection: FlowKindInfo = {
  title: 'XPath injection',
  cwe: 643,
  severity: 'High',
  description: 'Input becomes part of an XPath expression, so its sender can select other nodes.',
  why: 'A quote in the value ends its string, and the rest is read as XPath. XPath has no permissions, so the whole document can be read.',
  remediation: 'Keep the expression constant and pass values as XPath variables.',
  sink: 'an XPath expression',
  inputs: ['remote'],
  text: 'xpath',
  example: {
    file: 'app.py',
    bad: `
from flask import request
from lxml import etree

def find_user():
    name = request.args["name"]
    users = etree.parse("users.xml")
    found = users.xpath(f"//user[@name='{name}']")`,
    good: `
from flask import request
from lxml import etree

def find_user():
    name = request.args["name"]
    users = etree.parse("users.xml")
    found = users.xpath("//user[@name=$name]", name=name)`,
  },
};
