import { Agent, request } from 'node:http'
import { listen } from '../harness/live.js'

/** A browser's six, less that of the stream. */
const CONNECTIONS = 5
const SILENCE_LIMIT_MS = 60_000
const RETRY_DELAYS_MS = [1000, 2000]
const FIRST_RECONNECT_MS = 1000
const LAST_RECONNECT_MS = 30_000

/**
 * One person's connections, which retry and reconnect as web/kit/query-client.ts and web/kit/live-stream.ts do. `counts`
 * gains each request that was `refused` and each stream that was `dropped`. Once it is closed, its waits never end.
 */
export function openBrowser(port, { accessToken, viewToken }, counts) {
  const agent = new Agent({ keepAlive: true, maxSockets: CONNECTIONS })
  const timers = new Set()
  let isClosed = false
  let closeStream

  function wait(ms) {
    return new Promise((resolve) => {
      if (isClosed) return
      const timer = setTimeout(() => resolve(timers.delete(timer)), ms)
      timers.add(timer)
    })
  }

  /** The status is 0 if no answer came. */
  function send(method, path, json) {
    const headers = { authorization: `Bearer ${accessToken}`, ...(json && { 'content-type': 'application/json' }) }
    const options = {
      host: '127.0.0.1',
      port,
      method,
      path: `/api/v1${path}`,
      headers,
      agent,
      timeout: SILENCE_LIMIT_MS,
    }
    return new Promise((resolve) => {
      if (isClosed) return
      const fail = (error) => isClosed || resolve({ status: 0, body: error.message })
      const sent = request(options, (response) => {
        const chunks = []
        response.on('data', (chunk) => chunks.push(chunk)).on('error', fail)
        response.on('end', () => resolve({ status: response.statusCode, body: Buffer.concat(chunks) }))
      })
      sent.on('timeout', () => sent.destroy(new Error('The server stopped answering'))).on('error', fail)
      sent.end(json && JSON.stringify(json))
    })
  }

  return {
    wait,
    /** The answer's bytes, or undefined if an overloaded server refused every try. */
    async get(path) {
      for (let tries = 0; ; tries++) {
        const { status, body } = await send('GET', path)
        if (status === 200) return body
        if (status !== 0 && status !== 503) throw new Error(`GET ${path} answered ${status}: ${body}`)
        counts.refused++
        if (tries === RETRY_DELAYS_MS.length) return undefined
        await wait(RETRY_DELAYS_MS[tries])
      }
    },
    async post(path, json) {
      const { status, body } = await send('POST', path, json)
      if (status === 0 || status >= 300) throw new Error(`POST ${path} answered ${status}: ${body}`)
      return JSON.parse(body)
    },
    /** Resolves when the stream first opens, and rejects if it does not. */
    follow(topics, { onReady, onEvent }) {
      const target = { port, topics, headers: { cookie: `tokiba_view=${viewToken}` } }
      return new Promise((resolve, reject) => {
        let failures = 0
        function open() {
          closeStream = listen(target, {
            onEvent,
            onReady() {
              failures = 0
              onReady()
              resolve()
            },
            onEnd(error) {
              reject(error)
              counts.dropped++
              const delayMs = Math.min(FIRST_RECONNECT_MS * 2 ** failures++, LAST_RECONNECT_MS)
              void wait(delayMs * (0.5 + Math.random() / 2)).then(open)
            },
          })
        }
        open()
      })
    },
    close() {
      isClosed = true
      for (const timer of timers) clearTimeout(timer)
      closeStream?.()
      agent.destroy()
    },
  }
}
