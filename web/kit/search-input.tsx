import { TextInput, type TextInputProps } from '@mantine/core'
import { IconSearch } from '@tabler/icons-react'
import type { ReactNode } from 'react'

interface SearchInputProps extends Omit<TextInputProps, 'label' | 'onChange'> {
  /** Also the placeholder. */
  label: string
  onChange(text: string): void
}

export function SearchInput({ label, onChange, ...rest }: SearchInputProps): ReactNode {
  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<IconSearch size={16} aria-hidden />}
      maxLength={100}
      onChange={(event) => onChange(event.currentTarget.value)}
      {...rest}
    />
  )
}
