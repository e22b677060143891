import { useMutation, useQueryClient } from '@tanstack/react-query'
import { useTranslation } from 'react-i18next'
import type { AccountsChanged, ContestAccount } from '../../../../src/contracts/judge/contests/accounts.ts'
import { api } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { toast, toastError } from '../../../kit/toast.ts'
import { useContest } from '../use-contest.tsx'
import { accountsKey, accountsPath } from './queries.ts'

export type Deed = 'release' | 'reset' | 'remove'

/** Asks first, then does a deed to this account, or without one to all. */
export function useDeeds(account?: ContestAccount): { act(deed: Deed): Promise<void>; isPending: boolean } {
  const { t } = useTranslation('contests')
  const { id } = useContest()
  const queries = useQueryClient()
  const { mutate, isPending } = useMutation({
    mutationFn: (deed: Deed) =>
      api.post<AccountsChanged>(`${accountsPath(id)}/${deed}`, account ? { user_ids: [account.id] } : { all: true }),
    onSuccess: ({ count }, deed) => toast(t(`accounts.${deed}.done`, { count })),
    onError: toastError,
    onSettled: () => queries.invalidateQueries({ queryKey: accountsKey(id) }),
  })

  async function act(deed: Deed): Promise<void> {
    const title = account ? t(`accounts.${deed}.title`, { name: account.username }) : t(`accounts.${deed}.titleAll`)
    const question = { title, message: t(`accounts.${deed}.message`), action: t(`accounts.${deed}.action`) }
    if (await askToConfirm(question)) mutate(deed)
  }
  return { act, isPending }
}
