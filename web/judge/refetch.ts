import { queryClient } from '../kit/query-client.ts'
import { paced } from './contests/setup/paced.ts'

const REST_MS = 1000

/** Uneven, so that a room's browsers do not ask in step. */
const rest = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, REST_MS * (1 + Math.random())))

const ask = paced((key: string) => queryClient.invalidateQueries({ queryKey: JSON.parse(key) }), rest)

/** Reads the queries under a key again, at a pace that a burst of live events cannot raise. */
export function refetch(key: readonly string[]): void {
  ask(JSON.stringify(key))
}
