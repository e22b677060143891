import { z } from 'zod'
import type { Api } from './api.ts'
import { trustIn } from './proxy-trust.ts'

export const ARRIVAL_PATH = '/.well-known/tokiba-arrival'
/** The purpose of the key that opens it. Only this installation's servers accept that key. */
export const ARRIVAL_PURPOSE = 'arrival'

/** How a request looked when it reached a server, for `doctor` to compare with what it sent. */
export const Arrival = z.object({
  /** The other end of the connection. */
  peer: z.string(),
  has_forwarded_for: z.boolean(),
  is_peer_trusted: z.boolean(),
  /** The origin that the server takes the visitor to have asked for. */
  protocol: z.string(),
  host: z.string(),
})
export type Arrival = z.infer<typeof Arrival>

export function serveArrival(server: Api, key: Buffer, trustedProxies: string[]): void {
  const config = { access: 'admin', sharedToken: key.toString('hex'), quiet: true } as const
  const isTrusted = trustIn(trustedProxies)
  server.get(ARRIVAL_PATH, { config }, async ({ socket, headers, protocol, host }, reply): Promise<Arrival> => {
    const peer = socket.remoteAddress ?? ''
    void reply.header('cache-control', 'no-store')
    return { peer, has_forwarded_for: 'x-forwarded-for' in headers, is_peer_trusted: isTrusted(peer), protocol, host }
  })
}
