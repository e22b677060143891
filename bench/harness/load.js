import { once } from 'node:events'
import { connect } from 'node:net'
import { createHistogram } from 'node:perf_hooks'

const SILENCE_LIMIT_MS = 30_000
const END_OF_HEAD = '\r\n\r\n'

/**
 * Keeps one request under way on each connection to a loopback port. `next()` gives `{bytes, isRight(head)}`, whose
 * answer must have no body. A general load tool would not do: on few cores it is slower than the baseline, which
 * flatters a ratio, and it drops the requests that are under way at the end, which spoils an exact count.
 */
export async function load({ port, connections, seconds, next }) {
  const sockets = Array.from({ length: connections }, () => connect({ host: '127.0.0.1', port, noDelay: true }))
  await Promise.all(sockets.map((socket) => once(socket, 'connect')))
  const microseconds = createHistogram()
  const startedAt = performance.now()
  const endsAt = startedAt + seconds * 1000

  const drive = (socket) =>
    new Promise((resolve, reject) => {
      let request
      let sentAt
      let head
      function send(now) {
        request = next()
        sentAt = now
        head = ''
        socket.write(request.bytes)
      }
      socket.on('data', (chunk) => {
        head += chunk.toString('latin1')
        if (!head.includes(END_OF_HEAD)) return
        if (!request.isRight(head)) return reject(new Error(`A wrong answer to\n${request.bytes}${head}`))
        const now = performance.now()
        microseconds.record(Math.ceil((now - sentAt) * 1000) || 1)
        if (now < endsAt) send(now)
        else resolve()
      })
      socket.on('error', reject).on('close', () => reject(new Error('The server closed a connection')))
      socket.setTimeout(SILENCE_LIMIT_MS, () => reject(new Error('The server stopped answering')))
      send(performance.now())
    })

  try {
    await Promise.all(sockets.map(drive))
  } finally {
    for (const socket of sockets) socket.destroy()
  }
  const { count } = microseconds
  const perSecond = (count * 1000) / (performance.now() - startedAt)
  return { count, perSecond, p99Ms: microseconds.percentile(99) / 1000 }
}
