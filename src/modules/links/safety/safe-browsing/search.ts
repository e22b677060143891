import { SECOND_MS } from '../../../../platform/clock.ts'
import type { SafeBrowsingSettings } from '../../../../platform/config/links/safety-settings.ts'
import { type Answer, readAnswer } from './answer.ts'

const TIME_OUT_MS = 3 * SECOND_MS
const MAX_ANSWER_BYTES = 1024 * 1024

async function readBody({ body }: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of body ?? []) {
    size += chunk.length
    if (size > MAX_ANSWER_BYTES) throw new Error('Its answer is too large')
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** One call of `hashes:search`, for prefixes in hex. The key goes in a header, so that no error or log can quote it. */
export async function searchHashes({ url, key }: SafeBrowsingSettings, prefixes: string[]): Promise<Answer> {
  const query = new URLSearchParams({ alt: 'proto' })
  for (const prefix of prefixes) query.append('hashPrefixes', Buffer.from(prefix, 'hex').toString('base64'))
  const response = await fetch(`${url}/v5/hashes:search?${query}`, {
    headers: { 'x-goog-api-key': key, accept: 'application/x-protobuf', 'user-agent': 'Tokiba' },
    redirect: 'error',
    signal: AbortSignal.timeout(TIME_OUT_MS),
  })
  const body = await readBody(response)
  if (!response.ok) throw new Error(`It answered with status ${response.status}`)
  if (/^text\/|json/.test(response.headers.get('content-type') ?? '')) throw new Error('Its answer is not protobuf')
  return readAnswer(body)
}
