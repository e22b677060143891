import { Checkbox, Group } from '@mantine/core'
import type { ReactNode } from 'react'
import { useLanguageList } from './contests/setup/use-setup.ts'
import { languageName } from './languages.ts'

interface LanguageChoiceProps {
  label: string
  description: string
  /** Offered even where no worker has them. */
  saved: string[] | null
  value: string[]
  error: string | undefined
  onChange(ids: string[]): void
}

export function LanguageChoice({ label, description, saved, value, error, onChange }: LanguageChoiceProps): ReactNode {
  const list = useLanguageList()
  const offered = new Map((saved ?? []).map((id) => [id, languageName(id)]))
  for (const { id, name } of [...(list?.items ?? []), ...(list?.waiting ?? [])]) offered.set(id, name)
  return (
    <Checkbox.Group label={label} description={description} value={value} error={error} onChange={onChange}>
      <Group mt="xs" gap="xs" style={{ columnGap: 24 }}>
        {[...offered].toSorted().map(([id, name]) => (
          <Checkbox key={id} value={id} label={name} />
        ))}
      </Group>
    </Checkbox.Group>
  )
}
