export interface QueryRequest {
  sql: string;
  parameters: readonly unknown[];
}

export type QueryReply = { rows: unknown[]; changes?: number } | { error: string };
