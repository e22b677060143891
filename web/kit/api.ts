import { ApiError, type RequestOptions, send } from './http.ts'
import { accessToken, currentUser, LOCKED_OUT, refreshSession, renewIfDue } from './session.ts'

export { API_ROOT, ApiError, type RequestOptions } from './http.ts'

const LOGIN_IN_DOUBT = ['unauthenticated', ...LOCKED_OUT]

async function request<Result>(
  method: string,
  path: string,
  body: unknown,
  options: RequestOptions = {},
): Promise<Result> {
  const userId = currentUser.get()?.id
  const attempt = (token: string | undefined): Promise<Result> => {
    // What one person began is never sent in the name of another, who has since logged in on another tab.
    if (currentUser.get()?.id !== userId) throw new ApiError(401, 'refresh_token_invalid', 'This login has ended')
    const headers = token ? { authorization: `Bearer ${token}`, ...options.headers } : options.headers
    return send(method, path, body, { ...options, headers })
  }

  await renewIfDue()
  const token = accessToken()
  try {
    return await attempt(token)
  } catch (error) {
    if (!token || !(error instanceof ApiError) || !LOGIN_IN_DOUBT.includes(error.code)) throw error
    if (token === accessToken()) await refreshSession()
    return attempt(accessToken())
  }
}

type Read = <Result = void>(path: string, options?: RequestOptions) => Promise<Result>
type Write = <Result = void>(path: string, body?: unknown, options?: RequestOptions) => Promise<Result>

/** Paths are relative to /api/v1. A body is sent as JSON unless it is FormData or a Blob. Rejects with an `ApiError`. */
export const api: { get: Read; delete: Read; post: Write; put: Write; patch: Write } = {
  get: (path, options) => request('GET', path, undefined, options),
  delete: (path, options) => request('DELETE', path, undefined, options),
  post: (path, body, options) => request('POST', path, body, options),
  put: (path, body, options) => request('PUT', path, body, options),
  patch: (path, body, options) => request('PATCH', path, body, options),
}

/** A template tag that keeps each value inside its own segment: apiPath`/links/${key}`. */
export function apiPath(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw({ raw: parts }, ...values.map(encodeURIComponent))
}
