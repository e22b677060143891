import { constants } from 'node:fs'
import { type FileHandle, open } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { withPrivateFolder } from '../../../platform/temp-folders.ts'
import { runHostTool } from './host-programs.ts'
import type { Channel, Conversation, Side } from './sandbox.ts'

/** Names a pipe without being one of its ends. Node has no constant for it; x86-64 and arm64 agree. */
const O_PATH = 0o10000000
const PIPE_BYTES = 64 * 1024
const DRAIN_PAUSE_MS = 2
const IDLE_POLL_MS = 20

/** Named pipes, since a confined Node cannot use the sockets that Node gives its children, nor /dev/stdin open them. */
export function withChannel<T>(
  supervisorPath: string,
  tempRoot: string,
  use: (channel: Channel) => Promise<T>,
): Promise<T> {
  return withPrivateFolder(async (folder) => {
    const opened: FileHandle[] = []
    async function hold(name: string, flags: number | string): Promise<FileHandle> {
      const handle = await open(join(folder, name), flags)
      opened.push(handle)
      return handle
    }
    try {
      await runHostTool(supervisorPath, ['pipes', join(folder, '0'), join(folder, '1')], {})
      const [first, second, activity] = [await hold('0', O_PATH), await hold('1', O_PATH), await hold('busy', 'wx+')]
      return await use({
        ends: [
          { side: 0, inputFd: second.fd, outputFd: first.fd, activityFd: activity.fd },
          { side: 1, inputFd: first.fd, outputFd: second.fd, activityFd: activity.fd },
        ],
        async converse(talk) {
          await activity.truncate(0)
          return converse(folder, activity, talk)
        },
      })
    } finally {
      await Promise.all(opened.map((handle) => handle.close()))
    }
  }, tempRoot)
}

/** A pipe forgets what it holds when its last end closes, so nothing passes from one conversation to the next. */
async function converse<T>(
  folder: string,
  activity: FileHandle,
  talk: (conversation: Conversation) => Promise<T>,
): Promise<T> {
  const outputs: FileHandle[] = []
  let isOver = false
  let draining: Promise<void> | undefined

  async function drain(pipe: FileHandle): Promise<void> {
    const buffer = Buffer.allocUnsafe(PIPE_BYTES)
    // An empty pipe fails the read.
    while (!isOver) await pipe.read(buffer, 0, PIPE_BYTES, null).catch(() => sleep(DRAIN_PAUSE_MS))
  }

  /** The layout is that of native/channel.c. */
  async function idleMsOf(side: Side): Promise<number> {
    const { buffer } = await activity.read(Buffer.alloc(8), 0, 8, 8 * (2 + side))
    return Number(buffer.readBigInt64LE()) / 1000
  }

  try {
    for (const side of ['0', '1']) outputs.push(await open(join(folder, side), constants.O_RDWR | constants.O_NONBLOCK))
    return await talk({
      async untilIdle(side, ms) {
        const untilMs = (await idleMsOf(side)) + ms
        while (!isOver && (await idleMsOf(side)) < untilMs) await sleep(IDLE_POLL_MS)
      },
      async hangUp(side: Side) {
        const other = outputs[1 - side]
        if (other) draining ??= drain(other)
        await outputs[side]?.close()
      },
    })
  } finally {
    isOver = true
    await draining
    await Promise.all(outputs.map((output) => output.close()))
  }
}
