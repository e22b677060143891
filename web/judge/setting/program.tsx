import { Button, Fieldset, Group, NativeSelect, Stack, Text } from '@mantine/core'
import { IconPencil, IconTrash } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { JuryRole, Program } from '../../../src/contracts/judge/setting.ts'
import { api } from '../../kit/api.ts'
import { QueryState } from '../../kit/states.tsx'
import { CodeField, IconButton, SourcePicker } from './controls.tsx'
import { baseOf, type SetupProps } from './use-setup.ts'

interface ProgramProps extends SetupProps {
  part: JuryRole
  program: Program | null
  onChange(program: Program | null): void
}

export function ProgramFields({ setup, part, program, onChange }: ProgramProps): ReactNode {
  const { t } = useTranslation('judge')
  const [opened, setOpened] = useState<string>()
  const files = program?.files ?? []
  const file = files.find(({ name }) => name === opened)
  const stored = useQuery({
    queryKey: ['judge', 'program', setup.id, setup.version, part, opened],
    queryFn: () => api.get<{ source: string }>(`${baseOf(setup)}/programs/${part}`, { query: { name: opened } }),
    enabled: file !== undefined && file.source === undefined,
  })
  function setFiles(next: Program['files']): void {
    const main =
      next.find(({ name }) => name === program?.main && !name.endsWith('.h')) ??
      next.find(({ name }) => !name.endsWith('.h')) ??
      next[0]
    const protocol = program?.protocol ?? (next.some(({ source }) => source?.includes('testlib')) ? 'testlib' : 'icpc')
    onChange(main ? { protocol, main: main.name, files: next } : null)
  }
  const put = (added: Program['files']): void =>
    setFiles([...new Map([...files, ...added].map((each) => [each.name, each])).values()])
  function begin(name: string): void {
    put([{ name, source: '' }])
    setOpened(name)
  }
  const editor = ({ source = '' }: { source?: string }): ReactNode =>
    opened && <CodeField label={opened} value={source} onText={(typed) => put([{ name: opened, source: typed }])} />
  return (
    <Fieldset legend={t(`setting.${part}`)} miw={0}>
      <Stack gap="xs">
        <Text size="sm" c="dimmed">
          {t('setting.programHint')}
        </Text>
        <Group align="flex-end">
          <SourcePicker label={t('setting.addFiles')} onRead={put} />
          {program ? (
            <>
              <NativeSelect
                label={t('setting.protocol')}
                data={[...new Set(['icpc', 'testlib', program.protocol])]}
                value={program.protocol}
                onChange={(event) => onChange({ ...program, protocol: event.currentTarget.value })}
              />
              <NativeSelect
                label={t('setting.mainFile')}
                data={files.map(({ name }) => name)}
                value={program.main}
                onChange={(event) => onChange({ ...program, main: event.currentTarget.value })}
              />
            </>
          ) : (
            [`${part}.cpp`, `${part}.py`].map((name) => (
              <Button key={name} variant="default" onClick={() => begin(name)}>
                {t('setting.write', { name })}
              </Button>
            ))
          )}
        </Group>
        {files.map(({ name }, at) => (
          <Group key={name} gap={4}>
            <Text size="sm">{name}</Text>
            <IconButton
              icon={IconPencil}
              label={t('setting.open', { name })}
              onClick={() => setOpened(opened === name ? undefined : name)}
            />
            <IconButton
              icon={IconTrash}
              label={t('setting.remove', { name })}
              onClick={() => setFiles(files.toSpliced(at, 1))}
            />
          </Group>
        ))}
        {file &&
          (file.source === undefined && !stored.data ? (
            <QueryState query={stored}>{editor}</QueryState>
          ) : (
            editor({ ...stored.data, ...file })
          ))}
      </Stack>
    </Fieldset>
  )
}
