import { Alert, Checkbox, Group, NativeSelect, NumberInput, SimpleGrid, TagsInput, TextInput } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Comparison, GradingSetup } from '../../../src/contracts/judge/setting.ts'
import { api } from '../../kit/api.ts'
import { DraftForm } from './draft-form.tsx'
import { ProgramFields } from './program.tsx'
import { isSame } from './rebase.ts'
import { baseOf, type SetupProps } from './use-setup.ts'

const LIMITS = [
  ['time_limit_ms', 1],
  ['memory_limit_kb', 1024],
  ['output_limit_kb', 1024],
] as const
const FILES = ['input_file', 'output_file'] as const
const FLAGS = ['case_sensitive', 'space_sensitive', 'ignore_trailing_space', 'presentation_error'] as const
const COMPARISONS: Comparison[] = [
  {
    kind: 'tokens',
    case_sensitive: true,
    space_sensitive: false,
    absolute_tolerance: null,
    relative_tolerance: null,
    presentation_error: false,
  },
  { kind: 'exact', ignore_trailing_space: true, presentation_error: false },
  { kind: 'program', args: [] },
  { kind: 'interactor', args: [] },
]
const TOLERANCES = [null, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-12]

function ComparisonFields({ value, onChange }: { value: Comparison; onChange(value: Comparison): void }): ReactNode {
  const { t } = useTranslation('judge')
  const flags = value as Partial<Record<(typeof FLAGS)[number], boolean>>
  const isOffered = (flag: (typeof FLAGS)[number]): boolean =>
    flag in value && (flag !== 'presentation_error' || flags.space_sensitive !== false)
  return (
    <>
      <SimpleGrid cols={{ base: 1, sm: 3 }}>
        <NativeSelect
          label={t('setting.comparison')}
          data={COMPARISONS.map(({ kind }) => ({ value: kind, label: t(`setting.kinds.${kind}`) }))}
          value={value.kind}
          onChange={(event) => onChange(COMPARISONS[event.currentTarget.selectedIndex] ?? value)}
        />
        {'args' in value && (
          <TagsInput
            label={t('setting.args')}
            allowDuplicates
            splitChars={[' ']}
            value={value.args}
            onChange={(args) => onChange({ ...value, args })}
          />
        )}
        {value.kind === 'tokens' &&
          (['absolute_tolerance', 'relative_tolerance'] as const).map((field) => (
            <NativeSelect
              key={field}
              label={t(`setting.${field}`)}
              data={[...new Set([...TOLERANCES, value[field]])].map((each) => ({
                value: String(each),
                label: each?.toExponential() ?? '–',
              }))}
              value={String(value[field])}
              onChange={(event) => onChange({ ...value, [field]: JSON.parse(event.currentTarget.value) })}
            />
          ))}
      </SimpleGrid>
      <Group>
        {FLAGS.filter(isOffered).map((flag) => (
          <Checkbox
            key={flag}
            label={t(`setting.${flag}`)}
            checked={flags[flag]}
            onChange={() => onChange({ ...value, [flag]: !flags[flag] })}
          />
        ))}
      </Group>
    </>
  )
}

export function Grading({ setup }: SetupProps): ReactNode {
  const { t } = useTranslation('judge')
  const saved: GradingSetup = setup.grading
  function save(value: GradingSetup): Promise<void> {
    const changed = Object.entries(value).filter(([field, part]) => !isSame(part, saved[field as keyof GradingSetup]))
    return api.patch(`${baseOf(setup)}/grading`, { revision: setup.revision, ...Object.fromEntries(changed) })
  }
  return (
    <DraftForm
      draftKey={`${setup.id}:grading`}
      saved={saved}
      save={save}
      placed={[...FILES, ...LIMITS.map(([field]) => field)]}
    >
      {({ value, set, errors }) => (
        <>
          <SimpleGrid cols={{ base: 1, sm: 3 }}>
            {LIMITS.map(([field, unit]) => (
              <NumberInput
                key={field}
                label={t(`setting.${field}`)}
                min={1}
                hideControls
                value={value[field] / unit || ''}
                error={errors[field]}
                onChange={(amount) => set({ [field]: Math.round(Number(amount) * unit) })}
              />
            ))}
            {FILES.map((field) => (
              <TextInput
                key={field}
                label={t(`setting.${field}`)}
                placeholder={t('setting.standardStream')}
                value={value[field] ?? ''}
                error={errors[field]}
                onChange={(event) => set({ [field]: event.currentTarget.value || null })}
              />
            ))}
          </SimpleGrid>
          {setup.groups.length === 0 && (
            <Checkbox
              label={t('setting.runAll')}
              checked={value.on_failure === 'continue'}
              onChange={(event) => set({ on_failure: event.currentTarget.checked ? 'continue' : 'stop' })}
            />
          )}
          {setup.is_comparison_mixed && (
            <Alert color="yellow" role="note">
              {t('setting.mixedComparison')}
            </Alert>
          )}
          <ComparisonFields value={value.comparison} onChange={(comparison) => set({ comparison })} />
          {(['checker', 'interactor'] as const).map(
            (part) =>
              (value[part] || value.comparison.kind === (part === 'checker' ? 'program' : part)) && (
                <ProgramFields
                  key={part}
                  setup={setup}
                  part={part}
                  program={value[part]}
                  onChange={(program) => set({ [part]: program })}
                />
              ),
          )}
        </>
      )}
    </DraftForm>
  )
}
