import { Button, Group, Table, Text, VisuallyHidden } from '@mantine/core'
import { IconEqual } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type {
  ContestRejudge,
  RankChange,
  RejudgeEffect,
} from '../../../../src/contracts/judge/contests/jury-rejudges.ts'
import { apiPath } from '../../../kit/api.ts'
import { ListState, usePagedList } from '../../../kit/paged-list.tsx'
import { Section } from '../../../kit/section.tsx'
import { EmptyState } from '../../../kit/states.tsx'
import classes from '../../table.module.css'
import { useContest } from '../use-contest.tsx'

const PAGE_SIZE = 100

type Figure = 'solved' | 'score' | 'penalty'

function Change({ before, after }: { before: number | null; after: number | null }): ReactNode {
  const { t } = useTranslation('judge')
  if (before === after) return after ?? '–'
  return (
    <>
      <Text span inherit c="dimmed">
        {before} <span aria-hidden>→</span>
      </Text>
      <VisuallyHidden>{t('rejudge.becomes')}</VisuallyHidden> <b>{after}</b>
    </>
  )
}

function Row({
  change: { entrant, before, after, is_rescored },
  figures,
}: {
  change: RankChange
  figures: Figure[]
}): ReactNode {
  const { t } = useTranslation('contests')
  const gain = (before.rank ?? 0) - (after.rank ?? 0)
  return (
    <Table.Tr>
      <Table.Td className={classes.number} w={1}>
        <Change before={before.rank} after={after.rank} />
      </Table.Td>
      <Table.Td className={classes.name}>
        <Text span inherit fw={is_rescored ? 650 : undefined} mr={8}>
          {entrant.name}
        </Text>
        {gain !== 0 && (
          <Text
            span
            size="xs"
            fw={600}
            c={`var(--mantine-color-${gain > 0 ? 'teal' : 'red'}-text)`}
            display="inline-block"
          >
            {t(gain > 0 ? 'jury.effect.up' : 'jury.effect.down', { number: Math.abs(gain) })}
          </Text>
        )}
        <Group gap="0 12px" fz="xs" hiddenFrom="xs">
          {figures.map((figure) => (
            <span key={figure}>
              {t(`jury.effect.${figure}`)} <Change before={before[figure]} after={after[figure]} />
            </span>
          ))}
        </Group>
      </Table.Td>
      {figures.map((figure) => (
        <Table.Td key={figure} className={classes.number} visibleFrom="xs">
          <Change before={before[figure]} after={after[figure]} />
        </Table.Td>
      ))}
    </Table.Tr>
  )
}

/** It reads every run of the contest, so it is not under the contest's key, where each live event would ask again. */
export function RejudgeEffectTable({ rejudge }: { rejudge: ContestRejudge }): ReactNode {
  const { t } = useTranslation('contests')
  const { id, rules } = useContest()
  const path = apiPath`/contests/${id}/jury/rejudges/${rejudge.id}/effect`
  const list = usePagedList<RankChange>(['judge', 'rejudge-effect'], path, {
    query: { limit: PAGE_SIZE },
    staleTime: 0,
  })
  const effect = list.query.data?.pages[0] as RejudgeEffect | undefined
  const isWeighted = list.items.some(({ before, after }) =>
    [before, after].some(({ solved, score }) => solved !== score),
  )
  const figures: Figure[] = rules === 'ioi' ? ['score'] : [isWeighted ? 'score' : 'solved', 'penalty']
  const refresh = (
    <Button variant="default" loading={list.query.isRefetching} onClick={() => list.query.refetch()}>
      {t('jury.effect.refresh')}
    </Button>
  )
  const empty = <EmptyState icon={IconEqual} title={t('jury.effect.none')} description={t('jury.effect.noneHint')} />
  return (
    <Section title={t('jury.effect.title')} description={t('jury.effect.hint')} action={refresh}>
      <ListState list={list} empty={empty}>
        {(changes) => (
          <>
            <Text size="sm" mb="xs">
              {t('jury.effect.summary', { count: effect?.total_count ?? 0, rescored: effect?.rescored_count })}
            </Text>
            <Table className={classes.table} verticalSpacing={6} horizontalSpacing={6}>
              <Table.Thead>
                <Table.Tr>
                  <Table.Th className={classes.number}>{t('jury.effect.rank')}</Table.Th>
                  <Table.Th>{t('jury.run.entrant')}</Table.Th>
                  {figures.map((figure) => (
                    <Table.Th key={figure} className={classes.number} visibleFrom="xs">
                      {t(`jury.effect.${figure}`)}
                    </Table.Th>
                  ))}
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {changes.map((change) => (
                  <Row key={change.entrant.id} change={change} figures={figures} />
                ))}
              </Table.Tbody>
            </Table>
          </>
        )}
      </ListState>
    </Section>
  )
}
