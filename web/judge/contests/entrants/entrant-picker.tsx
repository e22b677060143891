import { type ReactNode, useState } from 'react'
import type { EntrantName } from '../../../../src/contracts/judge/contests/contests.ts'
import type { Entrant } from '../../../../src/contracts/judge/contests/entrants.ts'
import { apiPath } from '../../../kit/api.ts'
import { SearchSelect } from '../../submissions/search-select.tsx'
import { useContest } from '../use-contest.tsx'

interface EntrantPickerProps {
  label: string
  placeholder?: string
  value: EntrantName | null
  onChange(entrant: EntrantName | null): void
}

/** For the jury. */
export function EntrantPicker({ value, onChange, ...rest }: EntrantPickerProps): ReactNode {
  const { id } = useContest()
  const [names] = useState(() => new Map<string, string>())
  function toOption({ id, name, organisation }: Entrant): { value: string; label: string } {
    names.set(id, name)
    return { value: id, label: organisation ? `${name} · ${organisation}` : name }
  }
  return (
    <SearchSelect<Entrant>
      {...rest}
      path={apiPath`/contests/${id}/entrants`}
      toOption={toOption}
      value={value?.id}
      valueLabel={value?.name}
      onChange={(chosen) => onChange(chosen ? { id: chosen, name: names.get(chosen) ?? '' } : null)}
    />
  )
}
