import { Button, Fieldset, Group, Modal, NumberInput, Stack, Text } from '@mantine/core'
import { useForm } from '@mantine/form'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { ApiForm } from '../../../kit/form.tsx'
import { FormActions } from '../../../kit/form-actions.tsx'
import { useLanguage } from '../../../kit/i18n.ts'
import { Section } from '../../../kit/section.tsx'
import { formatTime } from '../../../kit/time.tsx'
import { toast } from '../../../kit/toast.ts'
import { DraftForm } from '../../setting/draft-form.tsx'
import { useContest } from '../use-contest.tsx'
import { MINUTE_MS } from './durations.ts'
import { EarlierDialog } from './earlier-dialog.tsx'
import { toSchedule, toTimes } from './schedule.ts'
import { ScheduleFields, WHOLE_NUMBER } from './schedule-fields.tsx'
import { Unsaved } from './unsaved.tsx'
import { type SetupProps, useSave } from './use-setup.ts'

const DEEDS = ['startEarly', 'postpone', 'extend', 'endEarly'] as const
type Deed = (typeof DEEDS)[number]

function LaterDialog({ deed, onClose }: { deed: 'postpone' | 'extend'; onClose(): void }): ReactNode {
  const { t } = useTranslation('contests')
  const [contest, save, language] = [useContest(), useSave(), useLanguage()]
  const field = deed === 'postpone' ? 'starts_at' : 'ends_at'
  // As it was when the dialog opened, so that a retry, or two organisers with one idea, add the minutes once.
  const [fromMs] = useState(Date.parse(contest[field]))
  const form = useForm<Record<string, number | string>>({ initialValues: { [field]: 10 } })
  const time = new Date(fromMs + Number(form.values[field]) * MINUTE_MS).toISOString()
  const outcome = t(`setup.${deed}.outcome`, { time: formatTime(time, language) })
  async function submit(): Promise<void> {
    await save('post', `/${deed}`, { [field]: time })
    toast(outcome)
    onClose()
  }
  return (
    <Modal opened centered onClose={onClose} title={t(`setup.${deed}.title`)}>
      <ApiForm form={form} onSubmit={submit}>
        <NumberInput
          {...WHOLE_NUMBER}
          data-autofocus
          maxLength={5}
          label={t('setup.times.byMinutes')}
          description={t(`setup.${deed}.hint`)}
          {...form.getInputProps(field)}
        />
        <Text size="sm" fw={500}>
          {outcome}
        </Text>
        {deed === 'postpone' && contest.phase === 'running' && contest.is_published && (
          <Text size="sm">{t('setup.postpone.alreadySeen')}</Text>
        )}
        <FormActions submitLabel={t(`setup.${deed}.action`)} isSubmitting={form.submitting} onCancel={onClose} />
      </ApiForm>
    </Modal>
  )
}

export function TimesSection({ setup }: SetupProps): ReactNode {
  const { t } = useTranslation('contests')
  const [contest, save] = [useContest(), useSave()]
  const [deed, setDeed] = useState<Deed>()
  const isOver = contest.phase === 'ended' && (contest.is_published || setup.has_runs)
  const offered = {
    startEarly: contest.phase === 'upcoming' && contest.is_published && !setup.has_runs,
    postpone: contest.phase !== 'ended' && !setup.has_runs,
    extend: contest.phase === 'running',
    endEarly: contest.phase === 'running' && contest.is_published,
  }
  const close = (): void => setDeed(undefined)
  const buttons = DEEDS.filter((each) => offered[each]).map((each) => (
    <Button key={each} variant="default" onClick={() => setDeed(each)}>
      {t(`setup.${each}.title`)}
    </Button>
  ))
  return (
    <Section
      title={t('setup.times.title')}
      description={t(isOver ? 'errors.contest_over' : 'setup.times.hint')}
      action={<Group gap="xs">{buttons}</Group>}
    >
      <DraftForm
        draftKey={`${contest.id}:times`}
        saved={toSchedule(contest)}
        placed={['starts_at', 'ends_at', 'freezes_at']}
        save={(schedule) => save('patch', '', toTimes(schedule, contest) ?? { starts_at: '' })}
      >
        {(fields) => (
          <Fieldset variant="unstyled" disabled={isOver} miw={0} m={0}>
            <Stack>
              <Unsaved title={t('setup.times.title')} isChanged={fields.isChanged} />
              <ScheduleFields {...fields} saved={contest} hasRuns={setup.has_runs} />
            </Stack>
          </Fieldset>
        )}
      </DraftForm>
      {(deed === 'postpone' || deed === 'extend') && <LaterDialog deed={deed} onClose={close} />}
      {(deed === 'startEarly' || deed === 'endEarly') && <EarlierDialog deed={deed} onClose={close} />}
    </Section>
  )
}
