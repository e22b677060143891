import { fstatSync, ftruncateSync, openSync, readSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import { inspect } from 'node:util'
import type { HostCalls } from './guest/host.ts'
import type { Ending, Job } from './messages.ts'
import { revive } from './revive.ts'

const [INPUT, ERROR] = [0, 2]
/** A small output limit should not turn a stack trace into OLE. */
const MIN_ERROR_BYTES = 8 * 1024 * 1024

export interface Control {
  sleep(ms: number): void
  end(ending: Ending): never
}

/**
 * All that a program can ask of the world. Any argument may be forged, so a file is a place in a list that was fixed
 * before it started, and never a path.
 */
export function openHostCalls(job: Job, control: Control & { locate(trace: string): string }): HostCalls {
  const { limits } = job
  const files = [...job.streams, ...job.files.map((name) => join(job.folder, name))].map((path, index) => {
    const fd = openSync(path, index === INPUT ? 'r' : 'r+')
    return {
      fd,
      size: fstatSync(fd).size,
      maxBytes: Math.max(limits.outputKb * 1024, index === ERROR ? MIN_ERROR_BYTES : 0),
    }
  })
  let idleMs = 0

  function fileAt(index: number): (typeof files)[number] {
    const file = Number.isInteger(index) && files[index]
    if (!file) throw new Error('EBADF: bad file descriptor')
    return file
  }

  function read(index: number, position: number, length: number): ArrayBuffer {
    const { fd, size } = fileAt(index)
    const bytes = new Uint8Array(Math.max(0, Math.min(length, size - position)))
    readSync(fd, bytes, 0, bytes.length, position)
    return bytes.buffer
  }

  /** Output that was cut short by a full disk must not be judged, and a program could catch an exception. */
  function orGiveUp(change: () => void): void {
    try {
      change()
    } catch (error) {
      writeSync(ERROR, `the output of a run cannot be written: ${error}`)
      process.exit(1)
    }
  }

  return {
    fileNames: () => job.files,
    size: (index) => fileAt(index).size,
    read,
    write(index, data) {
      const file = fileAt(index)
      if (index === INPUT) throw new Error('EBADF: bad file descriptor')
      const whole = typeof data === 'string' ? Buffer.from(data) : Buffer.from(data)
      const bytes = whole.subarray(0, Math.max(0, file.maxBytes + 1 - file.size))
      orGiveUp(() => {
        for (let done = 0; done < bytes.length; ) done += writeSync(file.fd, bytes, done, undefined, file.size + done)
      })
      file.size += bytes.length
      if (file.size > file.maxBytes) control.end({ exceeded: 'output', exitCode: null })
    },
    empty(index) {
      const file = fileAt(index)
      if (index <= ERROR) return
      orGiveUp(() => ftruncateSync(file.fd))
      file.size = 0
    },
    decode: (bytes, encoding) => Buffer.from(bytes).toString(encoding),
    encode: (text, encoding) => Uint8Array.from(Buffer.from(String(text), encoding)).buffer,
    inspect: (sketch, options) => inspect(revive(sketch), options),
    locate: control.locate,
    now: () => performance.now(),
    sleep(ms) {
      if (!(ms > 0)) return
      idleMs += ms
      if (idleMs > limits.idleMs) control.end({ exceeded: 'idle', exitCode: null })
      control.sleep(ms)
    },
    exit: (code) => control.end({ exceeded: null, exitCode: code & 255 }),
  }
}
