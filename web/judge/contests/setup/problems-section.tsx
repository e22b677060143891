import { ActionIcon, Badge, Button, ColorInput, Group, NumberInput, Text, TextInput } from '@mantine/core'
import { IconArrowDown, IconArrowUp, IconPlus, IconPuzzle, IconX } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { MAX_CONTEST_PROBLEMS } from '../../../../src/contracts/judge/contests/contests.ts'
import type { PlacedProblem } from '../../../../src/contracts/judge/contests/setup.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { TextLink } from '../../../kit/links.tsx'
import rows from '../../../kit/rows.module.css'
import { Section } from '../../../kit/section.tsx'
import { useSession } from '../../../kit/session.ts'
import { EmptyState } from '../../../kit/states.tsx'
import { DraftForm, type Fields } from '../../setting/draft-form.tsx'
import { moved } from '../../setting/use-setup.ts'
import { useContest } from '../use-contest.tsx'
import { type ProblemDraft, relabelled, toDraft, withAdded } from './problem-list.ts'
import { ProblemPicker } from './problem-picker.tsx'
import { WHOLE_NUMBER } from './schedule-fields.tsx'
import classes from './setup.module.css'
import { type SetupProps, useSave } from './use-setup.ts'

const maxProblems: typeof MAX_CONTEST_PROBLEMS = 50
const PLACED_FIELDS = Array.from({ length: maxProblems }, (_, at) =>
  ['problem_id', 'label', 'color', 'weight'].map((field) => `problems.${at}.${field}`),
).flat()

interface ProblemRowProps {
  problem: ProblemDraft
  /** Undefined until it is saved. */
  placed: PlacedProblem | undefined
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

function ProblemRow({ problem, placed, errorOf, set, deeds }: ProblemRowProps): ReactNode {
  const { t } = useTranslation('contests')
  const { rules } = useContest()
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
        <ColorInput
          {...naming(t('setup.problems.color'))}
          w={112}
          withEyeDropper={false}
          value={problem.color ?? ''}
          error={Boolean(errorOf('color'))}
          onChange={(color) => set({ color: color || null })}
        />
        <NumberInput
          {...naming(t(`setup.problems.weights.${rules}`))}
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

function ProblemList({
  setup,
  value: { problems },
  set,
  errors,
}: SetupProps & Fields<{ problems: ProblemDraft[] }>): ReactNode {
  const { t } = useTranslation(['contests', 'judge'])
  const { rules, phase, is_published } = useContest()
  const [isPicking, setIsPicking] = useState(false)
  const mayAdd = !useSession().user?.confinement && !(phase === 'ended' && (is_published || setup.has_runs))
  // Entrants know the problems by their labels from the start on.
  const hasBegun = is_published && phase !== 'upcoming'
  const rearrange = (next: ProblemDraft[]): void => set({ problems: hasBegun ? next : relabelled(problems, next) })

  async function remove(at: number, { title }: ProblemDraft): Promise<void> {
    const action = t('setup.problems.remove', { title })
    if (hasBegun && !(await askToConfirm({ title: action, message: t('setup.problems.removeWarning'), action }))) return
    rearrange(problems.toSpliced(at, 1))
  }
  return (
    <>
      {problems.length === 0 ? (
        <EmptyState icon={IconPuzzle} title={t('setup.problems.none')} description={t('setup.problems.noneHint')} />
      ) : (
        <ol className={rows.rows}>
          {problems.map((problem, at) => {
            const placed = setup.problems.find(({ id, problem_id }) => (problem_id ?? id) === problem.key)
            const deeds = {
              up: at > 0 ? () => rearrange(moved(problems, at, at - 1)) : undefined,
              down: at < problems.length - 1 ? () => rearrange(moved(problems, at, at + 1)) : undefined,
              remove: placed?.has_runs ? undefined : () => remove(at, problem),
            }
            return (
              <ProblemRow
                key={problem.key}
                {...{ problem, placed, deeds }}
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
          onAdd={(problem) => set({ problems: withAdded(problems, problem, rules === 'icpc' ? 1 : 100) })}
          onClose={() => setIsPicking(false)}
        />
      )}
    </>
  )
}

export function ProblemsSection({ setup }: SetupProps): ReactNode {
  const { t } = useTranslation('contests')
  const { id, finalized_at } = useContest()
  const save = useSave()
  const toPlacement = ({ key, problem_id, label, color, weight }: ProblemDraft): object => ({
    ...(problem_id ? { problem_id } : { id: key }),
    ...{ label, color, weight },
  })
  return (
    <Section
      title={t('setup.tabs.problems')}
      description={t(finalized_at ? 'setup.form.isFinal' : 'setup.problems.hint')}
    >
      <DraftForm
        draftKey={`${id}:problems`}
        saved={{ problems: setup.problems.map(toDraft) }}
        placed={PLACED_FIELDS}
        save={({ problems }) => save('put', '/problems', { problems: problems.map(toPlacement) })}
      >
        {(fields) => <ProblemList setup={setup} {...fields} />}
      </DraftForm>
    </Section>
  )
}
