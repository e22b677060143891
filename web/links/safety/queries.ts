import { useQueryClient } from '@tanstack/react-query'
import { askToConfirm } from '../../kit/confirm.ts'
import type { Question } from '../../kit/confirm-dialog.tsx'
import { toast, toastError } from '../../kit/toast.ts'

export const SAFETY_PATH = '/admin/link-safety'
/** Begins the key of every query of the page. */
export const SAFETY_KEY = ['link-safety']

interface Orders {
  /** Awaits a request, says that it is done, and refreshes the page. */
  finish(request: Promise<void>, done: string): Promise<void>
  confirm(question: Question, send: () => Promise<void>, done: string): Promise<void>
}

export function useOrders(): Orders {
  const queries = useQueryClient()
  const finish: Orders['finish'] = (request, done) =>
    request.then(() => toast(done)).finally(() => queries.invalidateQueries({ queryKey: SAFETY_KEY }))
  return {
    finish,
    async confirm(question, send, done) {
      if (await askToConfirm({ isDestructive: false, ...question })) await finish(send(), done).catch(toastError)
    },
  }
}
