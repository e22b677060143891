import { NativeSelect, SimpleGrid } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { LanguageList } from '../../../../src/contracts/judge/abilities.ts'
import type { EntrantName } from '../../../../src/contracts/judge/contests/contests.ts'
import type { RunFilter } from '../../../../src/contracts/judge/contests/jury.ts'
import { VERDICTS } from '../../../../src/contracts/verdicts.ts'
import { useAddressState } from '../../../kit/address-state.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { languageName } from '../../languages.ts'
import { LANGUAGES_KEY } from '../../query-keys.ts'
import { SearchSelect } from '../../submissions/search-select.tsx'
import { contestKey, useContest } from '../use-contest.tsx'
import { useJuryOverview } from './queries.ts'

/** An empty value clears the field. */
type ChangeFilter = (field: keyof RunFilter, value: string) => void

export function useAddressRunFilter(): [RunFilter, ChangeFilter] {
  const states = {
    problem_id: useAddressState('problem'),
    entrant_id: useAddressState('entrant'),
    verdict: useAddressState('verdict'),
    language: useAddressState('language'),
  }
  const filter = {
    problem_id: states.problem_id[0] || undefined,
    entrant_id: states.entrant_id[0] || undefined,
    verdict: VERDICTS.find((verdict) => verdict === states.verdict[0]),
    language: states.language[0] || undefined,
  }
  return [filter, (field, value) => states[field][1](value)]
}

function useEntrantName(entrantId: string | undefined): string {
  const { id } = useContest()
  const { data } = useQuery({
    queryKey: [...contestKey(id, 'entrants'), 'jury-name', entrantId],
    queryFn: () => api.get<EntrantName>(apiPath`/contests/${id}/entrants/${entrantId ?? ''}`),
    enabled: entrantId !== undefined,
  })
  return data?.name ?? '…'
}

interface RunFilterFieldsProps {
  filter: RunFilter
  onChange: ChangeFilter
  /** Offered besides the contest's own, since an imported contest names its languages as it likes. */
  seenLanguages?: string[]
  children?: ReactNode
}

export function RunFilterFields({ filter, onChange, seenLanguages = [], children }: RunFilterFieldsProps): ReactNode {
  const { t } = useTranslation(['contests', 'judge'])
  const contest = useContest()
  const problems = useJuryOverview().data?.problems ?? []
  const entrantName = useEntrantName(filter.entrant_id)
  const { data } = useQuery({ queryKey: LANGUAGES_KEY, queryFn: () => api.get<LanguageList>('/languages') })
  const offered = contest.languages ?? [...(data?.items ?? []), ...(data?.waiting ?? [])].map(({ id }) => id)
  const languages = [...new Set([...offered, ...seenLanguages, filter.language ?? []].flat())]
  const select = (field: keyof RunFilter, label: string, options: { value: string; label: string }[]): ReactNode => (
    <NativeSelect
      size="xs"
      label={label}
      data={[{ value: '', label: t('judge:filter.all') }, ...options]}
      value={filter[field] ?? ''}
      onChange={(event) => onChange(field, event.currentTarget.value)}
    />
  )
  return (
    <SimpleGrid minColWidth={135} autoFlow="auto-fit" spacing="xs">
      {select(
        'problem_id',
        t('jury.run.problem'),
        problems.map(({ id, label, title }) => ({ value: id, label: `${label}. ${title}` })),
      )}
      <SearchSelect<EntrantName>
        label={t('jury.run.entrant')}
        path={apiPath`/contests/${contest.id}/entrants`}
        toOption={({ id, name }) => ({ value: id, label: name })}
        value={filter.entrant_id}
        valueLabel={entrantName}
        onChange={(id) => onChange('entrant_id', id)}
      />
      {select(
        'verdict',
        t('judge:result.verdict'),
        VERDICTS.map((value) => ({ value, label: t(`judge:verdicts.${value}`) })),
      )}
      {select(
        'language',
        t('judge:filter.language'),
        languages.map((value) => ({ value, label: languageName(value) })),
      )}
      {children}
    </SimpleGrid>
  )
}
