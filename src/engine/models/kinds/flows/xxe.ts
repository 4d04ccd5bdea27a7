import type { FlowKindInfo } from '../kind.ts';

export const xxe: FlowKindInfo = {
  title: 'XML external entities',
  cwe: 611,
  severity: 'High',
  description: 'Input is parsed as XML with external entities on, so its sender can read files and reach hosts.',
  why: 'A document can declare an entity that stands for a file or a URL. The parser then reads it, and puts its content into the document.',
  remediation: 'Turn off document type declarations and external entities in the parser.',
  sink: 'an XML parser that loads external entities',
  inputs: ['remote', 'message'],
  text: { needs: ['<'] },
  example: {
    file: 'app.py',
    bad: `
from flask import request
from lxml import etree

def read_order():
    parser = etree.XMLParser(resolve_entities=True)
    order = etree.fromstring(request.data, parser)`,
    good: `
from flask import request
from lxml import etree

def read_order():
    parser = etree.XMLParser(resolve_entities=False)
    order = etree.fromstring(request.data, parser)`,
  },
};
