import { Badge } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { DifficultyLevel, ProblemSummary } from '../../../src/contracts/judge/problems.ts'

const COLORS = { easy: 'teal', medium: 'yellow', hard: 'red' }

export function levelOf(difficulty: number): DifficultyLevel {
  if (difficulty <= 3) return 'easy'
  return difficulty <= 6 ? 'medium' : 'hard'
}

export function Labels({ problem: { difficulty, tags } }: { problem: ProblemSummary }): ReactNode {
  const { t } = useTranslation('judge')
  return (
    <>
      {difficulty && (
        <Badge color={COLORS[levelOf(difficulty)]}>
          {t(`problems.levels.${levelOf(difficulty)}`)} {difficulty}
        </Badge>
      )}
      {tags.map((tag) => (
        <Badge key={tag} variant="default" tt="none" fw={500}>
          {tag}
        </Badge>
      ))}
    </>
  )
}
