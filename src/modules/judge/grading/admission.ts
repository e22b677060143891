import type { Resources } from './resources.ts'

/** Runs `work` once a slot and `memoryKb` are free. Whoever asks for more than there is gets it all. */
export type Admit = <T>(memoryKb: number, signal: AbortSignal | undefined, work: () => Promise<T>) => Promise<T>

interface Ticket {
  memoryKb: number
  enter(): void
}

/** Strictly in order of arrival, so that a stream of small judgings cannot keep a large one out. */
export function createAdmission(resources: Resources): Admit {
  const free = { ...resources }
  const waiting = new Set<Ticket>()

  function letIn(): void {
    for (const ticket of waiting) {
      if (free.slots === 0 || ticket.memoryKb > free.memoryKb) return
      waiting.delete(ticket)
      free.slots -= 1
      free.memoryKb -= ticket.memoryKb
      ticket.enter()
    }
  }

  function awaitTurn(memoryKb: number, signal: AbortSignal | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted()
      function giveUp(): void {
        waiting.delete(ticket)
        reject(signal?.reason)
        letIn()
      }
      const ticket: Ticket = {
        memoryKb,
        enter() {
          signal?.removeEventListener('abort', giveUp)
          resolve()
        },
      }
      signal?.addEventListener('abort', giveUp, { once: true })
      waiting.add(ticket)
      letIn()
    })
  }

  return async (wantedKb, signal, work) => {
    const memoryKb = Math.min(wantedKb, resources.memoryKb)
    await awaitTurn(memoryKb, signal)
    try {
      return await work()
    } finally {
      free.slots += 1
      free.memoryKb += memoryKb
      letIn()
    }
  }
}
