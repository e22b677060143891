import {
  Anchor,
  Badge,
  Button,
  Checkbox,
  Group,
  NativeSelect,
  Pagination,
  SimpleGrid,
  Stack,
  Text,
} from '@mantine/core'
import { IconArrowDown, IconArrowUp, IconPencil, IconTrash } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ProblemSetup, TestChange, TestText } from '../../../src/contracts/judge/setting.ts'
import { useAddressState } from '../../kit/address-state.ts'
import { API_ROOT, api } from '../../kit/api.ts'
import { QueryState } from '../../kit/states.tsx'
import { formatBytes } from '../units.ts'
import { CodeField, IconButton, Uploader } from './controls.tsx'
import { DraftForm } from './draft-form.tsx'
import { isSame } from './rebase.ts'
import classes from './tests.module.css'
import { baseOf, moved, type SetupProps } from './use-setup.ts'

const PAGE_SIZE = 25
const PARTS = ['input', 'answer'] as const

/** A stored test has sizes, and a text once it is edited. */
type Row = TestChange & Partial<ProblemSetup['tests'][number]>

/** Names only what was done to `before`, so that tests which someone else has added or changed since are kept. */
function changeOf(before: Row[], rows: Row[], stored: Row[]): object {
  const [old, names] = [new Map(before.map((row) => [row.name, row])), rows.map(({ name }) => name)]
  const [kept, existing] = [new Set(names), new Set(stored.map(({ name }) => name))]
  const natural = [...old.keys()].filter((name) => kept.has(name)).concat(names.filter((name) => !old.has(name)))
  return {
    remove: [...old.keys()].filter((name) => !kept.has(name) && existing.has(name)),
    put: rows.filter((row) => !isSame(row, old.get(row.name))),
    order: names.filter((name, at) => name !== natural[at] && (existing.has(name) || !old.has(name))),
  }
}

function TestFields({ setup, row, change }: SetupProps & { row: Row; change(part: Partial<Row>): void }): ReactNode {
  const { t } = useTranslation('judge')
  const { name } = row
  const isStored = row.input_bytes !== undefined
  const query = useQuery({
    queryKey: ['judge', 'test', setup.id, setup.version, name],
    queryFn: () => api.get<TestText>(`${baseOf(setup)}/test`, { query: { name } }),
    enabled: isStored,
  })
  const fields = (text?: TestText): ReactNode => (
    <SimpleGrid cols={{ base: 1, sm: 2 }}>
      {PARTS.map((part) => (
        <div key={part}>
          <CodeField
            label={t(`setting.${part}`)}
            rows={6}
            readOnly={text?.[part] === null}
            description={text?.[part] === null && t('setting.onlyStart')}
            value={row[part] ?? text?.[part] ?? text?.[`${part}_start`]}
            onText={(typed) => change({ [part]: typed })}
          />
          {text && (
            <Anchor
              href={`${API_ROOT}${baseOf(setup)}/test/${part}?${new URLSearchParams({ name })}`}
              size="sm"
              download
            >
              {t('setting.download')}
            </Anchor>
          )}
        </div>
      ))}
    </SimpleGrid>
  )
  return isStored ? <QueryState query={query}>{fields}</QueryState> : fields()
}

export function Tests({ setup }: SetupProps): ReactNode {
  const { t } = useTranslation('judge')
  const [asked] = useAddressState('test')
  const [opened, setOpened] = useState<string | undefined>(asked)
  const askedAt = setup.tests.findIndex(({ name }) => name === asked)
  const [page, setPage] = useState(1 + Math.floor(Math.max(0, askedAt) / PAGE_SIZE))
  const [group, setGroup] = useState(setup.groups.at(-1)?.name)
  const save = ({ rows }: { rows: Row[] }, base: { rows: Row[] }): Promise<void> =>
    api.patch(`${baseOf(setup)}/tests`, { revision: setup.revision, ...changeOf(base.rows, rows, setup.tests) })
  return (
    <DraftForm<{ rows: Row[] }> draftKey={`${setup.id}:tests`} saved={{ rows: setup.tests }} save={save}>
      {({ value: { rows }, set, isChanged }) => {
        const pages = Math.ceil(rows.length / PAGE_SIZE)
        const start = (Math.min(page, pages) - 1) * PAGE_SIZE
        function add(): void {
          const taken = new Set([...setup.tests, ...rows].map(({ name }) => name))
          let number = rows.length + 1
          while (taken.has(String(number))) number++
          set({ rows: [...rows, { name: String(number), is_sample: rows.length === 0, input: '', answer: '', group }] })
          setOpened(String(number))
          setPage(pages + 1)
        }
        return (
          <>
            <Text size="sm" c="dimmed">
              {t('setting.testsHint')}
            </Text>
            <Group align="flex-end">
              <Button variant="default" onClick={add}>
                {t('setting.addTest')}
              </Button>
              <Uploader
                setup={setup}
                path="/tests"
                group={group}
                disabled={isChanged}
                label={t('setting.uploadTests')}
              />
              {group && (
                <NativeSelect
                  label={t('setting.newTestsJoin')}
                  data={setup.groups.map(({ name }) => name)}
                  value={group}
                  onChange={(event) => setGroup(event.currentTarget.value)}
                />
              )}
            </Group>
            {rows.length === 0 && <Text size="sm">{t('errors.problem_has_no_tests')}</Text>}
            {rows.slice(start, start + PAGE_SIZE).map((row, offset) => {
              const [{ name }, at] = [row, start + offset]
              const change = (part: Partial<Row>): void => set({ rows: rows.with(at, { ...row, ...part }) })
              return (
                <Stack
                  key={name}
                  role="group"
                  aria-label={t('setting.test', { name })}
                  gap="xs"
                  className={classes.test}
                >
                  <Group gap="xs">
                    <Text size="sm" fw={600} miw={0} truncate>
                      {name}
                    </Text>
                    {row.has_own_limits && <Badge color="gray">{t('setting.ownLimits')}</Badge>}
                    <Text size="xs" c="dimmed" mr="auto">
                      {row.input_bytes !== undefined &&
                        PARTS.map((part) => `${t(`setting.${part}`)} ${formatBytes(row[`${part}_bytes`] ?? 0)}`).join(
                          ' · ',
                        )}
                    </Text>
                    <Group gap={4} wrap="nowrap">
                      <Checkbox
                        label={t('setting.sample')}
                        mr="xs"
                        checked={row.is_sample}
                        onChange={() => change({ is_sample: !row.is_sample, group: undefined })}
                      />
                      <IconButton
                        icon={IconPencil}
                        label={t('setting.open', { name })}
                        onClick={() => setOpened(opened === name ? undefined : name)}
                      />
                      <IconButton
                        icon={IconArrowUp}
                        label={t('setting.up', { name })}
                        disabled={rows[at - 1]?.is_sample !== row.is_sample}
                        onClick={() => set({ rows: moved(rows, at, at - 1) })}
                      />
                      <IconButton
                        icon={IconArrowDown}
                        label={t('setting.down', { name })}
                        disabled={rows[at + 1]?.is_sample !== row.is_sample}
                        onClick={() => set({ rows: moved(rows, at, at + 1) })}
                      />
                      <IconButton
                        icon={IconTrash}
                        label={t('setting.remove', { name })}
                        onClick={() => set({ rows: rows.toSpliced(at, 1) })}
                      />
                    </Group>
                  </Group>
                  {opened === name && <TestFields setup={setup} row={row} change={change} />}
                </Stack>
              )
            })}
            <Pagination
              total={pages}
              value={Math.min(page, pages)}
              onChange={setPage}
              withControls={false}
              hideWithOnePage
            />
          </>
        )
      }}
    </DraftForm>
  )
}
