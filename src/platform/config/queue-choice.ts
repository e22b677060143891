import { z } from 'zod'
import { QUEUE_NAMES } from '../../contracts/site.ts'

/** Which queues a process works on. `all` also covers those that a later version adds. */
export type QueueChoice = { only: string[] } | { allBut: string[] }

const isQueue = (name: string): boolean => (QUEUE_NAMES as readonly string[]).includes(name)

function parseChoice(text: string): QueueChoice | undefined {
  const words = text.split(/[\s,]+/).filter(Boolean)
  const [first, ...rest] = words
  if (first === 'none') return rest.length === 0 ? { only: [] } : undefined
  if (first !== 'all') return words.length > 0 && words.every(isQueue) ? { only: words } : undefined
  const allBut = rest.map((word) => word.slice(1))
  return rest.every((word) => word.startsWith('-')) && allBut.every(isQueue) ? { allBut } : undefined
}

export const QueueChoice: z.ZodType<QueueChoice, string> = z.string().transform((text, context) => {
  const message = `must be all, none, a list from ${QUEUE_NAMES.join(', ')}, or all without some, as in all,-judge`
  const choice = parseChoice(text)
  if (!choice) context.addIssue({ code: 'custom', message })
  return choice ?? z.NEVER
})

export function isChosen(choice: QueueChoice, queue: string): boolean {
  return 'only' in choice ? choice.only.includes(queue) : !choice.allBut.includes(queue)
}
