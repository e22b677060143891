import { NativeSelect } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContestGroup } from '../../../../src/contracts/judge/contests/contests.ts'

interface GroupSelectProps {
  groups: readonly ContestGroup[]
  /** Empty for everyone. */
  value: string
  onChange(groupId: string): void
}

export function GroupSelect({ groups, value, onChange }: GroupSelectProps): ReactNode {
  const { t } = useTranslation('contests')
  if (groups.length === 0 && !value) return null
  const everyone = { value: '', label: t('ceremony.board.everyone') }
  return (
    <NativeSelect
      aria-label={t('ceremony.board.group')}
      w={160}
      data={[everyone, ...groups.map(({ id, name }) => ({ value: id, label: name }))]}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  )
}
