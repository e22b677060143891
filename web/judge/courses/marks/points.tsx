import { Group, Text } from '@mantine/core'
import { IconClockExclamation, IconHourglass, IconPencil } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Mark } from '../../../../src/contracts/judge/courses/marks.ts'
import { formatScore } from '../../units.ts'
import classes from './marks.module.css'

const FLAGS = [
  { flag: 'is_late', Picture: IconClockExclamation, color: 'var(--mantine-color-orange-text)' },
  { flag: 'is_overridden', Picture: IconPencil, color: 'var(--mantine-color-violet-text)' },
  { flag: 'is_pending', Picture: IconHourglass, color: 'var(--mantine-color-dimmed)' },
] as const

interface PointsProps {
  mark: Mark
  maxPoints?: number
  /** Leaves the signs out, for a sum whose parts have them. */
  isPlain?: boolean
}

export function Points({ mark, maxPoints, isPlain }: PointsProps): ReactNode {
  const { t } = useTranslation('courses')
  const isBlank = mark.try_count === 0 && !mark.is_overridden && maxPoints === undefined && !isPlain
  return (
    <span className={classes.points}>
      {FLAGS.filter(({ flag }) => mark[flag] && !isPlain).map(({ flag, Picture, color }) => (
        <Picture key={flag} size={15} color={color} role="img" title={t(`marks.flags.${flag}`)} />
      ))}
      {isBlank ? (
        <Text span inherit c="dimmed" role="img" aria-label={t('marks.flags.none')}>
          –
        </Text>
      ) : (
        formatScore(mark.points, maxPoints ?? null)
      )}
    </span>
  )
}

export function Legend(): ReactNode {
  const { t } = useTranslation('courses')
  return (
    <Group gap="md" mt="sm" c="dimmed" fz="xs" style={{ rowGap: 0 }}>
      {FLAGS.map(({ flag, Picture, color }) => (
        <span key={flag} className={classes.points}>
          <Picture size={15} color={color} aria-hidden />
          {t(`marks.flags.${flag}`)}
        </span>
      ))}
    </Group>
  )
}
