import { Button, Group, SegmentedControl, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { MAX_ENTRANT_NAME } from '../../../../src/contracts/judge/contests/entrant-limits.ts'
import type { Entrant } from '../../../../src/contracts/judge/contests/entrants.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { ApiForm, required } from '../../../kit/form.tsx'
import { useUser } from '../../../kit/session.ts'
import { type DialogProps, FormDialog } from './form-dialog.tsx'

const CODE_INPUT = { autoComplete: 'off', autoCapitalize: 'characters', spellCheck: false, maxLength: 100 }

interface EntryFormProps {
  contestId: string
  hasTeams: boolean
  invitationCode?: string
  onEntered(): Promise<void>
}

export function EntryForm({ contestId, hasTeams, invitationCode, onEntered }: EntryFormProps): ReactNode {
  const { t } = useTranslation('contests')
  const { display_name } = useUser()
  const form = useForm({
    initialValues: { way: 'new', name: hasTeams ? '' : display_name, organisation: '', team_code: '' },
    validate: {
      name: (name, { way }) => (way === 'new' ? required(name) : null),
      team_code: (code, { way }) => (way === 'join' ? required(code) : null),
    },
  })
  const isJoining = form.values.way === 'join'

  async function enter({ name, organisation, team_code }: typeof form.values): Promise<void> {
    const entry = isJoining ? { team_code } : { name, organisation }
    await api.post(apiPath`/contests/${contestId}/entry`, { ...entry, invitation_code: invitationCode })
    await onEntered()
  }

  return (
    <ApiForm form={form} onSubmit={enter} fieldOf={{ team_full: 'team_code' }}>
      {hasTeams && (
        <SegmentedControl
          aria-label={t('entrants.entry.way')}
          data={(['new', 'join'] as const).map((value) => ({ value, label: t(`entrants.entry.ways.${value}`) }))}
          value={form.values.way}
          onChange={(way) => form.setFieldValue('way', way)}
        />
      )}
      {isJoining ? (
        <TextInput
          label={t('entrants.entry.code')}
          description={t('entrants.entry.codeFromTeammate')}
          {...CODE_INPUT}
          {...form.getInputProps('team_code')}
        />
      ) : (
        <>
          <TextInput
            label={t(hasTeams ? 'entrants.entry.teamName' : 'entrants.entry.ownName')}
            maxLength={MAX_ENTRANT_NAME}
            {...form.getInputProps('name')}
          />
          <TextInput
            label={t('entrants.organisation')}
            description={t('entrants.entry.organisationHint')}
            maxLength={MAX_ENTRANT_NAME}
            {...form.getInputProps('organisation')}
          />
        </>
      )}
      <Group>
        <Button type="submit" loading={form.submitting}>
          {t(isJoining ? 'entrants.entry.join' : 'entrants.entry.register')}
        </Button>
      </Group>
    </ApiForm>
  )
}

export function RenameDialog({ entrant, ...dialog }: DialogProps & { entrant: Entrant }): ReactNode {
  const { t } = useTranslation(['contests', 'shell'])
  const form = useForm({
    initialValues: { name: entrant.name, organisation: entrant.organisation ?? '' },
    validate: { name: required },
  })
  return (
    <FormDialog
      {...dialog}
      form={form}
      title={t('entrants.entry.yours')}
      submitLabel={t('shell:save')}
      save={(values) => api.patch(apiPath`/contests/${dialog.contestId}/entry`, values)}
    >
      <TextInput
        label={t('entrants.name')}
        maxLength={MAX_ENTRANT_NAME}
        data-autofocus
        {...form.getInputProps('name')}
      />
      <TextInput
        label={t('entrants.organisation')}
        maxLength={MAX_ENTRANT_NAME}
        {...form.getInputProps('organisation')}
      />
    </FormDialog>
  )
}

export function SwitchTeamDialog(dialog: DialogProps): ReactNode {
  const { t } = useTranslation('contests')
  const form = useForm({ initialValues: { team_code: '' }, validate: { team_code: required } })
  return (
    <FormDialog
      {...dialog}
      form={form}
      title={t('entrants.entry.switch')}
      submitLabel={t('entrants.entry.join')}
      save={(values) => api.post(apiPath`/contests/${dialog.contestId}/entry`, values)}
    >
      <TextInput
        label={t('entrants.entry.code')}
        description={t('entrants.entry.switchHint')}
        data-autofocus
        {...CODE_INPUT}
        {...form.getInputProps('team_code')}
      />
    </FormDialog>
  )
}
