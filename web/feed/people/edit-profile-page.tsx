import { Button, FileButton, Group, Stack, Switch, Text, Textarea, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useMutation } from '@tanstack/react-query'
import { useNavigate } from '@tanstack/react-router'
import { type ReactNode, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import type { Me } from '../../../src/contracts/accounts.ts'
import type { MAX_BIO_GRAPHEMES, Profile } from '../../../src/contracts/feed/people.ts'
import { countGraphemes } from '../../../src/contracts/graphemes.ts'
import { api } from '../../kit/api.ts'
import { PersonAvatar } from '../../kit/avatar.tsx'
import { askToConfirm } from '../../kit/confirm.ts'
import { errorText } from '../../kit/error-text.ts'
import { ApiForm, fieldErrors } from '../../kit/form.tsx'
import { currentUser } from '../../kit/session.ts'
import { QueryState } from '../../kit/states.tsx'
import { toast } from '../../kit/toast.ts'
import { SharingSection } from '../activity/sharing-section.tsx'
import { OwnPage } from './own-page.tsx'
import { afterEditingProfile, useProfile } from './queries.ts'

const BIO_LIMIT: typeof MAX_BIO_GRAPHEMES = 300
const IMAGE_TYPES = 'image/jpeg,image/png,image/webp,image/gif,image/avif'

function sendAvatar(file: File | null): Promise<unknown> {
  if (!file) return api.delete('/users/me/avatar')
  const form = new FormData()
  form.set('file', file)
  return api.put('/users/me/avatar', form)
}

function AvatarField({ person }: { person: Profile }): ReactNode {
  const { t } = useTranslation('feed')
  const forgetFile = useRef<() => void>(null)
  const { mutate, isPending, error } = useMutation({
    mutationFn: sendAvatar,
    onSuccess: afterEditingProfile,
    onSettled: () => forgetFile.current?.(),
  })

  async function askToRemove(): Promise<void> {
    const words = { title: t('own.edit.removeTitle'), message: t('own.edit.removeMessage') }
    if (await askToConfirm({ ...words, action: t('own.edit.removePicture') })) mutate(null)
  }

  return (
    <Group wrap="nowrap" align="flex-start">
      <PersonAvatar person={person} size={80} />
      <Stack gap={6}>
        <Group gap="xs">
          <FileButton accept={IMAGE_TYPES} resetRef={forgetFile} onChange={(file) => file && mutate(file)}>
            {(props) => (
              <Button {...props} variant="default" size="xs" loading={isPending}>
                {t('own.edit.choosePicture')}
              </Button>
            )}
          </FileButton>
          {person.avatar_url && (
            <Button variant="default" size="xs" disabled={isPending} onClick={askToRemove}>
              {t('own.edit.removePicture')}
            </Button>
          )}
        </Group>
        <Text size="xs" c="dimmed">
          {t('own.edit.pictureHint')}
        </Text>
        {error && (
          <Text role="alert" size="sm" c="red">
            {fieldErrors(error).file ?? errorText(error)}
          </Text>
        )}
      </Stack>
    </Group>
  )
}

function ProfileForm({ person }: { person: Profile }): ReactNode {
  const { t } = useTranslation('feed')
  const navigate = useNavigate()
  const { display_name, bio, approves_followers } = person
  const form = useForm({ initialValues: { display_name, bio, approves_followers } })

  async function save({ display_name, ...change }: typeof form.values): Promise<void> {
    if (display_name !== person.display_name) {
      const me = await api.patch<Me>('/me', { display_name })
      if (currentUser.get()?.id === me.id) currentUser.set(me)
    }
    await api.patch('/users/me/profile', change).finally(afterEditingProfile)
    toast(t('own.edit.saved'))
    await navigate({ to: '/people/$username', params: { username: person.username } })
  }

  const count = countGraphemes(form.values.bio.trim(), 100 * BIO_LIMIT)
  return (
    <ApiForm form={form} onSubmit={save}>
      <TextInput label={t('own.edit.name')} autoComplete="name" {...form.getInputProps('display_name')} />
      <Textarea
        label={t('own.edit.bio')}
        description={t('own.edit.bioHint', { length: count, limit: BIO_LIMIT })}
        rows={4}
        dir="auto"
        {...form.getInputProps('bio')}
      />
      <Switch
        label={t('own.edit.approves')}
        description={t('own.edit.approvesHint')}
        {...form.getInputProps('approves_followers', { type: 'checkbox' })}
      />
      <Group>
        <Button type="submit" loading={form.submitting}>
          {t('own.edit.save')}
        </Button>
      </Group>
    </ApiForm>
  )
}

export function EditProfilePage(): ReactNode {
  return (
    <OwnPage place="edit" after={<SharingSection />}>
      <QueryState query={useProfile('me')}>
        {(person) => (
          <Stack p="lg">
            <AvatarField person={person} />
            <ProfileForm person={person} />
          </Stack>
        )}
      </QueryState>
    </OwnPage>
  )
}
