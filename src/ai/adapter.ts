// The one interface of the AI runtimes. An adapter only speaks its wire format: `AiSession` budgets, traces and checks.
import type { HaltCause } from '../contract/ai.ts';
import type { AiRuntime } from '../contract/runtimes.ts';

export interface Usage {
  /** Without the tokens that the cache served or wrote. */
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** When the runtime itself says what it charged. */
  usdMicros?: number;
}

export const NO_USAGE: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

export function tokensOf({ input, output, cacheRead, cacheWrite }: Usage): number {
  return input + output + cacheRead + cacheWrite;
}

export interface ModelRequest {
  model: string | null;
  /** The same for all tasks of a kind, so that it can be cached. It ends with the schema. */
  system: string;
  prompt: string;
  /** JSON Schema of the answer. */
  schema: Record<string, unknown>;
  maxOutputTokens: number;
  /** The most that this call may spend, for a runtime that can stop itself. */
  maxUsdMicros: number;
}

/** What an adapter reports while a call is under way. */
export interface CallListener {
  text(chunk: string): void;
  toolStarted(name: string, detail?: string): void;
  toolFinished(name: string, ok: boolean): void;
  /** The whole call's usage so far. `final` once no more will be added. */
  usage(total: Usage, final: boolean): void;
  /** The model that really answers. */
  model(name: string): void;
}

export interface BudgetedListener extends CallListener {
  /**
   * For a call of many requests: whether the caps have room for the most that the next could use. If not, the call is
   * stopped. Without `usdMicros`, the session's own price counts.
   */
  admits(most: Pick<Usage, 'input' | 'output' | 'usdMicros'>): boolean;
}

export interface Adapter {
  readonly runtime: AiRuntime;
  /** The most tokens that the runtime adds to a prompt. */
  readonly overheadTokens: number;
  /** The longest answer, unless the config says otherwise. */
  readonly maxOutputTokens: number;
  /** Whether its usage carries a cost, whatever the model. */
  readonly reportsCost?: boolean;
  /** A call can use more than these two allow for, as an agent program's can. */
  readonly mayOverrun?: boolean;
  /** Null when the runtime chooses. */
  model(signal: AbortSignal): Promise<string | null>;
  /** Gives the answer's text, or throws `CallFailure`. It must end soon after `signal` aborts. */
  complete(request: ModelRequest, listener: BudgetedListener, signal: AbortSignal): Promise<string>;
}

export class CallFailure extends Error {
  override readonly cause: HaltCause;
  /** The request was turned away before a model read it, so it cost nothing. */
  readonly unbilled: boolean;

  constructor(cause: HaltCause, message: string, { unbilled = false } = {}) {
    super(message);
    this.cause = cause;
    this.unbilled = unbilled;
  }
}

export function answerTooLong(): CallFailure {
  return new CallFailure(
    'malformed_output',
    "The answer was cut at its length limit: [ai] max_output_tokens, or the model's context.",
  );
}
