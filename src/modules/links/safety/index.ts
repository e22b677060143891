import type { ModuleDeps } from '../../site/index.ts'
import type { LinksContext } from '../context.ts'
import type { Domains } from '../domains/index.ts'
import type { Part } from '../part.ts'

export interface Screening extends Part {
  /** Refuses with `unsafe_target`. It may call another server, so it never runs in a transaction. */
  check(targets: { field: string; url: string }[]): Promise<void>
  /** Why the URL is refused, without asking another server. */
  checkOffline(url: string): string | undefined
}

export function createScreening(_deps: ModuleDeps, _domains?: Domains): Screening {
  return { check: async () => {}, checkOffline: () => undefined }
}

export function mountSafety(_links: LinksContext, _deps: ModuleDeps): Part {
  return {}
}
