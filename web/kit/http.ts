import type { BROWSER_HEADER } from '../../src/contracts/accounts.ts'
import type { ProblemDetails } from '../../src/contracts/common.ts'
import type { ErrorCode, FieldError } from '../../src/contracts/errors.ts'

export const API_ROOT = '/api/v1'

// Typed by the contract, whose value would bring Zod into the bundle.
const browserHeader: typeof BROWSER_HEADER = 'x-tokiba-browser'

/** `network`, with status 0, means that no answer came. */
export type ApiErrorCode = ErrorCode | 'network'

export class ApiError extends Error {
  readonly status: number
  readonly code: ApiErrorCode
  readonly errors: FieldError[]
  readonly retryAfterSeconds: number | undefined

  constructor(status: number, code: ApiErrorCode, detail: string, errors: FieldError[] = [], retryAfter?: number) {
    super(detail)
    this.status = status
    this.code = code
    this.errors = errors
    this.retryAfterSeconds = retryAfter
  }
}

export interface RequestOptions {
  /** Entries that are undefined, null or empty are left out. */
  query?: Record<string, string | number | boolean | null | undefined>
  headers?: Record<string, string>
  signal?: AbortSignal
  /** How to read a successful answer; JSON unless given. */
  as?: 'text' | 'blob'
  /** Told what share of the body has been sent, from 0 to 1. */
  onProgress?(share: number): void
}

/** One request, with no knowledge of the login. Pages use `api`. */
export async function send<Result>(
  method: string,
  path: string,
  body?: unknown,
  options: RequestOptions = {},
): Promise<Result> {
  const isRaw = body === undefined || body instanceof FormData || body instanceof Blob
  try {
    const response = await (options.onProgress ? fetchTelling(options.onProgress) : fetch)(
      apiUrl(path, options.query),
      {
        method,
        headers: { [browserHeader]: '1', ...(isRaw ? {} : { 'content-type': 'application/json' }), ...options.headers },
        body: isRaw ? body : JSON.stringify(body),
        signal: options.signal,
      },
    )
    if (!response.ok) throw await readProblem(response)
    if (options.as) return (await response[options.as]()) as Result
    const text = await response.text()
    return text ? JSON.parse(text) : (undefined as Result)
  } catch (error) {
    if (error instanceof ApiError || options.signal?.aborted) throw error
    throw new ApiError(0, 'network', String(error))
  }
}

/** `fetch` cannot tell how much of a body it has sent. */
function fetchTelling(onProgress: (share: number) => void): (url: string, init: RequestInit) => Promise<Response> {
  return (url, { method = 'POST', headers, body, signal }) =>
    new Promise((resolve, reject) => {
      const request = new XMLHttpRequest()
      request.open(method, url)
      for (const [name, value] of new Headers(headers)) request.setRequestHeader(name, value)
      request.upload.onprogress = ({ loaded, total }) => onProgress(total > 0 ? loaded / total : 0)
      request.onloadend = () => {
        const { status, statusText, responseText } = request
        if (status === 0) return reject(new Error('No answer came'))
        const retryAfter = request.getResponseHeader('retry-after') ?? ''
        resolve(new Response(responseText || null, { status, statusText, headers: { 'retry-after': retryAfter } }))
      }
      signal?.addEventListener('abort', () => request.abort(), { once: true })
      onProgress(0)
      request.send(body as XMLHttpRequestBodyInit)
    })
}

/** Also for an image or a download, which the browser fetches by itself. */
export function apiUrl(path: string, query: RequestOptions['query'] = {}): string {
  const pairs = Object.entries(query).flatMap(([name, value]) => ((value ?? '') === '' ? [] : [[name, String(value)]]))
  return API_ROOT + path + (pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : '')
}

/** A proxy in front of the server answers with its own pages, which carry no code. */
const PROXY_CODES: Record<number, ErrorCode> = { 403: 'forbidden', 413: 'too_large', 429: 'rate_limited' }

async function readProblem(response: Response): Promise<ApiError> {
  const problem: Partial<ProblemDetails> | null = await response.json().catch(() => null)
  const code = (problem?.code as ErrorCode | undefined) ?? PROXY_CODES[response.status] ?? 'unavailable'
  const retryAfter = Number(response.headers.get('retry-after')) || undefined
  return new ApiError(response.status, code, problem?.detail ?? response.statusText, problem?.errors, retryAfter)
}
