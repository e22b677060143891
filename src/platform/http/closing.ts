import type { Socket } from 'node:net'
import type { Api } from './api.ts'

const GRACE_MS = 5000

/** On closing, requests under way get a few seconds to finish, and no unused connection holds the server up. */
export function closePromptly(server: Api): void {
  const sockets = new Set<Socket>()
  server.server.on('connection', (socket) => {
    sockets.add(socket)
    socket.once('close', () => sockets.delete(socket))
  })
  let sweep: NodeJS.Timeout | undefined
  server.addHook('preClose', async () => {
    const deadline = performance.now() + GRACE_MS
    sweep = setInterval(() => {
      server.server.closeIdleConnections()
      // Browsers connect ahead of need, and Node does not count such a connection as idle.
      for (const socket of sockets) if (socket.bytesRead === 0 || performance.now() > deadline) socket.destroy()
    }, 20)
  })
  server.addHook('onClose', async () => clearInterval(sweep))
}
