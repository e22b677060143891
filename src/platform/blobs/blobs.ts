import type { Readable } from 'node:stream'

export interface StoredBlob {
  /** `AREA/SHA-256`. Equal content in one area has one key, so delete a key only when nothing refers to it. */
  key: string
  sizeBytes: number
}

/** Columns whose text holds the keys of files that must exist. `where` is SQL that leaves out rows whose files need not. */
export interface FileReference {
  table: string
  columns: string[]
  where?: string
}

export type Content = Uint8Array | AsyncIterable<Uint8Array>

/** Files that never change once stored. */
export interface Blobs {
  /** Equal in processes that see the same files. It is no secret. */
  storeId: string
  /** Streams the content in, and resolves once it is durable. `area` is its owner, such as `judge`. */
  put(area: string, content: Content): Promise<StoredBlob>
  /** Undefined when there is no such file. */
  read(key: string): Promise<Readable | undefined>
  /** For a file that a row refers to. Throws when there is none, and says where it was looked for. */
  open(key: string): Promise<Readable>
  /** A file on this machine with that content, to read within three hours and not to change. Throws when there is none. */
  localPath(key: string): Promise<string>
  delete(key: string): Promise<void>
  /** Removes what interrupted uploads left behind, and old local copies. */
  sweep(nowMs: number): Promise<void>
}

/** Throws unless it is a key, so that none can name a path outside the store. */
export function parseKey(key: string): { area: string; hash: string } {
  const [, area, hash] = /^([a-z-]+)\/([0-9a-f]{64})$/.exec(key) ?? []
  if (!area || !hash) throw new Error(`Not a file key: ${JSON.stringify(key)}`)
  return { area, hash }
}
