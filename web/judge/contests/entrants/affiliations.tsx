import { Box, Button, Menu, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactElement, ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { MAX_ENTRANT_NAME } from '../../../../src/contracts/judge/contests/entrant-limits.ts'
import type { ManagedGroup, Organisation } from '../../../../src/contracts/judge/contests/entrants.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { showDialog } from '../../../kit/dialog.ts'
import { required } from '../../../kit/form.tsx'
import { ListState, usePagedList } from '../../../kit/paged-list.tsx'
import rows from '../../../kit/rows.module.css'
import { Section } from '../../../kit/section.tsx'
import { QueryState } from '../../../kit/states.tsx'
import classes from '../../table.module.css'
import { useContest } from '../use-contest.tsx'
import { type DialogProps, FormDialog } from './form-dialog.tsx'
import { entrantsKey, useDeed, useGroups } from './queries.ts'
import { RowMenu, useMayOrganise } from './row-menu.tsx'

function GroupDialog({ group, ...dialog }: DialogProps & { group?: ManagedGroup }): ReactNode {
  const { t } = useTranslation(['contests', 'shell'])
  const form = useForm({ initialValues: { name: group?.name ?? '' }, validate: { name: required } })
  const path = apiPath`/contests/${dialog.contestId}/groups`
  return (
    <FormDialog
      {...dialog}
      form={form}
      title={t(group ? 'entrants.group' : 'entrants.groups.add')}
      submitLabel={t('shell:save')}
      save={(values) => (group ? api.patch(path + apiPath`/${group.id}`, values) : api.post(path, values))}
    >
      <TextInput
        label={t('entrants.name')}
        maxLength={MAX_ENTRANT_NAME}
        data-autofocus
        {...form.getInputProps('name')}
      />
    </FormDialog>
  )
}

function OrganisationDialog({ organisation, ...dialog }: DialogProps & { organisation: Organisation }): ReactNode {
  const { t } = useTranslation(['contests', 'shell'])
  const { id, name, formal_name, country } = organisation
  const form = useForm({
    initialValues: { name, formal_name: formal_name ?? '', country: country ?? '' },
    validate: { name: required },
  })
  return (
    <FormDialog
      {...dialog}
      form={form}
      title={t('entrants.organisation')}
      submitLabel={t('shell:save')}
      save={(values) => api.patch(apiPath`/contests/${dialog.contestId}/organisations/${id}`, values)}
    >
      <TextInput
        label={t('entrants.name')}
        maxLength={MAX_ENTRANT_NAME}
        data-autofocus
        {...form.getInputProps('name')}
      />
      <TextInput
        label={t('entrants.organisations.formalName')}
        maxLength={MAX_ENTRANT_NAME}
        {...form.getInputProps('formal_name')}
      />
      <TextInput
        label={t('entrants.organisations.country')}
        description={t('fields.country_format')}
        maxLength={3}
        {...form.getInputProps('country')}
      />
    </FormDialog>
  )
}

interface RowProps {
  kind: 'groups' | 'organisations'
  item: ManagedGroup & { country?: string | null }
  editor(close: () => void): ReactElement
}

function Row({ kind, item: { id, name, entrant_count, country }, editor }: RowProps): ReactNode {
  const { t } = useTranslation(['contests', 'shell'])
  const contestId = useContest().id
  const deed = useDeed(contestId)
  const question = {
    title: t('entrants.deleteTitle', { name }),
    message: t(`entrants.${kind}.deleteWarning`),
    action: t('shell:delete'),
  }
  return (
    <li className={rows.row}>
      <Box flex={1} miw={0} className={classes.name}>
        <Text size="sm" fw={600}>
          {name}
        </Text>
        <Text size="xs" c="dimmed">
          {[country ?? [], t('entrants.count', { count: entrant_count })].flat().join(' · ')}
        </Text>
      </Box>
      <RowMenu name={name}>
        <Menu.Item onClick={() => showDialog(editor)}>{t('shell:edit')}</Menu.Item>
        <Menu.Item
          color="red"
          onClick={() =>
            deed.mutate({ question, act: () => api.delete(apiPath`/contests/${contestId}/${kind}/${id}`) })
          }
        >
          {t('shell:delete')}
        </Menu.Item>
      </RowMenu>
    </li>
  )
}

export function GroupSection(): ReactNode {
  const { t } = useTranslation('contests')
  const contestId = useContest().id
  const query = useGroups(contestId)
  const add = useMayOrganise() && (
    <Button
      size="xs"
      variant="default"
      onClick={() => showDialog((close) => <GroupDialog contestId={contestId} onClose={close} />)}
    >
      {t('entrants.groups.add')}
    </Button>
  )
  return (
    <Section title={t('entrants.groups.title')} description={t('entrants.groups.hint')} action={add}>
      <QueryState query={query}>
        {({ items }) => (
          <ul className={rows.rows}>
            {items.map((group) => (
              <Row
                key={group.id}
                kind="groups"
                item={group}
                editor={(close) => <GroupDialog contestId={contestId} group={group} onClose={close} />}
              />
            ))}
          </ul>
        )}
      </QueryState>
    </Section>
  )
}

export function OrganisationSection(): ReactNode {
  const { t } = useTranslation('contests')
  const contestId = useContest().id
  const list = usePagedList<Organisation>(entrantsKey(contestId), apiPath`/contests/${contestId}/organisations`)
  return (
    <Section title={t('entrants.organisations.title')} description={t('entrants.organisations.hint')}>
      <ListState list={list} empty={null}>
        {(organisations) => (
          <ul className={rows.rows}>
            {organisations.map((each) => (
              <Row
                key={each.id}
                kind="organisations"
                item={each}
                editor={(close) => <OrganisationDialog contestId={contestId} organisation={each} onClose={close} />}
              />
            ))}
          </ul>
        )}
      </ListState>
    </Section>
  )
}
