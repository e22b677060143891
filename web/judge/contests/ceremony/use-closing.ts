import { useMutation } from '@tanstack/react-query'
import { useTranslation } from 'react-i18next'
import { api, apiPath } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { queryClient } from '../../../kit/query-client.ts'
import { toast, toastError } from '../../../kit/toast.ts'
import { useContest, wholeContestKey } from '../use-contest.tsx'

export function refreshContest(id: string): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: wholeContestKey(id) })
}

/** Thaws or finalises the contest, after asking. */
export function useClosing(deed: 'thaw' | 'finalize'): { ask(): Promise<void>; isPending: boolean } {
  const { t } = useTranslation('contests')
  const { id } = useContest()
  const { mutate, isPending } = useMutation({
    mutationFn: () => api.post(apiPath`/contests/${id}/${deed}`),
    onSuccess: () => toast(t(`ceremony.${deed}.done`)),
    onError: toastError,
    onSettled: () => refreshContest(id),
  })
  async function ask(): Promise<void> {
    const question = {
      title: t(`ceremony.${deed}.question`),
      message: t(`ceremony.${deed}.warning`),
      action: t(`ceremony.${deed}.action`),
      isDestructive: deed === 'thaw',
    }
    if (await askToConfirm(question)) mutate()
  }
  return { ask, isPending }
}
