import { NativeSelect, SimpleGrid } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Person } from '../../../src/contracts/accounts.ts'
import type { LanguageList } from '../../../src/contracts/judge/abilities.ts'
import type { ProblemName } from '../../../src/contracts/judge/problems.ts'
import type { SubmissionFilter } from '../../../src/contracts/judge/submissions.ts'
import { VERDICTS } from '../../../src/contracts/verdicts.ts'
import { useAddressState } from '../../kit/address-state.ts'
import { api } from '../../kit/api.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { languageName } from '../languages.ts'
import { titleIn } from '../problems/title.ts'
import { LANGUAGES_KEY } from '../query-keys.ts'
import { SearchSelect } from './search-select.tsx'

/** An empty value clears the field. */
type ChangeFilter = (field: keyof SubmissionFilter, value: string) => void

export function useAddressFilter(): [SubmissionFilter, ChangeFilter] {
  const states = {
    problem_id: useAddressState('problem'),
    username: useAddressState('username'),
    verdict: useAddressState('verdict'),
    language: useAddressState('language'),
  }
  const filter = {
    problem_id: states.problem_id[0] || undefined,
    username: states.username[0] || undefined,
    verdict: VERDICTS.find((verdict) => verdict === states.verdict[0]),
    language: states.language[0] || undefined,
  }
  return [filter, (field, value) => states[field][1](value)]
}

export function PersonSelect(props: {
  label: string
  placeholder?: string
  value?: string
  onChange(username: string): void
}): ReactNode {
  const toOption = ({ username, display_name }: Person): { value: string; label: string } => ({
    value: username,
    label: display_name && display_name !== username ? `${display_name} (${username})` : username,
  })
  return <SearchSelect {...props} value={props.value} path="/solvers" toOption={toOption} />
}

interface FilterFieldsProps {
  filter: SubmissionFilter
  onChange: ChangeFilter
  hasProblem: boolean
  hasAuthor: boolean
}

export function FilterFields({ filter, onChange, hasProblem, hasAuthor }: FilterFieldsProps): ReactNode {
  const { t } = useTranslation('judge')
  const pageLanguage = useLanguage()
  const { data } = useQuery({ queryKey: LANGUAGES_KEY, queryFn: () => api.get<LanguageList>('/languages') })
  const offered = [...(data?.items ?? []), ...(data?.waiting ?? [])].map(({ id }) => id)
  const languages = [...new Set([...offered, filter.language ?? []].flat())]
  const all = { value: '', label: t('filter.all') }
  return (
    <SimpleGrid minColWidth={130} autoFlow="auto-fit" spacing="xs" mb="sm">
      {hasProblem && (
        <SearchSelect<ProblemName>
          label={t('problem.label')}
          path="/problems"
          toOption={(problem) => ({ value: problem.slug, label: titleIn(problem, pageLanguage) })}
          value={filter.problem_id}
          onChange={(slug) => onChange('problem_id', slug)}
        />
      )}
      {hasAuthor && (
        <PersonSelect
          label={t('filter.author')}
          value={filter.username}
          onChange={(name) => onChange('username', name)}
        />
      )}
      <NativeSelect
        size="xs"
        label={t('result.verdict')}
        data={[all, ...VERDICTS.map((value) => ({ value, label: t(`verdicts.${value}`) }))]}
        value={filter.verdict ?? ''}
        onChange={(event) => onChange('verdict', event.currentTarget.value)}
      />
      <NativeSelect
        size="xs"
        label={t('filter.language')}
        data={[all, ...languages.map((value) => ({ value, label: languageName(value) }))]}
        value={filter.language ?? ''}
        onChange={(event) => onChange('language', event.currentTarget.value)}
      />
    </SimpleGrid>
  )
}
