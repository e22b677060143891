import {
  Alert,
  Button,
  Fieldset,
  Group,
  MultiSelect,
  NativeSelect,
  NumberInput,
  SimpleGrid,
  Text,
  TextInput,
} from '@mantine/core'
import { IconTrash } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ScoredGroup } from '../../../src/contracts/judge/setting.ts'
import { api } from '../../kit/api.ts'
import { IconButton } from './controls.tsx'
import { DraftForm } from './draft-form.tsx'
import { baseOf, type SetupProps } from './use-setup.ts'

function TestRange({
  names,
  tests,
  onPick,
}: {
  names: string[]
  tests: string[]
  onPick(tests: string[]): void
}): ReactNode {
  const { t } = useTranslation('judge')
  const [ends, setEnds] = useState({ from: tests[0] ?? names[0] ?? '', to: tests.at(-1) ?? names.at(-1) ?? '' })
  const places = [names.indexOf(ends.from), names.indexOf(ends.to)]
  return (
    <Group align="flex-end" gap="xs">
      {(['from', 'to'] as const).map((end) => (
        <NativeSelect
          key={end}
          size="xs"
          label={t(`setting.${end}`)}
          data={names}
          value={ends[end]}
          onChange={(event) => setEnds({ ...ends, [end]: event.currentTarget.value })}
        />
      ))}
      <Button
        size="xs"
        variant="default"
        onClick={() => onPick(names.slice(Math.min(...places), Math.max(...places) + 1))}
      >
        {t('setting.useRange')}
      </Button>
    </Group>
  )
}

/** Replaces or removes the group at `at`. The groups that require it follow. */
function withGroup(groups: ScoredGroup[], at: number, next?: ScoredGroup): ScoredGroup[] {
  // A name that is being typed may for a moment be another group's, whose dependents must not be carried off.
  if (next && groups.some(({ name }, place) => name === groups[at]?.name && place !== at)) return groups.with(at, next)
  const follow = (name: string): string | string[] => (name === groups[at]?.name ? (next?.name ?? []) : name)
  return groups.flatMap((group, place) =>
    place === at ? (next ?? []) : { ...group, requires: group.requires.flatMap(follow) },
  )
}

export function Groups({ setup }: SetupProps): ReactNode {
  const { t } = useTranslation('judge')
  const names = setup.tests.map(({ name }) => name)
  const rules = (['all', 'each'] as const).map((value) => ({ value, label: t(`setting.rules.${value}`) }))
  return (
    <DraftForm
      draftKey={`${setup.id}:groups`}
      saved={{ groups: setup.groups }}
      save={(value) => api.put(`${baseOf(setup)}/groups`, { revision: setup.revision, ...value })}
    >
      {({ value: { groups }, set }) => {
        const grouped = new Set(groups.flatMap(({ tests }) => tests))
        const rest = setup.tests.flatMap(({ name, is_sample }) => (is_sample || grouped.has(name) ? [] : name))
        const fresh: ScoredGroup = {
          name: `group${groups.length + 1}`,
          points: Math.max(0, 100 - groups.reduce((sum, { points }) => sum + points, 0)),
          rule: 'all',
          requires: [],
          tests: rest,
        }
        return (
          <>
            <Text size="sm" c="dimmed">
              {t('setting.groupsHint')}
            </Text>
            {setup.is_scoring_custom && (
              <Alert color="yellow" role="note">
                {t('setting.customScoring')}
              </Alert>
            )}
            {groups.map((group, at) => {
              const change = (part: Partial<ScoredGroup>): void =>
                set({ groups: withGroup(groups, at, { ...group, ...part }) })
              return (
                <Fieldset key={at} legend={group.name} miw={0} m={0}>
                  <SimpleGrid cols={{ base: 1, xs: 2, md: 4 }} mb="xs">
                    <TextInput
                      label={t('setting.name')}
                      value={group.name}
                      onChange={(event) => change({ name: event.currentTarget.value })}
                    />
                    <NumberInput
                      label={t('setting.points')}
                      min={0}
                      hideControls
                      value={group.points}
                      onChange={(points) => change({ points: Number(points) })}
                    />
                    <NativeSelect
                      label={t('setting.rule')}
                      data={rules}
                      value={group.rule}
                      onChange={(event) => change({ rule: event.currentTarget.value as ScoredGroup['rule'] })}
                    />
                    <MultiSelect
                      label={t('setting.requires')}
                      data={[...new Set(groups.slice(0, at).map(({ name }) => name))]}
                      value={group.requires}
                      onChange={(requires) => change({ requires })}
                    />
                  </SimpleGrid>
                  <MultiSelect
                    label={t('setting.tabs.tests')}
                    searchable
                    limit={100}
                    data={names}
                    value={group.tests}
                    onChange={(tests) => change({ tests })}
                  />
                  <Group justify="space-between" align="flex-end" mt="xs" wrap="nowrap">
                    <TestRange names={names} tests={group.tests} onPick={(tests) => change({ tests })} />
                    <IconButton
                      icon={IconTrash}
                      label={t('setting.remove', { name: group.name })}
                      onClick={() => set({ groups: withGroup(groups, at) })}
                    />
                  </Group>
                </Fieldset>
              )
            })}
            <Button variant="default" w="fit-content" onClick={() => set({ groups: [...groups, fresh] })}>
              {t('setting.addGroup')}
            </Button>
          </>
        )
      }}
    </DraftForm>
  )
}
