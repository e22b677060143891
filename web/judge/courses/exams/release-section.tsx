import { Box, Button, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { api } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { useLanguage } from '../../../kit/i18n.ts'
import rows from '../../../kit/rows.module.css'
import { Section } from '../../../kit/section.tsx'
import { formatTime } from '../../../kit/time.tsx'
import { toastError } from '../../../kit/toast.ts'
import { changeExam, countUnfinished, examPath, type SectionProps } from './queries.ts'

const PARTS = ['results', 'problems'] as const
type Part = (typeof PARTS)[number]

export function ReleaseSection({ id, setup, mayChange }: SectionProps): ReactNode {
  const { t } = useTranslation('courses')
  const language = useLanguage()
  const count = countUnfinished(setup)

  async function release(part: Part): Promise<void> {
    const warning = count > 0 && t(`exams.release.${part}.unfinished`, { count })
    const isSure = await askToConfirm({
      title: t(`exams.release.${part}.sure`),
      message: [warning, t(`exams.release.${part}.message`)].filter(Boolean).join(' '),
      action: t(count > 0 ? 'exams.release.anyway' : `exams.release.${part}.action`),
      isDestructive: count > 0,
    })
    if (isSure) await changeExam(id, api.post(`${examPath(id)}/release-${part}`, { even_if_unfinished: count > 0 }))
  }

  function row(part: Part): ReactNode {
    const releasedAt = setup[`${part}_released_at`]
    const isNeverHeld = part === 'results' && !setup.holds_results
    const standing = releasedAt
      ? t('exams.release.releasedAt', { time: formatTime(releasedAt, language) })
      : t(`exams.release.${part}.held`)
    return (
      <li key={part} className={rows.row}>
        <Box flex="1 1 240px">
          <Text fw={600} size="sm">
            {t(`exams.release.${part}.name`)}
          </Text>
          <Text size="sm" c="dimmed">
            {isNeverHeld ? t('exams.release.notHeld') : standing}
          </Text>
        </Box>
        {mayChange && !releasedAt && !isNeverHeld && (
          <Button variant="default" onClick={() => release(part).catch(toastError)}>
            {t(`exams.release.${part}.action`)}
          </Button>
        )}
        {mayChange && releasedAt && part === 'problems' && (
          <Button
            variant="default"
            onClick={() => changeExam(id, api.post(`${examPath(id)}/hide-problems`)).catch(toastError)}
          >
            {t('exams.release.hide')}
          </Button>
        )}
      </li>
    )
  }

  return (
    <Section title={t('exams.release.title')} description={t('exams.release.description')}>
      <ul className={rows.rows}>{PARTS.map(row)}</ul>
    </Section>
  )
}
