import type { ErrorCode, RefusalOptions } from '../../contracts/errors.ts'

/** Functions whose arguments and results can be cloned. */
export type Calls = Record<string, (...parameters: never[]) => unknown>

export type Request = { id: number; name: string; parameters: unknown[] } | 'close'

export type Answer =
  | { id: number; result: unknown }
  | { id: number; error: unknown }
  | { id: number; refusal: { code: ErrorCode; detail: string; options: RefusalOptions } }
