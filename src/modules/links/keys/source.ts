import type { LinkRow } from '../tables.ts'

export type KeySeed = Pick<LinkRow, 'owner_id' | 'target'>

/** Proposes keys. Whether one is free is for the database to say. */
export interface KeySource {
  /** `attempt` counts the keys that were already found taken for this link. */
  draw(seed: KeySeed, attempt: number): string | Promise<string>
  /** For a key that was drawn and could not be tried. */
  giveBack?(key: string): Promise<void>
  start?(): Promise<void>
  stop?(): Promise<void>
}
