import { PassThrough, type Readable } from 'node:stream'
import { setImmediate as yieldToOthers } from 'node:timers/promises'

const ADDED_AT_ONCE = 500

export interface ZipEntry {
  path: string
  modifiedAtMs?: number
  open(): Promise<Readable | string>
}

/** One entry is open at a time, and is closed if the reader leaves. */
export async function streamZip(entries: readonly ZipEntry[]): Promise<Readable> {
  const { ZipFile } = (await import('yazl')).default
  const zip = new ZipFile()
  const output = zip.outputStream.pipe(new PassThrough())
  const fail = (error: Error): void => void output.destroy(error)
  let reading: Readable | undefined
  zip.on('error', fail)
  output.once('close', () => reading?.destroy())

  async function addAll(): Promise<void> {
    for (const [index, { path, modifiedAtMs, open }] of entries.entries()) {
      zip.addReadStreamLazy(path, modifiedAtMs === undefined ? {} : { mtime: new Date(modifiedAtMs) }, (give) => {
        open().then((content) => {
          const stream = typeof content === 'string' ? new PassThrough().end(content) : content
          reading = stream.on('error', fail)
          if (output.destroyed) stream.destroy()
          else give(null, stream)
        }, fail)
      })
      if ((index + 1) % ADDED_AT_ONCE === 0) await yieldToOthers()
    }
    zip.end()
  }
  addAll().catch(fail)
  return output
}
