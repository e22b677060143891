import { Button, Group, Menu, NativeSelect, Stack } from '@mantine/core'
import { IconUsers } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Entrant, EntrantList as EntrantPage } from '../../../../src/contracts/judge/contests/entrants.ts'
import { useAddressChoice, useAddressSearch, useAddressState } from '../../../kit/address-state.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { showDialog } from '../../../kit/dialog.ts'
import { ListState, usePagedList } from '../../../kit/paged-list.tsx'
import { askForReason } from '../../../kit/reason-dialog.tsx'
import rows from '../../../kit/rows.module.css'
import { SearchInput } from '../../../kit/search-input.tsx'
import { Section } from '../../../kit/section.tsx'
import { EmptyState } from '../../../kit/states.tsx'
import { useContest } from '../use-contest.tsx'
import { EntrantDialog } from './entrant-dialog.tsx'
import { EntrantFacts } from './entrant-facts.tsx'
import { ImportDialog } from './import-dialog.tsx'
import { InviteDialog } from './invitations.tsx'
import { entrantsKey, refreshContest, useDeed, useGroups } from './queries.ts'
import { RowMenu, useMayOrganise } from './row-menu.tsx'

const STANDINGS = ['all', 'official', 'unofficial', 'hidden', 'disqualified'] as const

function EntrantRow({ entrant }: { entrant: Entrant }): ReactNode {
  const { t } = useTranslation(['contests', 'shell'])
  const contestId = useContest().id
  const deed = useDeed(contestId)
  const { name } = entrant
  const path = apiPath`/contests/${contestId}/entrants/${entrant.id}`
  const wording = (
    what: 'disqualify' | 'reinstate' | 'remove',
  ): { title: string; message: string; action: string } => ({
    title: t(`entrants.${what}.title`, { name }),
    message: t(`entrants.${what}.message`),
    action: t(`entrants.${what}.action`),
  })
  const disqualify = (): void =>
    askForReason({
      ...wording('disqualify'),
      act: (grounds) => api.put(`${path}/disqualification`, grounds).then(() => refreshContest(contestId)),
    })
  const reinstate = (): void =>
    deed.mutate({
      question: { ...wording('reinstate'), isDestructive: false },
      act: () => api.delete(`${path}/disqualification`),
    })
  return (
    <li className={rows.row}>
      <EntrantFacts entrant={entrant} />
      <RowMenu name={name}>
        <Menu.Item
          onClick={() =>
            showDialog((close) => <EntrantDialog contestId={contestId} entrant={entrant} onClose={close} />)
          }
        >
          {t('shell:edit')}
        </Menu.Item>
        <Menu.Item onClick={entrant.disqualification ? reinstate : disqualify}>
          {t(entrant.disqualification ? 'entrants.reinstate.action' : 'entrants.disqualify.action')}
        </Menu.Item>
        <Menu.Item
          color="red"
          onClick={() => deed.mutate({ question: wording('remove'), act: () => api.delete(path) })}
        >
          {t('entrants.remove.action')}
        </Menu.Item>
      </RowMenu>
    </li>
  )
}

function Actions(): ReactNode {
  const { t } = useTranslation('contests')
  const contestId = useContest().id
  if (!useMayOrganise()) return null
  return (
    <Group gap="xs">
      <Button size="xs" onClick={() => showDialog((close) => <EntrantDialog contestId={contestId} onClose={close} />)}>
        {t('entrants.add')}
      </Button>
      <Button
        size="xs"
        variant="default"
        onClick={() => showDialog((close) => <InviteDialog contestId={contestId} onClose={close} />)}
      >
        {t('entrants.invite.title')}
      </Button>
      <Button
        size="xs"
        variant="default"
        onClick={() => showDialog((close) => <ImportDialog contestId={contestId} onClose={close} />)}
      >
        {t('entrants.import.title')}
      </Button>
    </Group>
  )
}

export function EntrantList(): ReactNode {
  const { t } = useTranslation('contests')
  const { id } = useContest()
  const { text, setText, q } = useAddressSearch()
  const [groupId, setGroupId] = useAddressState('group')
  const [standing, setStanding] = useAddressChoice('standing', STANDINGS)
  const groups = useGroups(id).data?.items ?? []
  const query = { q, group_id: groupId, standing: standing === 'all' ? '' : standing }
  const list = usePagedList<Entrant>(entrantsKey(id), apiPath`/contests/${id}/entrants`, {
    query: { ...query, limit: 50 },
  })
  const count = (list.query.data?.pages[0] as EntrantPage | undefined)?.total_count
  const lack = Object.values(query).some(Boolean) ? 'noMatch' : 'none'
  return (
    <Section
      title={t('entrants.title')}
      description={count === undefined ? '\u00a0' : t('entrants.count', { count })}
      action={<Actions />}
    >
      <Stack gap="sm">
        <Group gap="xs">
          <SearchInput flex="3 1 220px" label={t('entrants.search')} value={text} onChange={setText} />
          {groups.length > 0 && (
            <NativeSelect
              flex="1 1 120px"
              aria-label={t('entrants.group')}
              data={[
                { value: '', label: t('entrants.allGroups') },
                ...groups.map((group) => ({ value: group.id, label: group.name })),
              ]}
              value={groupId}
              onChange={(event) => setGroupId(event.currentTarget.value)}
            />
          )}
          <NativeSelect
            flex="1 1 120px"
            aria-label={t('entrants.standing')}
            data={STANDINGS.map((value) => ({ value, label: t(`entrants.standings.${value}`) }))}
            value={standing}
            onChange={(event) => setStanding(event.currentTarget.value)}
          />
        </Group>
        <ListState
          list={list}
          empty={<EmptyState icon={IconUsers} title={t(`entrants.${lack}`)} description={t(`entrants.${lack}Hint`)} />}
        >
          {(entrants) => (
            <ul className={rows.rows}>
              {entrants.map((entrant) => (
                <EntrantRow key={entrant.id} entrant={entrant} />
              ))}
            </ul>
          )}
        </ListState>
      </Stack>
    </Section>
  )
}
