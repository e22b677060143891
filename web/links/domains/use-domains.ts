import { type UseMutationResult, useMutation, useQueryClient } from '@tanstack/react-query'
import { toast, toastError } from '../../kit/toast.ts'

export const DOMAINS_KEY = ['links', 'domains']

/** Reloads whatever shows links or domains, and then says what was done. */
export function useDone(): (message: string) => Promise<void> {
  const queries = useQueryClient()
  return async (message) => {
    await queries.invalidateQueries({ queryKey: ['links'] })
    toast(message)
  }
}

/** For a button. The action resolves to what to tell the reader, or to nothing if they drew back. */
export function useAction(action: () => Promise<string | undefined>): UseMutationResult<void, unknown, void> {
  const done = useDone()
  return useMutation({
    async mutationFn() {
      const message = await action()
      if (message) await done(message)
    },
    onError: toastError,
  })
}
