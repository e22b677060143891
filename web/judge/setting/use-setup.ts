import { useQueryClient } from '@tanstack/react-query'
import type { ProblemSetup } from '../../../src/contracts/judge/setting.ts'
import { PROBLEMS_KEY } from '../query-keys.ts'

export interface SetupProps {
  setup: ProblemSetup
}

export const baseOf = ({ id }: { id: string }): string => `/problems/${id}`

/** Waits for an edit and then for the problem as it now is, also after a refusal: someone else may have changed it. */
export function useEditing(): (edit: Promise<unknown>) => Promise<unknown> {
  const queries = useQueryClient()
  return (edit) => edit.finally(() => queries.invalidateQueries({ queryKey: PROBLEMS_KEY }))
}

export function moved<Item>(items: Item[], from: number, to: number): Item[] {
  return items.toSpliced(from, 1).toSpliced(to, 0, ...items.slice(from, from + 1))
}
