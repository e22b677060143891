import type { ReactNode } from 'react'
import type { EntrantName } from '../../../../src/contracts/judge/contests/contests.ts'
import type { Entrant } from '../../../../src/contracts/judge/contests/entrants.ts'
import { apiPath } from '../../../kit/api.ts'
import { SearchSelect } from '../../submissions/search-select.tsx'
import { useContest } from '../use-contest.tsx'

interface EntrantPickerProps {
  label: string
  placeholder?: string
  size?: 'xs' | 'sm'
  value: EntrantName | null
  onChange(entrant: EntrantName | null): void
}

/** For the jury. */
export function EntrantPicker({ value, onChange, ...rest }: EntrantPickerProps): ReactNode {
  const { id } = useContest()
  return (
    <SearchSelect<Entrant>
      {...rest}
      path={apiPath`/contests/${id}/entrants`}
      toOption={(entrant) => ({ value: entrant.id, label: [entrant.name, entrant.organisation ?? []].flat().join(' · ') })}
      value={value?.id}
      valueLabel={value?.name}
      onChange={(chosen, name = '') => onChange(chosen ? { id: chosen, name } : null)}
    />
  )
}
