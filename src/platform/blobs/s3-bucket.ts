import type { IncomingMessage } from 'node:http'
import { PassThrough, pipeline, type Readable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { SECOND_MS } from '../clock.ts'
import type { S3Settings } from '../config/s3-settings.ts'
import { Outage } from '../outage.ts'
import { StartupError } from '../startup-error.ts'
import type { Draft } from './disk.ts'
import { bucketUrl, readStart, S3Refusal, type S3Request, sendToS3 } from './s3-request.ts'

export interface Patience {
  silenceMs: number
  /** The longest wait before each retry. */
  retryDelaysMs: number[]
}

const USUAL: Patience = { silenceMs: 30 * SECOND_MS, retryDelaysMs: [100, 400, 1600, 4000] }
const AT_START: Patience = { silenceMs: 5 * SECOND_MS, retryDelaysMs: [200, 800] }

/** Objects under the prefix. Names need no escaping. */
export interface Bucket {
  put(name: string, file: Draft): Promise<void>
  get(name: string): Promise<Readable | undefined>
  delete(name: string): Promise<void>
}

function mayPass(error: unknown): boolean {
  if (!(error instanceof S3Refusal)) return true
  return error.status >= 500 || [408, 409, 429].includes(error.status) || error.code === 'RequestTimeout'
}

async function retrying<Result>({ retryDelaysMs }: Patience, attempt: () => Promise<Result>): Promise<Result> {
  for (const delayMs of retryDelaysMs) {
    try {
      return await attempt()
    } catch (error) {
      if (!mayPass(error)) throw error
    }
    await sleep((delayMs * (1 + Math.random())) / 2)
  }
  return attempt()
}

/** One line. When every address of a host fails, Node's error has only a code. */
function reasonOf(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException
  return (message || String(code)).replace(/\s+/g, ' ').trim()
}

/** A missing bucket is also a 404, and is a fault. */
function ifNoSuchKey(error: unknown): undefined {
  if (!(error instanceof S3Refusal && error.code === 'NoSuchKey')) throw error
}

export function openBucket(settings: S3Settings, patience: Patience = USUAL): Bucket {
  const send = (name: string, request: Omit<S3Request, 'path'>): Promise<IncomingMessage> =>
    sendToS3(settings, { ...request, path: `/${settings.prefix}${name}` }, patience.silenceMs)

  function failure(verb: string, name: string, error: unknown): Error {
    return new Outage(`The object store did not ${verb} ${name}: ${reasonOf(error)}`)
  }

  async function call<Result>(verb: string, name: string, attempt: () => Promise<Result>): Promise<Result> {
    try {
      return await retrying(patience, attempt)
    } catch (error) {
      throw failure(verb, name, error)
    }
  }

  /** An answer that is cut off goes on from where it stopped. An object never changes, so the parts fit. */
  function resuming(name: string, first: IncomingMessage): Readable {
    let response = first
    let offset = 0
    async function* chunks(): AsyncIterable<Uint8Array> {
      for (let fruitless = 0; ; ) {
        try {
          for await (const chunk of response) {
            offset += chunk.length
            fruitless = 0
            yield chunk
          }
          return
        } catch (error) {
          if (stream.destroyed || offset === Number(first.headers['content-length'])) return
          if (++fruitless > patience.retryDelaysMs.length) throw failure('send', name, error)
        }
        response = await call('send', name, () => send(name, { method: 'GET', headers: { range: `bytes=${offset}-` } }))
        if (stream.destroyed) return void response.destroy()
        if (offset > 0 && response.statusCode !== 206) throw failure('send', name, new Error('it cannot resume'))
      }
    }
    const stream = new PassThrough()
    // The stream itself reports the error. `Readable.from` would not close while it waits for a chunk.
    pipeline(chunks, stream, () => {})
    return stream.once('close', () => response.destroy())
  }

  return {
    async put(name, body) {
      await call('store', name, () => send(name, { method: 'PUT', body }).then(readStart))
    },
    async get(name) {
      const response = await call('send', name, () => send(name, { method: 'GET' }).catch(ifNoSuchKey))
      return response && resuming(name, response)
    },
    async delete(name) {
      await call('delete', name, () => send(name, { method: 'DELETE' }).then(readStart, ifNoSuchKey))
    },
  }
}

function suspectsOf(error: unknown): string {
  if (!(error instanceof S3Refusal)) return 'TOKIBA_S3_ENDPOINT'
  if (error.code === 'NoSuchBucket') return 'TOKIBA_S3_BUCKET'
  if (error.code === 'RequestTimeTooSkewed') return "this machine's clock"
  if (error.status !== 401 && error.status !== 403) return 'TOKIBA_S3_ENDPOINT and TOKIBA_S3_REGION'
  return 'TOKIBA_S3_ACCESS_KEY_ID, TOKIBA_S3_SECRET_ACCESS_KEY and what that key is allowed'
}

/** Changes nothing. It lists, because without that right Amazon answers 403 for a missing file. */
export async function checkBucket(settings: S3Settings, patience: Patience = AT_START): Promise<void> {
  const path = `/?list-type=2&max-keys=1&prefix=${encodeURIComponent(settings.prefix)}`
  try {
    const text = await retrying(patience, () =>
      sendToS3(settings, { method: 'GET', path }, patience.silenceMs).then(readStart),
    )
    if (!text.includes('<ListBucketResult')) throw new Error('it does not answer as S3 does')
  } catch (error) {
    throw new StartupError(
      `The object store at ${bucketUrl(settings)} cannot be used: ${reasonOf(error)}. Check ${suspectsOf(error)}`,
    )
  }
}
