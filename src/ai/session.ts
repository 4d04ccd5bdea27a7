// The only way to a model. Every call is budgeted, traced, logged and checked here, and ends in exactly one
// `TaskFinished` or `TaskHalted`.
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { z } from 'zod';
import type { AiTaskKind, Halt, Trace } from '../contract/ai.ts';
import type { AiEvent } from '../contract/events.ts';
import { messageOf } from '../platform/errors.ts';
import { redact } from '../platform/redact.ts';
import { Semaphore } from '../platform/semaphore.ts';
import { type Adapter, CallFailure, NO_USAGE, tokensOf, type Usage } from './adapter.ts';
import { jsonSchemaOf, parseAnswer, withSchema } from './answer.ts';
import { type Amount, Budget } from './budget.ts';
import { type Bill, CallMeter } from './call-meter.ts';
import { ConversationLog } from './conversation-log.ts';
import { DEAREST_PRICE, listPriceOf, type Price, worstCostOf } from './prices.ts';

/** No tokeniser averages this many. */
const MAX_BYTES_PER_TOKEN = 16;
const MAX_MESSAGE_LENGTH = 600;

export interface Task<Value> {
  kind: AiTaskKind;
  /** What is asked about, in a few words. */
  subject: string;
  system: string;
  /** Put scanned code and target replies through `fenced`, with their secrets masked. */
  prompt: string;
  schema: z.ZodType<Value>;
  /** For the verifier pass alone. */
  findingId?: string;
  /** The trace's `verifier_blob`. It is given the answer, if there was one. */
  blob?(answer: Value | undefined): Record<string, unknown> | null;
  /** In place of the session's own. */
  adapter?: Adapter;
  timeoutMs?: number;
  /** Where the conversation log goes. */
  folder?: string;
  /** An agent of many turns: it holds all the budget that is free, and is stopped when it has used that up. */
  openEnded?: boolean;
  /** Masks further secrets in the log, the events and a halt's message. */
  mask?(text: string): string;
}

type Ending<Value> = { ok: true; value: Value } | { ok: false; halt: Halt };
export type Outcome<Value> = { trace: Trace } & Ending<Value>;

export interface SessionOptions {
  adapter: Adapter;
  ids: { run_id: string; project_id: string };
  /** For conversation logs. */
  folder: string;
  caps: Amount;
  /** In place of the list price. */
  price?: Price;
  maxOutputTokens?: number;
  concurrency: number;
  timeoutMs: number;
  /** Stops the calls in flight, and those that wait. */
  signal: AbortSignal;
  publish(event: AiEvent): void;
  record(trace: Trace): Promise<void>;
  /** Given the trace that a call in flight should get if the daemon dies before `record`. */
  noteOpen?(trace: Trace): void;
}

interface Call {
  traceId: string;
  taskId: string;
  adapter: Adapter;
  log: ConversationLog;
  mask(text: string): string;
  startedAt: number;
  bill: Bill;
}

const CUT_OFF: Halt = {
  reason: 'OperatorCancelled',
  cause: 'cancelled',
  message: 'The daemon stopped unexpectedly during this call.',
};

function haltOf(error: unknown, { mask }: Call): Halt {
  const cause = error instanceof CallFailure ? error.cause : 'unavailable';
  const reason =
    cause === 'budget' ? 'BudgetCapReached' : cause === 'cancelled' ? 'OperatorCancelled' : 'UpstreamRefused';
  return { reason, cause, message: mask(messageOf(error)).replaceAll('\0', '').slice(0, MAX_MESSAGE_LENGTH) };
}

export class AiSession {
  readonly #options: SessionOptions;
  readonly #budget: Budget;
  readonly #slots: Semaphore;
  #priceKnown = true;

  constructor(options: SessionOptions) {
    this.#options = options;
    this.#budget = new Budget(options.caps);
    this.#slots = new Semaphore(options.concurrency);
  }

  get adapter(): Adapter {
    return this.#options.adapter;
  }

  /** Rejects only if the trace cannot be stored: whatever goes wrong with the call is its outcome. */
  async ask<Value>(task: Task<Value>): Promise<Outcome<Value>> {
    const { signal, folder, publish, record } = this.#options;
    const suffix = `${Date.now().toString(16)}-${randomBytes(4).toString('hex')}`;
    const id = `trace-${suffix}`;
    const mask = (text: string): string => redact(task.mask?.(text) ?? text);
    const call: Call = {
      traceId: id,
      taskId: `task-${suffix}`,
      adapter: task.adapter ?? this.adapter,
      log: new ConversationLog(join(task.folder ?? folder, `${id}.jsonl`), mask),
      mask,
      startedAt: Date.now(),
      bill: { usage: NO_USAGE, usdMicros: 0, estimated: false, model: null },
    };
    const result = await this.#slots
      .run(async () => parseAnswer(redact(await this.#complete(task, call)), task.schema), signal)
      .then(
        (value) => ({ ok: true as const, value }),
        (error: unknown) => ({
          ok: false as const,
          halt: haltOf(signal.aborted ? new CallFailure('cancelled', messageOf(signal.reason)) : error, call),
        }),
      );
    if (!result.ok) call.log.add('halt', result.halt.message);

    const trace = this.#traceOf(task, call, result);
    try {
      await record(trace);
    } finally {
      const names = { task_id: call.taskId, trace_id: id };
      publish(result.ok ? { kind: 'TaskFinished', ...names } : { kind: 'TaskHalted', ...names, ...result.halt });
    }
    return { ...result, trace };
  }

  #traceOf<Value>(task: Task<Value>, call: Call, result: Ending<Value>): Trace {
    const { usage, usdMicros, estimated, model } = call.bill;
    return {
      id: call.traceId,
      ...this.#options.ids,
      finding_id: task.findingId ?? null,
      task_id: call.taskId,
      task_kind: task.kind,
      subject: redact(task.subject),
      runtime: call.adapter.runtime,
      model,
      halt: result.ok ? null : result.halt,
      tokens_in: tokensOf(usage) - usage.output,
      tokens_out: usage.output,
      cache_hits: usage.cacheRead,
      cache_misses: usage.cacheWrite,
      spent_usd_micros: usdMicros,
      usage_estimated: estimated,
      conversation_log_path: call.log.path,
      verifier_blob: task.blob?.(result.ok ? result.value : undefined) ?? null,
      started_at: call.startedAt,
      duration_ms: Math.max(0, Date.now() - call.startedAt),
    };
  }

  async #complete<Value>(task: Task<Value>, call: Call): Promise<string> {
    const { publish, signal: runSignal, ids } = this.#options;
    const { adapter, log, taskId } = call;
    const schema = jsonSchemaOf(task.schema);
    const system = redact(withSchema(task.system, schema));
    const prompt = redact(task.prompt);
    const model = await adapter.model(runSignal);
    call.bill.model = model;

    const price = this.#options.price ?? (adapter.runtime === 'local-llm' ? undefined : listPriceOf(model));
    const heldPrice = price ?? (adapter.reportsCost || adapter.runtime === 'anthropic' ? DEAREST_PRICE : undefined);
    const maxOutputTokens = this.#options.maxOutputTokens ?? adapter.maxOutputTokens;
    // No token is shorter than a byte.
    const promptBytes = Buffer.byteLength(system + prompt);
    const mostInput = promptBytes + adapter.overheadTokens;
    const most: Amount = {
      tokens: mostInput + maxOutputTokens,
      usdMicros: heldPrice ? worstCostOf(mostInput, maxOutputTokens, heldPrice) : 0,
    };
    const hold = await this.#budget.reserve(most, runSignal, {
      openEnded: task.openEnded,
      mayOverrun: adapter.mayOverrun,
    });

    call.startedAt = Date.now();
    log.add('system', system);
    log.add('user', prompt);
    const stopping = new AbortController();
    const stop = (failure: unknown): void => stopping.abort(failure);
    const cancel = (): void => stop(runSignal.reason);
    runSignal.addEventListener('abort', cancel);
    const timeoutMs = task.timeoutMs ?? this.#options.timeoutMs;
    const late = new CallFailure('timeout', `The call passed its limit of ${timeoutMs / 1000} s.`);
    const timer = setTimeout(stop, timeoutMs, late);
    const maxTextBytes = (task.openEnded ? hold.amount.tokens : maxOutputTokens) * MAX_BYTES_PER_TOKEN;
    const noteOpen = (usage: Usage): void => {
      const bill = { usage, usdMicros: null, estimated: true, model };
      this.#options.noteOpen?.(this.#traceOf(task, { ...call, bill }, { ok: false, halt: CUT_OFF }));
    };
    const meter = new CallMeter({
      ...{ taskId, publish, log, hold, price, heldPrice, promptBytes, maxTextBytes, stop },
      mask: call.mask,
      onUsage: task.openEnded ? noteOpen : undefined,
    });
    noteOpen(meter.estimate);
    let answer: string | null = null;
    let unbilled = false;
    try {
      runSignal.throwIfAborted();
      const request = { model, system, prompt, schema, maxOutputTokens, maxUsdMicros: hold.amount.usdMicros };
      answer = await adapter.complete(request, meter, stopping.signal);
      stopping.signal.throwIfAborted();
      return answer;
    } catch (error) {
      const failure = stopping.signal.aborted ? stopping.signal.reason : error;
      unbilled = failure instanceof CallFailure && failure.unbilled;
      throw failure;
    } finally {
      clearTimeout(timer);
      runSignal.removeEventListener('abort', cancel);
      const bill = meter.close(answer, unbilled);
      call.bill = { ...bill, model: bill.model ?? model };
      this.#priceKnown &&= bill.usdMicros !== null;
      const { tokens, usdMicros } = this.#budget.spent;
      const spent = { spent_usd_micros: usdMicros, spent_tokens: tokens, price_known: this.#priceKnown };
      publish({ kind: 'BudgetTick', task_id: taskId, run_id: ids.run_id, ...spent });
    }
  }
}
