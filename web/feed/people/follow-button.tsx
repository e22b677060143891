import { Button } from '@mantine/core'
import { IconPlus } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Profile } from '../../../src/contracts/feed/people.ts'
import { api, apiPath } from '../../kit/api.ts'
import { LoginButton } from '../../kit/login-button.tsx'
import { useSession } from '../../kit/session.ts'
import { toastError } from '../../kit/toast.ts'
import { afterFollowChange } from '../cache.ts'

export function FollowButton({ person, size }: { person: Profile; size: 'xs' | 'sm' }): ReactNode {
  const { t } = useTranslation('feed')
  const { user } = useSession()
  const isFollowing = person.follow_state === 'following'
  const toggle = useMutation({
    async mutationFn(): Promise<Profile['follow_state']> {
      const path = apiPath`/users/me/following/${person.id}`
      if (!isFollowing) return (await api.put<Profile>(path)).follow_state
      await api.delete(path)
      return 'none'
    },
    onSuccess: (state) => afterFollowChange(person, state),
    onError: toastError,
  })

  const look = { size, radius: 'xl', flex: 'none' }
  if (!user) return <LoginButton {...look}>{t('follow.logIn')}</LoginButton>
  if (user.id === person.id) return null
  return (
    <Button
      {...look}
      variant={isFollowing ? 'default' : 'filled'}
      leftSection={!isFollowing && <IconPlus size={14} aria-hidden />}
      aria-label={t(isFollowing ? 'follow.stopNamed' : 'follow.startNamed', { name: person.username })}
      // Not `loading`, which would disable the button and so take the keyboard's focus away.
      aria-busy={toggle.isPending}
      onClick={() => toggle.isPending || toggle.mutate()}
    >
      {t(isFollowing ? 'follow.stop' : 'follow.start')}
    </Button>
  )
}
