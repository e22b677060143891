import {
  Alert,
  Anchor,
  Button,
  Checkbox,
  FileInput,
  Group,
  Modal,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
} from '@mantine/core'
import { useDebouncedValue, useDisclosure } from '@mantine/hooks'
import { IconAlertCircle, IconFileSpreadsheet, IconUpload } from '@tabler/icons-react'
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type {
  MAX_ROSTER_BYTES,
  RosterCounts,
  RosterPreview,
} from '../../../../src/contracts/judge/contests/accounts.ts'
import { api } from '../../../kit/api.ts'
import { errorText } from '../../../kit/error-text.ts'
import { fieldErrors } from '../../../kit/form.tsx'
import { randomKey } from '../../../kit/random-key.ts'
import { LoadingState } from '../../../kit/states.tsx'
import { toast } from '../../../kit/toast.ts'
import { useContest, wholeContestKey } from '../use-contest.tsx'
import { accountsPath } from './queries.ts'
import { Preview } from './roster-preview.tsx'
import { saveFile } from './save-file.ts'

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

function RosterForm({ onClose }: { onClose(): void }): ReactNode {
  const { t } = useTranslation(['contests', 'shell'])
  const { id } = useContest()
  const queries = useQueryClient()
  const [chosen, setChosen] = useState<Chosen>()
  const [typedPrefix, setPrefix] = useState('')
  const [prefix] = useDebouncedValue(typedPrefix, TYPING_MS)
  const [generatesAll, setGeneratesAll] = useState(false)
  const query = { prefix, passwords: generatesAll ? 'generated' : 'given' }
  const isTooLarge = (chosen?.file.size ?? 0) > maxBytes

  function send<Result>(path: string): Promise<Result> {
    const body = new FormData()
    if (chosen) body.set('file', chosen.file)
    return api.post<Result>(accountsPath(id) + path, body, { query })
  }

  const preview = useQuery({
    queryKey: ['judge', 'roster-preview', chosen?.key, query],
    queryFn: () => send<RosterPreview>('/preview'),
    enabled: chosen !== undefined && !isTooLarge,
    placeholderData: (last, lastQuery) => (lastQuery?.queryKey[2] === chosen?.key ? last : undefined),
    ...{ gcTime: 0, retry: false, refetchOnWindowFocus: false },
  })
  const add = useMutation({
    mutationFn: () => send<RosterCounts>(''),
    onSuccess({ new_accounts }) {
      toast(t('accounts.roster.added', { count: new_accounts }))
      onClose()
      void queries.invalidateQueries({ queryKey: wholeContestKey(id) })
    },
    onError: () => preview.refetch(),
  })

  const faults = fieldErrors(preview.error)
  const failure = add.error ?? (faults.file || faults.prefix ? null : preview.error)
  const shown = preview.error ? undefined : preview.data
  const isCurrent = prefix === typedPrefix && !preview.isFetching
  const saveExample = (): void => saveFile('roster.csv', new Blob([`\ufeff${t('accounts.roster.exampleFile')}`]))

  return (
    <Stack>
      <Text size="sm">
        {t('accounts.roster.explanation')}{' '}
        <Anchor component="button" inherit underline="always" onClick={saveExample}>
          {t('accounts.roster.example')}
        </Anchor>
      </Text>
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <FileInput
          key={chosen?.key}
          label={t('accounts.roster.file')}
          description={t('accounts.roster.formats')}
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
      {shown ? <Preview preview={shown} /> : preview.isFetching && <LoadingState />}
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={onClose}>
          {t('shell:cancel')}
        </Button>
        <Button
          disabled={!shown || !isCurrent || shown.fault_count > 0 || shown.new_accounts === 0}
          loading={add.isPending}
          onClick={() => add.mutate()}
        >
          {t('accounts.roster.submit')}
        </Button>
      </Group>
    </Stack>
  )
}

export function RosterButton(): ReactNode {
  const { t } = useTranslation('contests')
  const [isOpen, { open, close }] = useDisclosure()
  return (
    <>
      <Button leftSection={<IconUpload size={16} aria-hidden />} onClick={open}>
        {t('accounts.roster.title')}
      </Button>
      <Modal opened={isOpen} onClose={close} title={t('accounts.roster.title')} size={900}>
        <RosterForm onClose={close} />
      </Modal>
    </>
  )
}
