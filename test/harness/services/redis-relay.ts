import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { onTestFinished } from 'vitest'

/** A way to the server at `url` that can be cut while the server runs on, until the current test ends. */
export async function startRelay(url) {
  const target = new URL(url)
  const sockets = new Set()
  let isCut = false
  const server = createServer((near) => {
    if (isCut) return near.destroy()
    const far = connect(target.port, target.hostname)
    for (const socket of [near, far]) {
      sockets.add(socket.setNoDelay())
      socket.on('error', () => {}).on('close', () => [near, far].map((each) => sockets.delete(each.destroy())))
    }
    near.pipe(far).pipe(near)
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  function cut() {
    isCut = true
    for (const socket of sockets) socket.destroy()
  }
  onTestFinished(() => {
    cut()
    server.close()
  })
  return {
    url: Object.assign(new URL(url), { port: server.address().port }).href,
    cut,
    mend() {
      isCut = false
    },
  }
}
