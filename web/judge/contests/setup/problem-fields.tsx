import { ActionIcon, Badge, Button, ColorInput, Group, NumberInput, Text, TextInput } from '@mantine/core'
import { IconArrowDown, IconArrowUp, IconPlus, IconPuzzle, IconX } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { MAX_CONTEST_PROBLEMS } from '../../../../src/contracts/judge/contests/contests.ts'
import type { PlacedProblem } from '../../../../src/contracts/judge/contests/setup.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { TextLink } from '../../../kit/links.tsx'
import rows from '../../../kit/rows.module.css'
import { EmptyState } from '../../../kit/states.tsx'
import { moved } from '../../setting/use-setup.ts'
import { type ProblemDraft, relabelled, withAdded } from './problem-list.ts'
import { ProblemPicker } from './problem-picker.tsx'
import { WHOLE_NUMBER } from './schedule-fields.tsx'
import classes from './setup.module.css'

const maxProblems: typeof MAX_CONTEST_PROBLEMS = 50
export const PLACED_FIELDS = Array.from({ length: maxProblems }, (_, at) =>
  ['problem_id', 'label', 'color', 'weight'].map((field) => `problems.${at}.${field}`),
).flat()

type Placed = Pick<PlacedProblem, 'id' | 'problem_id' | 'is_public' | 'has_tests' | 'has_runs' | 'can_manage'>

/** What differs between the problems of a contest and those of an assignment. */
interface ListRules {
  weightLabel: string
  usualWeight: number
  hasColors: boolean
  mayAdd: boolean
  /** Given once people know the problems. Their labels then stay, and taking one out asks first. */
  removeWarning: string | undefined
}

interface ProblemRowProps {
  rules: ListRules
  problem: ProblemDraft
  /** Undefined until it is saved. */
  placed: Placed | undefined
  errorOf(field: string): string | undefined
  set(change: Partial<ProblemDraft>): void
  /** Each is undefined where it cannot be done. */
  deeds: Record<'up' | 'down' | 'remove', (() => void) | undefined>
}

const DEED_ICONS = [
  ['up', IconArrowUp],
  ['down', IconArrowDown],
  ['remove', IconX],
] as const

function ProblemRow({ rules, problem, placed, errorOf, set, deeds }: ProblemRowProps): ReactNode {
  const { t } = useTranslation('contests')
  const { title, problem_id } = problem
  const naming = (name: string) => ({ label: name, 'aria-label': `${name}: ${title}`, size: 'xs' })
  const faults = ['problem_id', 'label', 'color', 'weight'].flatMap((field) => errorOf(field) ?? [])
  return (
    <li className={`${rows.row} ${classes.problem}`}>
      <Group flex="1 1 220px" gap="4px 8px" mih={30} className={classes.wrapped}>
        {problem_id && placed?.can_manage ? (
          <TextLink to="/problems/$id/edit" params={{ id: problem_id }} size="sm" fw={600}>
            {title}
          </TextLink>
        ) : (
          <Text size="sm" fw={600}>
            {title}
          </Text>
        )}
        {placed?.is_public && <Badge color="yellow">{t('setup.problems.public')}</Badge>}
        {problem_id && placed?.has_tests === false && <Badge color="red">{t('setup.problems.untested')}</Badge>}
      </Group>
      <Group gap="xs" wrap="nowrap">
        <TextInput
          {...naming(t('setup.problems.label'))}
          w={64}
          maxLength={8}
          value={problem.label}
          error={Boolean(errorOf('label'))}
          onChange={(event) => set({ label: event.currentTarget.value })}
        />
        {rules.hasColors && (
          <ColorInput
            {...naming(t('setup.problems.color'))}
            w={112}
            withEyeDropper={false}
            value={problem.color ?? ''}
            error={Boolean(errorOf('color'))}
            onChange={(color) => set({ color: color || null })}
          />
        )}
        <NumberInput
          {...naming(rules.weightLabel)}
          {...WHOLE_NUMBER}
          w={64}
          value={problem.weight}
          error={Boolean(errorOf('weight'))}
          onChange={(weight) => set({ weight })}
        />
      </Group>
      <Group gap={4} wrap="nowrap">
        {DEED_ICONS.map(([deed, Picture]) => (
          <ActionIcon
            key={deed}
            variant="default"
            size={30}
            aria-label={t(`setup.problems.${deed}`, { title })}
            disabled={!deeds[deed]}
            onClick={deeds[deed]}
          >
            <Picture size={16} aria-hidden />
          </ActionIcon>
        ))}
      </Group>
      {faults.length > 0 && (
        <Text role="alert" w="100%" size="xs" c="red">
          {faults.join(' ')}
        </Text>
      )}
    </li>
  )
}

interface ProblemFieldsProps {
  problems: ProblemDraft[]
  /** As the server has them. */
  saved: Placed[]
  rules: ListRules
  errors: Record<string, string>
  set(change: { problems: ProblemDraft[] }): void
}

export function ProblemFields({ problems, saved, rules, errors, set }: ProblemFieldsProps): ReactNode {
  const { t } = useTranslation(['contests', 'judge'])
  const { mayAdd, removeWarning: message } = rules
  const [isPicking, setIsPicking] = useState(false)
  const rearrange = (next: ProblemDraft[]): void => set({ problems: message ? next : relabelled(problems, next) })

  async function remove(at: number, { title }: ProblemDraft): Promise<void> {
    const action = t('setup.problems.remove', { title })
    if (message && !(await askToConfirm({ title: action, message, action }))) return
    rearrange(problems.toSpliced(at, 1))
  }
  return (
    <>
      {problems.length === 0 ? (
        <EmptyState icon={IconPuzzle} title={t('setup.problems.none')} description={t('setup.problems.noneHint')} />
      ) : (
        <ol className={rows.rows}>
          {problems.map((problem, at) => {
            const placed = saved.find(({ id, problem_id }) => (problem_id ?? id) === problem.key)
            const deeds = {
              up: at > 0 ? () => rearrange(moved(problems, at, at - 1)) : undefined,
              down: at < problems.length - 1 ? () => rearrange(moved(problems, at, at + 1)) : undefined,
              remove: placed?.has_runs ? undefined : () => remove(at, problem),
            }
            return (
              <ProblemRow
                key={problem.key}
                {...{ rules, problem, placed, deeds }}
                errorOf={(field) => errors[`problems.${at}.${field}`]}
                set={(change) => set({ problems: problems.with(at, { ...problem, ...change }) })}
              />
            )
          })}
        </ol>
      )}
      {mayAdd && (
        <Button
          variant="default"
          me="auto"
          leftSection={<IconPlus size={16} aria-hidden />}
          onClick={() => setIsPicking(true)}
        >
          {t('setup.problems.add')}
        </Button>
      )}
      {isPicking && (
        <ProblemPicker
          chosenIds={problems.map(({ key }) => key)}
          isFull={problems.length >= maxProblems}
          onAdd={(problem) => set({ problems: withAdded(problems, problem, rules.usualWeight) })}
          onClose={() => setIsPicking(false)}
        />
      )}
    </>
  )
}
