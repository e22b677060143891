import { once } from 'node:events'
import { connect } from 'node:net'
import { createHistogram } from 'node:perf_hooks'
import { setTimeout as sleep } from 'node:timers/promises'

const SILENCE_LIMIT_MS = 60_000
const END_OF_HEAD = '\r\n\r\n'

/** Resolves to a function that sends one request at a time, and gives the answer's status, head and body. */
async function openConnection(port, sockets) {
  const socket = connect({ host: '127.0.0.1', port, noDelay: true })
  sockets.push(socket)
  await once(socket, 'connect')
  let waiter
  let received
  socket.on('data', (chunk) => {
    received = received ? Buffer.concat([received, chunk]) : chunk
    const headEnd = received.indexOf(END_OF_HEAD)
    if (headEnd === -1) return
    const head = received.toString('latin1', 0, headEnd)
    const body = received.subarray(headEnd + END_OF_HEAD.length)
    if (body.length < Number(/\r\ncontent-length: (\d+)/i.exec(head)?.[1] ?? 0)) return
    received = undefined
    waiter.resolve({ status: Number(head.slice(9, 12)), head, text: body.toString() })
  })
  socket.on('error', (error) => waiter?.reject(error))
  socket.on('close', () => waiter?.reject(new Error('The server closed a connection')))
  socket.setTimeout(SILENCE_LIMIT_MS, () => socket.destroy(new Error('The server stopped answering')))
  return (request) =>
    new Promise((resolve, reject) => {
      waiter = { resolve, reject }
      socket.write(request, (error) => error && reject(error))
    })
}

/** Lends `use` a function `send(request)` for a loopback port, which opens as many connections as it needs at once. */
export async function withSender(port, use) {
  const sockets = []
  const idle = []
  async function sendOnAny(request) {
    const send = idle.shift() ?? (await openConnection(port, sockets))
    const answer = await send(request)
    idle.push(send)
    return answer
  }
  try {
    return await use(sendOnAny)
  } finally {
    for (const socket of sockets) socket.destroy()
  }
}

/**
 * Lends `use` a function `call(token, method, path, body)` for the API on a loopback port. It costs a small part of what
 * `fetch` does, and so leaves the server its core. The token is an access token, or `{apiKey}`.
 */
export function withClient(port, use) {
  return withSender(port, (send) =>
    use(async (token, method, path, body) => {
      const json = body === undefined ? '' : JSON.stringify(body)
      const content = json && `content-type: application/json\r\ncontent-length: ${Buffer.byteLength(json)}\r\n`
      const caller = token?.apiKey ? `x-api-key: ${token.apiKey}` : `authorization: Bearer ${token}`
      const head = `${method} /api/v1${path} HTTP/1.1\r\nhost: 127.0.0.1:${port}\r\n${caller}\r\n`
      const { status, text } = await send(`${head}${content}\r\n${json}`)
      if (status >= 300) throw new Error(`${method} ${path} answered ${status}: ${text}`)
      return text && JSON.parse(text)
    }),
  )
}

export function createTally() {
  const microseconds = createHistogram()
  return {
    note: (since) => microseconds.record(Math.ceil((performance.now() - since) * 1000) || 1),
    sum: () => ({
      count: microseconds.count,
      p50Ms: microseconds.percentile(50) / 1000,
      p99Ms: microseconds.percentile(99) / 1000,
      maxMs: microseconds.max / 1000,
    }),
  }
}

/** Works through `inputs` with callers who each wait for their answer, which finds the server's highest rate. */
export async function saturate(callers, inputs, ask, tally = createTally()) {
  const answers = []
  const queue = inputs.entries()
  async function keepAsking() {
    for (const [index, input] of queue) {
      const sentAt = performance.now()
      answers[index] = await ask(input)
      tally.note(sentAt)
    }
  }
  await Promise.all(Array.from({ length: callers }, keepAsking))
  return answers
}

/** Further calls wait their turn here. A saturated server would be slow to accept more connections. */
const MAX_UNDER_WAY = 64

/** Asks on a timetable, however slow the answers. Latency counts from when a call was due, so a stall hides nothing. */
export async function atRate({ perSecond, seconds }, ask) {
  const tally = createTally()
  const startedAt = performance.now()
  const underWay = new Set()
  let failure
  for (let turn = 0; turn < perSecond * seconds && !failure; turn++) {
    const dueAt = startedAt + (turn * 1000) / perSecond
    while (performance.now() < dueAt || underWay.size >= MAX_UNDER_WAY) await sleep(1)
    const asking = ask(turn, dueAt)
      .then(() => tally.note(dueAt))
      .catch((error) => (failure ??= error))
      .finally(() => underWay.delete(asking))
    underWay.add(asking)
  }
  await Promise.all(underWay)
  if (failure) throw failure
  return tally.sum()
}
