import { ThemeIcon } from '@mantine/core'
import { IconCheck, IconProgress } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ProblemSummary } from '../../../src/contracts/judge/problems.ts'

const LOOKS = { solved: { color: 'teal', Picture: IconCheck }, attempted: { color: 'yellow', Picture: IconProgress } }

export function OwnStatus({ status }: { status: ProblemSummary['my_status'] }): ReactNode {
  const { t } = useTranslation('judge')
  if (!status) return null
  const { color, Picture } = LOOKS[status]
  const name = t(`problems.${status}`)
  return (
    <ThemeIcon
      role="img"
      aria-label={name}
      title={name}
      variant="light"
      color={color}
      size={22}
      radius="xl"
      display="flex"
    >
      <Picture size={14} stroke={2.4} aria-hidden />
    </ThemeIcon>
  )
}
