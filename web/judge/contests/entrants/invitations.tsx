import { Button, Group, Stack, Text, Textarea, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { MAX_INVITED_AT_ONCE } from '../../../../src/contracts/judge/contests/entrant-limits.ts'
import type { InvitationLink, Invited } from '../../../../src/contracts/judge/contests/entrants.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { CopyButton } from '../../../kit/copy-button.tsx'
import { required } from '../../../kit/form.tsx'
import { Section } from '../../../kit/section.tsx'
import { QueryState } from '../../../kit/states.tsx'
import { toast } from '../../../kit/toast.ts'
import { useContest } from '../use-contest.tsx'
import { type DialogProps, FormDialog } from './form-dialog.tsx'
import { entrantsKey, splitUsernames, useDeed } from './queries.ts'

export function InviteDialog(dialog: DialogProps): ReactNode {
  const { t } = useTranslation('contests')
  const form = useForm({ initialValues: { usernames: '' }, validate: { usernames: required } })
  async function invite({ usernames }: typeof form.values): Promise<void> {
    const result = await api.post<Invited>(apiPath`/contests/${dialog.contestId}/invitations`, {
      usernames: splitUsernames(usernames),
    })
    toast(t('entrants.invite.done', { invited: result.invited_count, entered: result.already_entered_count }))
  }
  return (
    <FormDialog
      {...dialog}
      form={form}
      save={invite}
      title={t('entrants.invite.title')}
      submitLabel={t('entrants.invite.action')}
    >
      <Text size="sm">{t('entrants.invite.hint')}</Text>
      <Textarea
        label={t('entrants.invite.usernames')}
        description={t('entrants.invite.usernamesHint', { limit: MAX_INVITED_AT_ONCE })}
        rows={6}
        autoCapitalize="none"
        spellCheck={false}
        data-autofocus
        {...form.getInputProps('usernames')}
      />
    </FormDialog>
  )
}

export function InvitationSection(): ReactNode {
  const { t } = useTranslation('contests')
  const { id, is_published } = useContest()
  const path = apiPath`/contests/${id}/invitation-link`
  const query = useQuery({ queryKey: [...entrantsKey(id), 'link'], queryFn: () => api.get<InvitationLink>(path) })
  const deed = useDeed(id)
  const asking = (action: string, act: () => Promise<void>) => () =>
    deed.mutate({ question: { title: t('entrants.link.title'), message: t('entrants.link.warning'), action }, act })
  return (
    <Section
      title={t('entrants.link.title')}
      description={t(is_published ? 'entrants.link.hint' : 'entrants.link.draftHint')}
    >
      <QueryState query={query}>
        {({ url }) => (
          <Stack gap="xs">
            {url && (
              <TextInput
                aria-label={t('entrants.link.title')}
                value={url}
                readOnly
                onFocus={(event) => event.currentTarget.select()}
                rightSection={<CopyButton value={url} />}
              />
            )}
            <Group gap="xs">
              <Button
                size="xs"
                variant={url ? 'default' : 'filled'}
                onClick={
                  url
                    ? asking(t('entrants.replace'), () => api.post(path))
                    : () => deed.mutate({ act: () => api.post(path) })
                }
              >
                {t(url ? 'entrants.replace' : 'entrants.link.make')}
              </Button>
              {url && (
                <Button
                  size="xs"
                  variant="default"
                  onClick={asking(t('entrants.link.turnOff'), () => api.delete(path))}
                >
                  {t('entrants.link.turnOff')}
                </Button>
              )}
            </Group>
          </Stack>
        )}
      </QueryState>
    </Section>
  )
}
