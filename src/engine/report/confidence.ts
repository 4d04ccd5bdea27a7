// How sure a flow is, and why it is no surer. A name can lower the confidence, and never removes the flow.
import { Op } from '../ir/instructions.ts';
import { isSecondHand } from '../models/kinds.ts';
import type { Flow } from '../taint/solve.ts';
import type { Sink } from '../taint/summary.ts';
import { Flag } from '../taint/treatment.ts';
import type { Confidence, ConfidenceReason } from './result.ts';

export const CONFIDENCES: Confidence[] = ['Low', 'Medium', 'High'];

/** Columns that hold numbers and timestamps, whoever wrote the row. A `date` is often a form's own text. */
export const NOT_TEXT =
  /^(_?id|pk|uuid|count|total|price|amount|quantity|created|updated)$|_(id|at|count)$|[a-z](Id|At|Count)$/;
/** Fields that a server fills with markup of its own making. */
const MARKUP = /html|markup|rendered|template|svg/i;
/** Fields that people fill in. */
const FREE_TEXT = /(name|title|label|subject|text|comment|description|note|email|author|user|bio)$/i;

function printedField({ site, fn: { body, base } }: Sink): string {
  const value = (site?.args[0]?.node ?? base) - base;
  return body.op(value) === Op.Load ? body.text(value) : '';
}

const fieldNamed = ({ sink, ref }: Flow, pattern: RegExp): string | undefined =>
  [ref.location.key, printedField(sink)].find((name) => pattern.test(name));

const stated = (holds: unknown, code: string, message: string): ConfidenceReason[] =>
  holds ? [{ code, message }] : [];

/** Templates and replies have no types, so only a field's name hints that it holds no text of a user's. */
export function harmlessByName(flow: Flow): ConfidenceReason[] {
  const kind = flow.ref.location.source?.kind;
  if (kind !== 'reply' && !(isSecondHand(kind) && flow.sink.fn.file.isTemplate)) return [];
  const number = fieldNamed(flow, NOT_TEXT);
  if (number) return [{ code: 'name', message: `\`${number}\` is named like an id, a number or a time.` }];
  const markup = kind === 'reply' && fieldNamed(flow, MARKUP);
  return stated(markup, 'name', `\`${markup}\` is named like markup that the server made.`);
}

/** What the analysis could not see on the way. Together these cost one step. */
function doubtsOf(flow: Flow): ConfidenceReason[] {
  const { flags } = flow.ref.treatment;
  const isPlainReply = flow.ref.location.source?.kind === 'reply' && !fieldNamed(flow, FREE_TEXT);
  return [
    ...stated(
      flags & Flag.unknownCall,
      'unknown_call',
      'The value passes through an unknown call, which may clean it.',
    ),
    ...stated(flags & Flag.guessedCall, 'guessed_method', 'A method on the way was matched by its name alone.'),
    ...stated(
      flags & Flag.checked,
      'unrecognised_check',
      'The value is tested on the way, but not in a way known to make it safe here.',
    ),
    ...stated(
      flags & Flag.misplaced,
      'merged_fields',
      'The fields of an object on the way were too many to tell apart.',
    ),
    ...stated(isPlainReply, 'name', 'The field is not named like text that people write.'),
  ];
}

/** Some input is dangerous only if something else holds too. Each costs another step. */
function conditionsOf({ ref, sink, isIndirect }: Flow): ConfidenceReason[] {
  const kind = ref.location.source?.kind;
  return [
    ...stated(
      isIndirect,
      'shared_state',
      'The value waits in shared state, so the sink must run after the code that leaves it there.',
    ),
    ...stated(isSecondHand(kind), 'stored_data', 'The value is input only if someone could store it earlier.'),
    ...stated(kind === 'message', 'queue_message', 'The value is input only if its sender passes input on.'),
    ...stated(
      kind === 'library' && !sink.spec.exported,
      'library_parameter',
      'The value is input only if a user of this library passes input.',
    ),
  ];
}

export interface Rating {
  /** An index into CONFIDENCES. */
  level: number;
  reasons: ConfidenceReason[];
}

export function rate(flow: Flow): Rating {
  const { confidence } = flow.sink.spec;
  const decisive = [
    ...stated(
      flow.ref.treatment.flags & Flag.unanalysed,
      'analysis_limit',
      'The value passes through a function that was not analysed to its end.',
    ),
    ...harmlessByName(flow),
  ];
  const [doubts, conditions] = [doubtsOf(flow), conditionsOf(flow)];
  const steps = Number(doubts.length > 0) + conditions.length;
  const ofModel = stated(
    confidence !== 'High',
    'model',
    "The library's model says that input here is not always a flaw.",
  );
  return {
    level:
      decisive.length > 0 ? 0 : Math.min(CONFIDENCES.indexOf(confidence), Math.max(0, CONFIDENCES.length - 1 - steps)),
    reasons: [...decisive, ...doubts, ...conditions, ...ofModel],
  };
}
