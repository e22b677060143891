import { createWriteStream } from 'node:fs'
import { Agent, request as httpRequest } from 'node:http'
import { text } from 'node:stream/consumers'
import { finished } from 'node:stream/promises'
import { BROWSER } from '../../harness/links.ts'

export const HOST = 'tokiba.test'
export const SERVERS_HEADER = 'x-upstream'
/** Only ends a request that hangs, which then counts as failed. */
const ANSWER_LIMIT_MS = 60_000
/** Below nginx's own, so that it never closes a connection that is about to be used. */
const IDLE_LIMIT_MS = 10_000

function exchange(options, payload) {
  return new Promise((resolve, reject) => {
    const request = httpRequest(options, (response) => {
      const { statusCode: status, headers } = response
      text(response).then((body) => resolve({ status, headers, body }), reject)
    })
    request.setTimeout(ANSWER_LIMIT_MS, () => request.destroy(new Error('no answer')))
    request.on('error', reject).end(payload)
  })
}

function outcomeOf({ status, headers, body }) {
  return {
    status,
    answer: body && /[/+]json/.test(headers['content-type']) ? JSON.parse(body) : undefined,
    location: headers.location,
    retryAfter: headers['retry-after'],
    servers: headers[SERVERS_HEADER]?.split(/, | : /),
  }
}

const withoutSecrets = (name, value) => (/password|_token$/.test(name) ? undefined : value)

/** Sends each request once, to a region's nginx, and keeps it with its answer in `history` and in a file of JSON lines. */
export function createRecorder(ports, path) {
  const history = []
  const file = createWriteStream(path)
  const agent = new Agent({ keepAlive: true, timeout: IDLE_LIMIT_MS })
  const origin = performance.now()
  const now = () => Math.round((performance.now() - origin) * 1000) / 1000

  function note(entry) {
    history.push(entry)
    file.write(`${JSON.stringify(entry, withoutSecrets)}\n`)
    return entry
  }

  async function send({ headers, ...request }) {
    const { region, method, path, body } = request
    const options = { agent, host: '127.0.0.1', port: ports[region], method, path, headers: { host: HOST, ...headers } }
    if (body) options.headers['content-type'] = 'application/json'
    const start = now()
    const outcome = await exchange(options, JSON.stringify(body))
      .then(outcomeOf)
      .catch((error) => ({ status: 0, error: error.message }))
    return note({ ...request, start, end: now(), ...outcome })
  }

  return {
    history,
    now,
    note,
    /** `about` holds what the checks need to know beyond the request itself, and `headers`. */
    call(op, region, person, method, path, body, about = {}) {
      const headers = { ...person?.headers, ...about.headers }
      return send({ op, region, user: person?.name, method, path: `/api/v1${path}`, body, ...about, headers })
    },
    visit: (op, region, key) => send({ op, region, method: 'GET', path: `/${key}`, headers: BROWSER }),
    close() {
      agent.destroy()
      return finished(file.end())
    },
  }
}
