import { hash } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { onTestFinished } from 'vitest'

const KEY = 'key-of-the-fake'

/** The numbers of google.security.safebrowsing.v5. */
export const THREAT = { MALWARE: 1, SOCIAL_ENGINEERING: 2, UNWANTED_SOFTWARE: 3, POTENTIALLY_HARMFUL_APPLICATION: 4 }
export const ATTRIBUTE = { CANARY: 1, FRAME_ONLY: 2 }

const varint = (value) => (value < 128 ? [value] : [(value % 128) + 128, ...varint(Math.floor(value / 128))])
const numberField = (number, value) => [number * 8, ...varint(value)]
const bytesField = (number, bytes) => [number * 8 + 2, ...varint(bytes.length), ...bytes]

function fullHashOf([hex, details]) {
  const detailOf = ([type, ...attributes]) => [
    ...numberField(1, type),
    ...(attributes.length > 0 ? bytesField(2, attributes) : []),
  ]
  return [...bytesField(1, Buffer.from(hex, 'hex')), ...details.flatMap((detail) => bytesField(2, detailOf(detail)))]
}

/**
 * `hashes:search` on loopback, from the API's protobuf definition. `env` points a server at it: never set the key
 * without the URL. While `fault` is a function, that answers instead.
 */
export async function startSafeBrowsing() {
  const listed = new Map()
  const fake = {
    requests: [],
    cacheSeconds: 300,
    fault: undefined,
    /** Each detail is a threat type, followed by its attributes. */
    list: (expression, ...details) => listed.set(hash('sha256', expression), details),
    listHash: (hex, ...details) => listed.set(hex, details),
    clear: () => listed.clear(),
    goDown() {
      fake.fault = (response) => response.writeHead(503).end()
    },
  }
  const server = createServer((request, response) => {
    const url = new URL(request.url, 'http://fake')
    const prefixes = url.searchParams.getAll('hashPrefixes').map((text) => Buffer.from(text, 'base64').toString('hex'))
    fake.requests.push({ url: request.url, prefixes })
    if (fake.fault) return fake.fault(response)
    if (request.method !== 'GET' || url.pathname !== '/v5/hashes:search') return response.writeHead(404).end()
    if ((request.headers['x-goog-api-key'] ?? url.searchParams.get('key')) !== KEY) return response.writeHead(403).end()
    if (prefixes.length === 0 || prefixes.length > 1000 || prefixes.some((prefix) => prefix.length !== 8)) {
      return response.writeHead(400).end()
    }
    const found = [...listed].filter(([hex]) => prefixes.includes(hex.slice(0, 8)))
    const body = [
      ...found.flatMap((each) => bytesField(1, fullHashOf(each))),
      ...bytesField(2, numberField(1, fake.cacheSeconds)),
    ]
    response.writeHead(200, { 'content-type': 'application/x-protobuf' }).end(Buffer.from(body))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const url = `http://127.0.0.1:${server.address().port}`
  return Object.assign(fake, { env: { TOKIBA_LINKS_SAFE_BROWSING_KEY: KEY, TOKIBA_LINKS_SAFE_BROWSING_URL: url } })
}
