import { Button, Divider, Group, NativeSelect, SimpleGrid, Stack, Text, TextInput, Title } from '@mantine/core'
import { IconPencil, IconX } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Solution } from '../../../src/contracts/judge/problems.ts'
import { EXPECTATIONS } from '../../../src/contracts/verdicts.ts'
import { useAddressState } from '../../kit/address-state.ts'
import { api, apiPath } from '../../kit/api.ts'
import { QueryState } from '../../kit/states.tsx'
import { PROBLEMS_KEY } from '../query-keys.ts'
import { CodeField, IconButton, RemoveButton, SourcePicker } from './controls.tsx'
import { DraftForm } from './draft-form.tsx'
import { baseOf, type SetupProps } from './use-setup.ts'
import { useExpectationText, VerificationPanel } from './verification.tsx'

const NEW = 'new'

function SolutionForm({ setup, id, onSaved }: SetupProps & { id: string; onSaved(): void }): ReactNode {
  const { t } = useTranslation('judge')
  const textOf = useExpectationText()
  const url = baseOf(setup) + (id === NEW ? '/solutions' : apiPath`/solutions/${id}`)
  const query = useQuery({
    queryKey: [...PROBLEMS_KEY, url],
    queryFn: () => api.get<Solution>(url),
    enabled: id !== NEW,
  })
  const form = ({ path, source, expected }: Pick<Solution, 'path' | 'source' | 'expected'>): ReactNode => (
    <DraftForm
      draftKey={`${setup.id}:solution:${id}`}
      saved={{ path, source, expected }}
      placed={['path', 'source']}
      onSaved={onSaved}
      save={(value) => api[id === NEW ? 'post' : 'put'](url, { revision: setup.revision, ...value })}
    >
      {({ value, set, errors }) => (
        <>
          <SourcePicker
            label={t('upload.choose')}
            onRead={([file]) => file && set({ path: file.name, source: file.source })}
          />
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            <TextInput
              description={!errors.path && t('setting.fileNameHint')}
              inputWrapperOrder={['label', 'input', 'description', 'error']}
              label={t('setting.fileName')}
              placeholder="main.cpp"
              value={value.path}
              error={errors.path && t('setting.fileNameHint')}
              onChange={(event) => set({ path: event.currentTarget.value })}
            />
            <NativeSelect
              label={t('setting.expected')}
              data={EXPECTATIONS.map((each) => ({ value: each, label: textOf(each) }))}
              value={value.expected}
              onChange={(event) => set({ expected: event.currentTarget.value as Solution['expected'] })}
            />
          </SimpleGrid>
          <CodeField
            label={t('setting.source')}
            value={value.source}
            error={errors.source}
            onText={(typed) => set({ source: typed })}
          />
        </>
      )}
    </DraftForm>
  )
  return id === NEW ? form({ path: '', source: '', expected: 'AC' }) : <QueryState query={query}>{form}</QueryState>
}

export function Solutions({ setup }: SetupProps): ReactNode {
  const { t } = useTranslation(['judge', 'shell'])
  const textOf = useExpectationText()
  const [opened, open] = useAddressState('solution')
  const formOf = (id: string): ReactNode =>
    opened === id && <SolutionForm setup={setup} id={id} onSaved={() => open('')} />
  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        {t('setting.solutionsHint')}
      </Text>
      {setup.solutions.map(({ id, path, expected }) => (
        <div key={id}>
          <Group gap="xs" wrap="nowrap">
            <Group gap="0 10px" miw={0} mr="auto">
              <Text size="sm" fw={600} truncate="start">
                {path}
              </Text>
              <Text size="sm" c="dimmed">
                {t('setting.expects', { expected: textOf(expected) })}
              </Text>
            </Group>
            <IconButton
              icon={IconPencil}
              label={t('setting.open', { name: path })}
              onClick={() => open(opened === id ? '' : id)}
            />
            <RemoveButton setup={setup} path={`/solutions/${id}`} name={path} />
          </Group>
          {formOf(id)}
        </div>
      ))}
      {opened === NEW && (
        <>
          <Divider />
          <Group justify="space-between">
            <Title order={2} size="h3">
              {t('setting.addSolution')}
            </Title>
            <IconButton icon={IconX} label={t('shell:close')} onClick={() => open('')} />
          </Group>
        </>
      )}
      {formOf(NEW) || (
        <Button variant="default" w="fit-content" onClick={() => open(NEW)}>
          {t('setting.addSolution')}
        </Button>
      )}
      {setup.solutions.length > 0 && (
        <>
          <Divider />
          <VerificationPanel problem={setup} />
        </>
      )}
    </Stack>
  )
}
