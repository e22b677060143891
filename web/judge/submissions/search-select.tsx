import { Select } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Page } from '../../../src/contracts/common.ts'
import { api } from '../../kit/api.ts'
import { errorText } from '../../kit/error-text.ts'

const TYPING_PAUSE_MS = 200

interface Option {
  value: string
  label: string
}

interface SearchSelectProps<Item> {
  label: string
  placeholder?: string
  /** A list that takes `q`. */
  path: string
  toOption(item: Item): Option
  value: string | undefined
  /** Names a value that was not picked here, such as one from the address. */
  valueLabel?: string
  onChange(value: string): void
}

/** Chooses one of a list that is too long to load, by searching it on the server. */
export function SearchSelect<Item>(props: SearchSelectProps<Item>): ReactNode {
  const { label, placeholder, path, toOption, value, valueLabel, onChange } = props
  const { t } = useTranslation('judge')
  const [text, setText] = useState('')
  const [isOpen, setIsOpen] = useState(false)
  const [picked, setPicked] = useState<Option>()
  const chosen = value ? (picked?.value === value ? picked : { value, label: valueLabel ?? value }) : undefined
  const [q] = useDebouncedValue(text === chosen?.label ? '' : text.trim(), TYPING_PAUSE_MS)
  const { data, error, isFetching } = useQuery({
    queryKey: ['judge', 'choices', path, q],
    queryFn: ({ signal }) => api.get<Page<Item>>(path, { query: { q }, signal }),
    placeholderData: keepPreviousData,
    enabled: isOpen,
  })
  const found = (data?.items ?? []).map(toOption).filter((option) => option.value !== value)
  return (
    <Select
      size="xs"
      label={label}
      placeholder={placeholder ?? t('filter.all')}
      searchable
      clearable
      maxLength={100}
      clearButtonProps={{ 'aria-label': t('filter.clear', { name: label }) }}
      nothingFoundMessage={error ? errorText(error) : !isFetching && t('filter.nothing')}
      filter={({ options }) => options}
      data={chosen ? [chosen, ...found] : found}
      value={value ?? null}
      onChange={(next, option) => {
        setPicked(option ?? undefined)
        onChange(next ?? '')
      }}
      onSearchChange={setText}
      onDropdownOpen={() => setIsOpen(true)}
      onDropdownClose={() => setIsOpen(false)}
    />
  )
}
