import { type UseMutationResult, useMutation, useQueryClient } from '@tanstack/react-query'
import { toastError } from '../../kit/toast.ts'
import { INBOX_KEY } from '../bell.tsx'

/** It stays pending until the inbox has been read again. */
export function useInboxChange<Input>(
  change: (input: Input) => Promise<void>,
): UseMutationResult<void, unknown, Input> {
  const queries = useQueryClient()
  return useMutation({
    mutationFn: change,
    onError: toastError,
    onSettled: () => queries.invalidateQueries({ queryKey: INBOX_KEY }),
  })
}
