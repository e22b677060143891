import { Alert, Anchor, Button, Checkbox, FileInput, Group, SimpleGrid, Stack, Text, TextInput } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { IconAlertCircle, IconFileSpreadsheet } from '@tabler/icons-react'
import { useMutation, useQuery } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { MAX_ROSTER_BYTES, RosterPreview } from '../../../src/contracts/judge/contests/accounts.ts'
import { api } from '../../kit/api.ts'
import { errorText } from '../../kit/error-text.ts'
import { fieldErrors } from '../../kit/form.tsx'
import { randomKey } from '../../kit/random-key.ts'
import { saveFile } from '../../kit/save-file.ts'
import { LoadingState } from '../../kit/states.tsx'

const maxBytes: typeof MAX_ROSTER_BYTES = 2_097_152
const TYPING_MS = 400

interface Chosen {
  key: string
  file: File
}

/** A copy, so that what is imported is what was previewed, and the same file can be chosen again once it is mended. */
async function copyOf(file: File): Promise<Chosen> {
  return { key: randomKey(), file: new File([await file.slice(0, maxBytes + 1).arrayBuffer()], file.name) }
}

interface RosterFormProps<Preview, Counts> {
  /** Takes the file, and previews it under `/preview`. */
  path: string
  texts: Record<'explanation' | 'exampleFile' | 'formats' | 'submit', string>
  changesAnything(preview: Preview): boolean
  onImported(counts: Counts): void
  onClose(): void
  children(preview: Preview): ReactNode
}

export function RosterForm<Preview extends Pick<RosterPreview, 'given_passwords' | 'fault_count'>, Counts>({
  path,
  texts,
  changesAnything,
  onImported,
  onClose,
  children,
}: RosterFormProps<Preview, Counts>): ReactNode {
  const { t } = useTranslation(['contests', 'shell'])
  const [chosen, setChosen] = useState<Chosen>()
  const [typedPrefix, setPrefix] = useState('')
  const [prefix] = useDebouncedValue(typedPrefix, TYPING_MS)
  const [generatesAll, setGeneratesAll] = useState(false)
  const query = { prefix, passwords: generatesAll ? 'generated' : 'given' }
  const isTooLarge = (chosen?.file.size ?? 0) > maxBytes

  function send<Result>(below: string): Promise<Result> {
    const body = new FormData()
    if (chosen) body.set('file', chosen.file)
    return api.post<Result>(path + below, body, { query })
  }

  const preview = useQuery<Preview>({
    queryKey: ['judge', 'roster-preview', chosen?.key, query],
    queryFn: () => send<Preview>('/preview'),
    enabled: chosen !== undefined && !isTooLarge,
    placeholderData: (last, lastQuery) => (lastQuery?.queryKey[2] === chosen?.key ? last : undefined),
    ...{ gcTime: 0, retry: false, refetchOnWindowFocus: false },
  })
  const add = useMutation({
    mutationFn: () => send<Counts>(''),
    onSuccess(counts) {
      onClose()
      onImported(counts)
    },
    onError: () => preview.refetch(),
  })

  const faults = fieldErrors(preview.error)
  const failure = add.error ?? (faults.file || faults.prefix ? null : preview.error)
  const shown = preview.error ? undefined : preview.data
  const isCurrent = prefix === typedPrefix && !preview.isFetching
  const saveExample = (): void => saveFile('roster.csv', new Blob([`\ufeff${texts.exampleFile}`]))

  return (
    <Stack>
      <Text size="sm">
        {texts.explanation}{' '}
        <Anchor component="button" inherit underline="always" onClick={saveExample}>
          {t('accounts.roster.example')}
        </Anchor>
      </Text>
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <FileInput
          key={chosen?.key}
          label={t('accounts.roster.file')}
          description={texts.formats}
          placeholder={t('accounts.roster.choose')}
          accept=".xlsx,.csv,.tsv,.txt,.json,.yaml,.yml"
          leftSection={<IconFileSpreadsheet size={16} aria-hidden />}
          data-autofocus
          autoFocus={chosen !== undefined}
          disabled={add.isPending}
          value={chosen?.file ?? null}
          error={isTooLarge ? t('accounts.roster.tooLarge') : faults.file}
          onChange={async (file) => {
            add.reset()
            if (file) setChosen(await copyOf(file))
          }}
        />
        <TextInput
          label={t('accounts.roster.prefix')}
          description={t('accounts.roster.prefixHint')}
          maxLength={20}
          autoCapitalize="none"
          spellCheck={false}
          disabled={add.isPending}
          value={typedPrefix}
          error={faults.prefix}
          onChange={(event) => setPrefix(event.currentTarget.value)}
        />
      </SimpleGrid>
      {shown && shown.given_passwords > 0 && (
        <Checkbox
          label={t('accounts.roster.generateAll')}
          checked={generatesAll}
          onChange={(event) => setGeneratesAll(event.currentTarget.checked)}
        />
      )}
      {failure && (
        <Alert color="red" icon={<IconAlertCircle aria-hidden />}>
          {Object.values(fieldErrors(failure))[0] ?? errorText(failure)}
        </Alert>
      )}
      {shown ? children(shown) : preview.isFetching && <LoadingState />}
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={onClose}>
          {t('shell:cancel')}
        </Button>
        <Button
          disabled={!shown || !isCurrent || shown.fault_count > 0 || !changesAnything(shown)}
          loading={add.isPending}
          onClick={() => add.mutate()}
        >
          {texts.submit}
        </Button>
      </Group>
    </Stack>
  )
}
