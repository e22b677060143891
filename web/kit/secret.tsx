import { Button, Group, Stack, Text, Textarea } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { CopyButton } from './copy-button.tsx'

interface SecretProps {
  label: string
  value: string
  note: string
  onDone: () => void
}

/** Something that the server tells only once. */
export function Secret({ label, value, note, onDone }: SecretProps): ReactNode {
  const { t } = useTranslation()
  return (
    <Stack>
      <Text size="sm">{note}</Text>
      <Textarea
        label={label}
        value={value}
        readOnly
        autoFocus
        rows={3}
        onFocus={(event) => event.currentTarget.select()}
        styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)', wordBreak: 'break-all' } }}
      />
      <Group justify="flex-end" gap="xs">
        <CopyButton value={value} withText />
        <Button onClick={onDone}>{t('done')}</Button>
      </Group>
    </Stack>
  )
}
