import { Checkbox, NativeSelect, NumberInput, SimpleGrid, Textarea, TextInput } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { IoiScoring } from '../../../../src/contracts/judge/contests/contests.ts'
import { Section } from '../../../kit/section.tsx'
import { LanguageChoice } from '../../language-choice.tsx'
import { DraftForm } from '../../setting/draft-form.tsx'
import { useContest } from '../use-contest.tsx'
import { EntryChoice, RulesChoice } from './choices.tsx'
import { WHOLE_NUMBER } from './schedule-fields.tsx'
import { Unsaved } from './unsaved.tsx'
import { type SetupProps, useSave } from './use-setup.ts'

const MEDALS = ['gold', 'silver', 'bronze'] as const
const NARROW = { wrapper: { maxWidth: 152 } }

type Typed = number | string

export function DetailsSection(): ReactNode {
  const { t } = useTranslation('contests')
  const { id, title, description, entry, max_team_size, opens_for_practice } = useContest()
  const save = useSave()
  return (
    <Section title={t('setup.form.details')} description={t('setup.form.detailsHint')}>
      <DraftForm
        draftKey={`${id}:details`}
        saved={{ title, description, entry, max_team_size: max_team_size as Typed, opens_for_practice }}
        placed={['title', 'description', 'max_team_size']}
        save={(value) => save('patch', '', value)}
      >
        {({ value, set, errors, isChanged }) => (
          <>
            <Unsaved title={t('setup.form.details')} isChanged={isChanged} />
            <TextInput
              label={t('setup.form.title')}
              maxLength={200}
              value={value.title}
              error={errors.title}
              onChange={(event) => set({ title: event.currentTarget.value })}
            />
            <Textarea
              label={t('setup.form.description')}
              description={t('setup.form.descriptionHint')}
              rows={6}
              resize="vertical"
              value={value.description}
              error={errors.description}
              onChange={(event) => set({ description: event.currentTarget.value })}
            />
            <EntryChoice value={value.entry} onChange={(entry) => set({ entry })} />
            <NumberInput
              {...WHOLE_NUMBER}
              styles={NARROW}
              label={t('setup.form.teamSize')}
              description={t('setup.form.teamSizeHint')}
              value={value.max_team_size}
              error={errors.max_team_size}
              onChange={(max_team_size) => set({ max_team_size })}
            />
            <Checkbox
              label={t('setup.form.practice')}
              description={t('setup.form.practiceHint')}
              checked={value.opens_for_practice}
              onChange={(event) => set({ opens_for_practice: event.currentTarget.checked })}
            />
          </>
        )}
      </DraftForm>
    </Section>
  )
}

export function RulesSection({ setup }: SetupProps): ReactNode {
  const { t } = useTranslation('contests')
  const { id, rules, ioi_scoring, penalty_minutes, languages, medals, finalized_at } = useContest()
  const save = useSave()
  const numbers: Record<'penalty_minutes' | (typeof MEDALS)[number], Typed> = { penalty_minutes, ...medals }
  const saved = { rules, ioi_scoring, languages: languages ?? [], ...numbers }
  function submit({ gold, silver, bronze, languages, ...rest }: typeof saved): Promise<unknown> {
    const medals = { gold: Number(gold), silver: Number(silver), bronze: Number(bronze) }
    return save('patch', '', { ...rest, medals, languages: languages.length > 0 ? languages : null })
  }
  const scorings = (['best_subtask', 'best_submission'] as const).map((value) => ({
    value,
    label: t(`setup.form.${value}`),
  }))
  return (
    <Section
      title={t('setup.form.scoring')}
      description={t(finalized_at ? 'setup.form.isFinal' : 'setup.form.scoringHint')}
    >
      <DraftForm
        draftKey={`${id}:rules`}
        saved={saved}
        placed={['penalty_minutes', 'languages', ...MEDALS.map((medal) => `medals.${medal}`)]}
        save={submit}
      >
        {({ value, set, errors, isChanged }) => (
          <>
            <Unsaved title={t('setup.form.scoring')} isChanged={isChanged} />
            <RulesChoice value={value.rules} isFixed={setup.has_runs} onChange={(rules) => set({ rules })} />
            {value.rules === 'icpc' ? (
              <NumberInput
                {...WHOLE_NUMBER}
                styles={NARROW}
                label={t('setup.form.penalty')}
                description={t('setup.form.penaltyHint')}
                value={value.penalty_minutes}
                error={errors.penalty_minutes}
                onChange={(penalty_minutes) => set({ penalty_minutes })}
              />
            ) : (
              <NativeSelect
                maw={400}
                label={t('setup.form.ioiScoring')}
                data={scorings}
                value={value.ioi_scoring}
                onChange={(event) => set({ ioi_scoring: event.currentTarget.value as IoiScoring })}
              />
            )}
            <LanguageChoice
              label={t('setup.form.languages')}
              description={t('setup.form.languagesHint')}
              saved={languages}
              value={value.languages}
              error={errors.languages}
              onChange={(languages) => set({ languages })}
            />
            <SimpleGrid cols={3} maw={488} style={{ alignItems: 'end' }}>
              {MEDALS.map((medal) => (
                <NumberInput
                  {...WHOLE_NUMBER}
                  key={medal}
                  label={t(`setup.form.${medal}`)}
                  value={value[medal]}
                  error={errors[`medals.${medal}`]}
                  onChange={(count) => set({ [medal]: count })}
                />
              ))}
            </SimpleGrid>
          </>
        )}
      </DraftForm>
    </Section>
  )
}
