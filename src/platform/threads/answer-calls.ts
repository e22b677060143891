import { parentPort } from 'node:worker_threads'
import { Refusal } from '../../contracts/errors.ts'
import type { Answer, Calls, Request } from './messages.ts'

/** For a worker's entry file: answers the calls of a `Thread`, and resolves when that is closed. */
export function answerCalls(calls: Calls): Promise<void> {
  const port = parentPort
  if (!port) throw new Error('This file runs only as a worker thread')

  async function answer({ id, name, parameters }: Exclude<Request, 'close'>): Promise<Answer> {
    try {
      return { id, result: await calls[name]?.(...(parameters as never[])) }
    } catch (error) {
      // Cloning keeps an error's message and stack, but not its class.
      if (!(error instanceof Refusal)) return { id, error }
      return { id, refusal: { code: error.code, detail: error.message, options: error.options } }
    }
  }

  return new Promise((resolve) => {
    port.on('message', async (request: Request) => {
      if (request !== 'close') return port.postMessage(await answer(request))
      port.close()
      resolve()
    })
  })
}
