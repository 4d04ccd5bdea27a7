import type { FlowKindInfo } from '../kind.ts';

export const unsafeDeserialization: FlowKindInfo = {
  title: 'Unsafe deserialisation',
  cwe: 502,
  severity: 'Critical',
  description: 'Input is decoded into objects of its own choosing, which usually lets its sender run code.',
  why: 'These formats name the classes to build and the functions to call. The harm is done while the data is read, before any check of the result.',
  remediation: 'Use a format that holds only data, such as JSON, or allow only a fixed list of classes.',
  sink: 'a deserialiser that builds any object',
  inputs: ['remote', 'message'],
  text: { needs: [] },
  example: {
    file: 'app.py',
    bad: `
import pickle
from flask import request

def load_cart():
    cart = pickle.loads(request.data)`,
    good: `
import json
from flask import request

def load_cart():
    cart = json.loads(request.data)`,
  },
};
