// The baseline: the same answers from a Map, which it reads from standard input. It records nothing.
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

const targets = new Map(await json(process.stdin))

const server = createServer((request, response) => {
  response.writeHead(302, ['location', targets.get(request.url), 'cache-control', 'no-store', 'content-length', '0'])
  response.end()
})
server.listen(0, '127.0.0.1', () => console.log(`port ${server.address().port}`))
