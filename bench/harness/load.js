import { once } from 'node:events'
import { connect } from 'node:net'
import { createTally } from './client.js'

const SILENCE_LIMIT_MS = 60_000
const END_OF_HEAD = '\r\n\r\n'
const CONTENT_LENGTH = /\r\ncontent-length: (\d+)/i
/** Every read is turned into text at once, so all connections can share it. */
const buffer = Buffer.alloc(64 * 1024)

function isWhole(answer) {
  const headEnd = answer.indexOf(END_OF_HEAD)
  if (headEnd === -1) return false
  return answer.length >= headEnd + END_OF_HEAD.length + Number(CONTENT_LENGTH.exec(answer)?.[1] ?? 0)
}

export const bodyOf = (answer) => Buffer.from(answer.slice(answer.indexOf(END_OF_HEAD) + END_OF_HEAD.length), 'latin1')

/** Reads without a stream, which would cost a large part of what a bare server spends on the answer. */
function openLine(port) {
  const line = { onText: undefined }
  const callback = (length) => void line.onText(buffer.toString('latin1', 0, length))
  line.socket = connect({ host: '127.0.0.1', port, noDelay: true, onread: { buffer, callback } })
  return line
}

/**
 * Keeps one request under way on each connection to a loopback port, until the time is over or `next()` gives nothing.
 * It gives `{bytes, isRight(answer)}`, where the answer is head and body, a character for each byte. A general load
 * tool would not do: on few cores it is slower than the baseline, which flatters a ratio, and it drops the requests that
 * are under way at the end, which spoils an exact count. A `loadCores` near 1 says that this process was the limit.
 */
export async function load({ port, connections, seconds, next }) {
  const lines = Array.from({ length: connections }, () => openLine(port))
  const tally = createTally()

  const drive = (line, endsAt) =>
    new Promise((resolve, reject) => {
      const { socket } = line
      let request
      let sentAt
      let answer
      function send() {
        request = performance.now() < endsAt && next()
        if (!request) return resolve()
        sentAt = performance.now()
        answer = ''
        socket.write(request.bytes)
      }
      line.onText = (text) => {
        answer += text
        if (!isWhole(answer)) return
        if (!request.isRight(answer)) return reject(new Error(`A wrong answer to\n${request.bytes}\n${answer}`))
        tally.note(sentAt)
        send()
      }
      socket.on('error', reject).on('close', () => reject(new Error('The server closed a connection')))
      socket.setTimeout(SILENCE_LIMIT_MS, () => reject(new Error('The server stopped answering')))
      send()
    })

  try {
    await Promise.all(lines.map(({ socket }) => once(socket, 'connect')))
    const [startedAt, cpuBefore] = [performance.now(), process.cpuUsage()]
    await Promise.all(lines.map((line) => drive(line, startedAt + seconds * 1000)))
    const [ms, { user, system }] = [performance.now() - startedAt, process.cpuUsage(cpuBefore)]
    const { count, p99Ms } = tally.sum()
    return { count, perSecond: (count * 1000) / ms, p99Ms, loadCores: (user + system) / 1000 / ms }
  } finally {
    for (const { socket } of lines) socket.destroy()
  }
}
