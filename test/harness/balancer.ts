import { once } from 'node:events'
import { Agent, createServer, request } from 'node:http'
import { pipeline } from 'node:stream'

/** Passes each request on, unchanged, to the next of `ports` on loopback. `beforeRequest` is awaited first. */
export async function startBalancer(ports, { port = 0, beforeRequest } = {}) {
  const agent = new Agent({ keepAlive: true })
  let turn = 0
  const server = createServer({ requestTimeout: 0, keepAliveTimeout: 600_000 }, async (incoming, outgoing) => {
    const target = { host: '127.0.0.1', port: ports[turn++ % ports.length], agent }
    await beforeRequest?.()
    const onward = request({ ...target, method: incoming.method, path: incoming.url, headers: incoming.rawHeaders })
    onward.on('error', () => outgoing.headersSent || outgoing.destroy())
    outgoing.on('close', () => outgoing.writableFinished || onward.destroy())
    onward.on('response', (answer) => {
      outgoing.writeHead(answer.statusCode, answer.rawHeaders).flushHeaders()
      // After an early refusal, the rest of an upload is dropped here.
      pipeline(answer, outgoing, () => onward.writableEnded || onward.destroy())
    })
    incoming.pipe(onward).on('close', () => incoming.resume())
  })
  await once(server.listen(port, '127.0.0.1'), 'listening')
  return {
    port: server.address().port,
    /** Takes no new connections, waits for `drained`, and then ends those that are left. */
    async close(drained) {
      server.close()
      try {
        await drained
      } finally {
        server.closeAllConnections()
        agent.destroy()
      }
    },
  }
}
