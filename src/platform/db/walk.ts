import { setImmediate as yieldToOthers } from 'node:timers/promises'

/** Reads slice after slice, each after the last key of the one before, until one is empty. Other work runs between. */
export async function* walkSlices<Row>(
  read: (after: string) => Promise<Row[]>,
  keyOf: (row: Row) => string,
  signal?: AbortSignal,
): AsyncGenerator<Row[]> {
  for (let after = ''; ; await yieldToOthers()) {
    signal?.throwIfAborted()
    const rows = await read(after)
    const last = rows.at(-1)
    if (last === undefined) return
    after = keyOf(last)
    yield rows
  }
}

export const idOf = ({ id }: { id: string }): string => id
