import { useMutation } from '@tanstack/react-query'
import { useTranslation } from 'react-i18next'
import type { Person } from '../../../src/contracts/accounts.ts'
import type { Profile } from '../../../src/contracts/feed/people.ts'
import { api, apiPath } from '../../kit/api.ts'
import { askToConfirm } from '../../kit/confirm.ts'
import { queryClient } from '../../kit/query-client.ts'
import { toast, toastError } from '../../kit/toast.ts'
import { PEOPLE_LISTS, PROFILES } from '../cache.ts'
import { afterRelationChange, type Effect } from './queries.ts'

interface Rule {
  path: string
  /** What a DELETE changes. Without it the deed is a PUT, which answers with the profile. */
  ends?: Partial<Profile>
  effect?: Effect
  /** For what the reader cannot undo alone. */
  question?: 'block' | 'removeFollower' | 'leave'
  done?: 'muted' | 'unmuted' | 'blocked' | 'unblocked' | 'removed'
}

const DEEDS = {
  follow: { path: 'following', effect: 'shows' },
  unfollow: { path: 'following', ends: { follow_state: 'none' }, effect: 'hides' },
  leave: { path: 'following', ends: { follow_state: 'none' }, effect: 'hides', question: 'leave' },
  mute: { path: 'muting', effect: 'hides', done: 'muted' },
  unmute: { path: 'muting', ends: { muted: false }, effect: 'shows', done: 'unmuted' },
  block: { path: 'blocking', effect: 'hides', question: 'block', done: 'blocked' },
  unblock: { path: 'blocking', ends: { blocked: false }, effect: 'shows', done: 'unblocked' },
  approve: { path: 'follow-requests' },
  reject: { path: 'follow-requests', ends: { requested_me: false } },
  removeFollower: { path: 'followers', ends: { follows_me: false }, question: 'removeFollower', done: 'removed' },
} satisfies Record<string, Rule>

export type Deed = keyof typeof DEEDS

/** Everything that the reader can do about a person, with its question, its message and its effect on the cache. */
export function useDeed(person: Person): { act(deed: Deed): Promise<void>; isPending: boolean } {
  const { t } = useTranslation('feed')
  const named = { name: person.username }
  const { mutate, isPending } = useMutation({
    async mutationFn({ path, ends, effect, done }: Rule): Promise<void> {
      const address = apiPath`/users/me/${path}/${person.id}`
      const change = ends ? await api.delete(address).then(() => ends) : await api.put<Profile>(address)
      afterRelationChange({ ...change, id: person.id }, effect)
      // A removal cannot be undone, so the row has no reason to stay.
      if (done === 'removed') void queryClient.invalidateQueries({ queryKey: PEOPLE_LISTS })
      if (done) toast(t(`relations.done.${done}`, named))
    },
    onError(error) {
      toastError(error)
      // The other person may have blocked the reader, or withdrawn a request.
      for (const queryKey of [PROFILES, PEOPLE_LISTS]) void queryClient.invalidateQueries({ queryKey })
    },
  })

  async function act(deed: Deed): Promise<void> {
    if (isPending) return
    const rule: Rule = DEEDS[deed]
    const question = rule.question && {
      title: t(`relations.ask.${rule.question}.title`, named),
      message: t(`relations.ask.${rule.question}.message`),
      action: t(`relations.ask.${rule.question}.action`),
    }
    if (!question || (await askToConfirm(question))) mutate(rule)
  }
  return { act, isPending }
}
