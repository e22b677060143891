import { Checkbox, MultiSelect, SimpleGrid, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { MAX_GROUPS_PER_ENTRANT } from '../../../../src/contracts/judge/contests/contests.ts'
import { MAX_ENTRANT_NAME, MAX_PLACE_NAME } from '../../../../src/contracts/judge/contests/entrant-limits.ts'
import type { Entrant } from '../../../../src/contracts/judge/contests/entrants.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { required } from '../../../kit/form.tsx'
import { type DialogProps, FormDialog } from './form-dialog.tsx'
import { splitUsernames, useGroups } from './queries.ts'

const MOST_GROUPS: typeof MAX_GROUPS_PER_ENTRANT = 5

/** Adds one, unless it is given one. */
export function EntrantDialog({ entrant, ...dialog }: DialogProps & { entrant?: Entrant }): ReactNode {
  const { t } = useTranslation(['contests', 'shell'])
  const groups = useGroups(dialog.contestId).data?.items ?? entrant?.groups ?? []
  const form = useForm({
    initialValues: {
      name: entrant?.name ?? '',
      organisation: entrant?.organisation ?? '',
      usernames: entrant?.members.map(({ username }) => username).join(', ') ?? '',
      group_ids: entrant?.groups.map(({ id }) => id) ?? [],
      room: entrant?.room ?? '',
      seat: entrant?.seat ?? '',
      icpc_id: entrant?.icpc_id ?? '',
      is_official: entrant?.is_official ?? true,
      is_hidden: entrant?.is_hidden ?? false,
    },
    validate: { name: required },
  })

  function save(values: typeof form.values): Promise<void> {
    const path = apiPath`/contests/${dialog.contestId}/entrants`
    const whole = { ...values, usernames: splitUsernames(values.usernames) }
    if (!entrant) return api.post(path, whole)
    // Only what was edited, so that a member who has joined meanwhile is not put out.
    const edited = Object.entries(whole).filter(([field]) => form.isDirty(field))
    return edited.length > 0 ? api.patch(path + apiPath`/${entrant.id}`, Object.fromEntries(edited)) : Promise.resolve()
  }

  return (
    <FormDialog
      {...dialog}
      form={form}
      save={save}
      title={t(entrant ? 'entrants.edit' : 'entrants.add')}
      submitLabel={t('shell:save')}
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
      <TextInput
        label={t('entrants.members')}
        description={t('entrants.membersHint')}
        autoCapitalize="none"
        spellCheck={false}
        {...form.getInputProps('usernames')}
      />
      {groups.length > 0 && (
        <MultiSelect
          label={t('entrants.groups.title')}
          searchable
          maxValues={MOST_GROUPS}
          data={groups.map(({ id, name }) => ({ value: id, label: name }))}
          {...form.getInputProps('group_ids')}
        />
      )}
      <SimpleGrid cols={3} spacing="xs">
        <TextInput label={t('entrants.room')} maxLength={MAX_PLACE_NAME} {...form.getInputProps('room')} />
        <TextInput label={t('entrants.seat')} maxLength={MAX_PLACE_NAME} {...form.getInputProps('seat')} />
        <TextInput label={t('entrants.icpcId')} maxLength={MAX_ENTRANT_NAME} {...form.getInputProps('icpc_id')} />
      </SimpleGrid>
      <Checkbox
        label={t('entrants.standings.official')}
        description={t('entrants.officialHint')}
        {...form.getInputProps('is_official', { type: 'checkbox' })}
      />
      <Checkbox
        label={t('entrants.standings.hidden')}
        description={t('entrants.hiddenHint')}
        {...form.getInputProps('is_hidden', { type: 'checkbox' })}
      />
    </FormDialog>
  )
}
