import { createSocket } from 'node:dgram'
import { once } from 'node:events'
import { onTestFinished } from 'vitest'

const HEADER_BYTES = 12
const RESPONSE_CODES = { servfail: 2, nxdomain: 3 }

function readQuestion(query) {
  const labels = []
  let at = HEADER_BYTES
  for (; query[at] > 0; at += query[at] + 1) labels.push(query.toString('latin1', at + 1, at + 1 + query[at]))
  return { name: labels.join('.').toLowerCase(), bytes: query.subarray(HEADER_BYTES, at + 5) }
}

/** It points to the question's name, and may be cached for an hour. */
function textRecord(pieces) {
  const data = Buffer.concat([pieces].flat().map((piece) => Buffer.from([piece.length, ...Buffer.from(piece)])))
  return Buffer.from([0xc0, HEADER_BYTES, 0, 16, 0, 1, 0, 0, 14, 16, data.length >> 8, data.length & 255, ...data])
}

/**
 * A DNS server (RFC 1035) on loopback until the test ends. `zone[name]` is a list of TXT records, each a text or its
 * pieces, or else 'servfail' or 'silent'. `env` makes a server ask this one alone.
 */
export async function startDnsServer() {
  const zone = {}
  const socket = createSocket('udp4', (query, { port, address }) => {
    const { name, bytes } = readQuestion(query)
    const entry = zone[name] ?? 'nxdomain'
    if (entry === 'silent') return
    const records = Array.isArray(entry) ? entry.map(textRecord) : []
    const header = [query[0], query[1], 0x85, 0x80 | (RESPONSE_CODES[entry] ?? 0), 0, 1, 0, records.length, 0, 0, 0, 0]
    socket.send(Buffer.concat([Buffer.from(header), bytes, ...records]), port, address)
  })
  await once(socket.bind(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void socket.close())
  return { zone, env: { TOKIBA_LINKS_DNS_SERVERS: `127.0.0.1:${socket.address().port}` } }
}
