import type { Writable } from 'node:stream'
import { countShed } from '../overload.ts'
import type { LogOutput } from './logger.ts'

export const MAX_UNWRITTEN_BYTES = 8 * 1024 * 1024

/** Drops the lines that a full disk or a stalled reader cannot take. They would end the process, or fill its memory. */
export function lossyOutput(stream: Writable & { isTTY?: boolean }): LogOutput {
  let mayBeMidLine = false
  stream.on('error', () => {
    mayBeMidLine = true
    countShed('log')
  })
  return {
    isTTY: stream.isTTY,
    write(line) {
      if (stream.writableLength > MAX_UNWRITTEN_BYTES) return countShed('log')
      stream.write(mayBeMidLine ? `\n${line}` : line)
      mayBeMidLine = false
    },
  }
}
