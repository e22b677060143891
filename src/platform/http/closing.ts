import { Server, type Socket } from 'node:net'
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import type { Api } from './api.ts'

const GRACE_MS = 5000
const SWEEP_MS = 20
/** A proxy must close its idle connections sooner than this. */
const PROXY_IDLE_MS = 5000
export const LINGER_LIMIT_MS = 10_000
const LULL_LIMIT_MS = 1000

declare module 'fastify' {
  interface FastifyInstance {
    /**
     * Like `close`, but leaves idle connections for the proxy to close. It may be sending a write on one at any moment,
     * and would not send that again elsewhere.
     */
    closeBehindProxy(): Promise<void>
  }
}

/** On closing, requests under way get a few seconds to finish, and no unused connection holds the server up. */
export function closePromptly(server: Api): void {
  const http = server.server
  const sockets = new Set<Socket>()
  let accepted = 0
  let isBehindProxy = false
  http.on('connection', (socket) => {
    accepted++
    sockets.add(socket)
    socket.once('close', () => sockets.delete(socket))
  })

  /** The system resets the connections that still wait to be accepted, so this waits for a short turn with none. */
  async function stopListeningInLull(): Promise<void> {
    const deadline = performance.now() + LULL_LIMIT_MS
    for (let isLull = false; !isLull && performance.now() < deadline; ) {
      await nextTurn()
      const [before, startedAt] = [accepted, performance.now()]
      await nextTurn()
      isLull = accepted === before && performance.now() - startedAt < 0.2
    }
    // The HTTP server's own `close` would also end the idle connections.
    Server.prototype.close.call(http)
  }

  async function linger(): Promise<void> {
    const deadline = performance.now() + LINGER_LIMIT_MS
    let [bytes, movedAt] = [0, performance.now()]
    while (sockets.size > 0 && performance.now() < Math.min(deadline, movedAt + PROXY_IDLE_MS)) {
      await sleep(SWEEP_MS)
      let total = 0
      for (const socket of sockets) total += socket.bytesWritten
      if (total > bytes) movedAt = performance.now()
      bytes = total
    }
  }

  function sweep(): void {
    const deadline = performance.now() + GRACE_MS
    const timer = setInterval(() => {
      http.closeIdleConnections()
      // Browsers connect ahead of need, and Node does not count such a connection as idle.
      for (const socket of sockets) if (socket.bytesRead === 0 || performance.now() > deadline) socket.destroy()
    }, SWEEP_MS)
    http.once('close', () => clearInterval(timer))
  }

  // Fastify calls this after every `preClose` hook, and so after the live streams have ended. It has no hook there.
  const closeHttp = http.close.bind(http)
  http.close = (done) => {
    void (isBehindProxy ? linger() : Promise.resolve()).then(() => {
      sweep()
      closeHttp(done)
    })
    return http
  }

  server.decorate('closeBehindProxy', async () => {
    isBehindProxy = true
    await stopListeningInLull()
    // Not a hook, which a shortcut would pass by.
    http.prependListener('request', (_request, response) => (response.shouldKeepAlive = false))
    await server.close()
  })
}
