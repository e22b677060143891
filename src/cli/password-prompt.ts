import { createInterface } from 'node:readline'
import { Writable } from 'node:stream'
import { StartupError } from '../platform/startup-error.ts'

/** Asks twice on a terminal, without showing what is typed. Otherwise takes the first line of standard input. */
export async function askForPassword(): Promise<string> {
  const terminal = process.stdin.isTTY === true
  const silence = new Writable({ write: (_chunk, _encoding, done) => done() })
  const reader = createInterface({ input: process.stdin, output: silence, terminal, historySize: 0 })
  const lines = reader[Symbol.asyncIterator]()

  async function ask(prompt: string): Promise<string> {
    if (terminal) process.stderr.write(prompt)
    const line = await lines.next()
    if (terminal) process.stderr.write('\n')
    if (line.done) throw new StartupError('No password was given. Type one, pipe one in, or use --api-key')
    return line.value.replace(/^\uFEFF/, '')
  }

  try {
    const password = await ask('Password: ')
    if (terminal && (await ask('Again: ')) !== password) throw new StartupError('The two passwords differ')
    return password
  } finally {
    reader.close()
  }
}
