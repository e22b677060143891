import { NumberInput, Text } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { FormModal } from '../../../kit/form-modal.tsx'
import { useLanguage } from '../../../kit/i18n.ts'
import { formatTime } from '../../../kit/time.tsx'
import { toast } from '../../../kit/toast.ts'
import { useServerNow } from '../server-clock.ts'
import { useContest } from '../use-contest.tsx'
import { MINUTE_MS } from './durations.ts'
import { endingAt, startingAt } from './schedule.ts'
import { WHOLE_NUMBER } from './schedule-fields.tsx'
import { useSave } from './use-setup.ts'

/** An end leaves a minute at least: entrants see it coming, and a slip can be undone by extending. */
const DEEDS = {
  startEarly: { field: 'starts_at', leastMinutes: 0, timesFor: startingAt },
  endEarly: { field: 'ends_at', leastMinutes: 1, timesFor: endingAt },
} as const

export function EarlierDialog({ deed, onClose }: { deed: keyof typeof DEEDS; onClose(): void }): ReactNode {
  const { t } = useTranslation('contests')
  const [contest, save, language, nowMs] = [useContest(), useSave(), useLanguage(), useServerNow()]
  const { field, leastMinutes, timesFor } = DEEDS[deed]
  const timeIn = (minutes: unknown): number => nowMs - (nowMs % 1000) + Number(minutes) * MINUTE_MS
  function check(minutes: number | string): string | null {
    if (minutes === '' || Number(minutes) < leastMinutes) return t('setup.times.atLeast', { minutes: leastMinutes })
    return timeIn(minutes) < Date.parse(contest[field]) ? null : t('setup.times.notEarlier')
  }
  const form = useForm<Record<string, number | string>>({ initialValues: { [field]: 1 }, validate: { [field]: check } })
  const times = timesFor(contest, timeIn(form.values[field]))
  const outcome = t(`setup.${deed}.outcome`, { time: formatTime(times[field], language) })
  return (
    <FormModal
      form={form}
      title={t(`setup.${deed}.title`)}
      submitLabel={t(`setup.${deed}.action`)}
      save={() => save('patch', '', times).then(() => toast(outcome))}
      onClose={onClose}
    >
      <NumberInput
        {...WHOLE_NUMBER}
        data-autofocus
        maxLength={5}
        label={t('setup.times.inMinutes')}
        description={t(`setup.${deed}.hint`)}
        {...form.getInputProps(field)}
      />
      <Text size="sm" fw={500}>
        {outcome}
      </Text>
      {contest.freezes_at && !times.freezes_at && <Text size="sm">{t('setup.endEarly.noFreeze')}</Text>}
    </FormModal>
  )
}
