import type { Clock } from '../../platform/clock.ts'
import type { Seal } from '../../platform/seal.ts'

/** Data that a browser or a job carries for a while. Any process can open it, and nobody else can read or change it. */
export interface Envelopes {
  close(purpose: string, content: object, expiresAt: number): string
  /** Undefined when it is forged, too old or made for another purpose. */
  open<Content>(purpose: string, sealed: string): Content | undefined
}

export function createEnvelopes(seal: Seal, clock: Clock): Envelopes {
  return {
    close: (purpose, content, expiresAt) => seal.close(purpose, JSON.stringify({ content, expiresAt })),
    open(purpose, sealed) {
      const opened = JSON.parse(seal.open(purpose, sealed) ?? 'null')
      return opened && opened.expiresAt > clock.now() ? opened.content : undefined
    },
  }
}
