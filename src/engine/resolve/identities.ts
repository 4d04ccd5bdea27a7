import { EMPTY } from '../ir/compact.ts';
import { Shape } from '../ir/instructions.ts';
import type { Fn, ObjectIdentity } from './entities.ts';

export const NO_FIELDS = { slots: undefined, members: undefined, contents: undefined, alone: undefined };

/** The function whose calls each get their own copy of what this code makes. Top-level code runs once. */
export const makerOf = ({ home }: Fn): Fn | undefined => (home.parent ? home : undefined);

export const newObject = (maker: Fn | undefined, shape: Shape = Shape.Object, isContainer = false): ObjectIdentity => ({
  kind: 'object',
  slots: undefined,
  members: undefined,
  contents: undefined,
  alone: undefined,
  shape,
  isContainer,
  module: undefined,
  spread: undefined,
  reader: undefined,
  maker,
  origin: undefined,
  copies: EMPTY,
  isShared: false,
  holdsCode: false,
});

export const newContainer = (maker: Fn | undefined): ObjectIdentity => newObject(maker, Shape.List, true);
