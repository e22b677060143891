import { createHash } from 'node:crypto'
import semverValid from 'semver/functions/valid.js'
import { z } from 'zod'

/** An archive is a gzipped tar of the header, the contents and the seal, in that order. */
export const HEADER_NAME = 'tokiba-backup.json'
export const SEAL_NAME = 'seal.json'
export const FORMAT = 1

export const Header = z.object({
  format: z.number(),
  version: z.string().refine((text) => semverValid(text) !== null),
  created_at: z.iso.datetime(),
  /** The object store that holds the files, which the archive then lacks. */
  bucket: z.string().nullable(),
})
export type Header = z.infer<typeof Header>

export interface Seal {
  add(name: string, bytes: number, sha256: string): void
  text(): string
}

/** One hash over every entry's name, size and hash, so that its size does not grow with their number. */
export function createSeal(): Seal {
  const all = createHash('sha256')
  let entries = 0
  return {
    add(name, bytes, sha256) {
      all.update(`${sha256} ${bytes} ${name}\n`)
      entries++
    },
    text: () => JSON.stringify({ entries, sha256: all.digest('hex') }),
  }
}
