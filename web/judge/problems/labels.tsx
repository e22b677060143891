import { Badge } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { DifficultyLevel, ProblemSummary } from '../../../src/contracts/judge/problems.ts'

const COLORS = { easy: 'teal', medium: 'yellow', hard: 'red' }

export function levelOf(difficulty: number): DifficultyLevel {
  if (difficulty <= 3) return 'easy'
  return difficulty <= 6 ? 'medium' : 'hard'
}

export function Difficulty({ problem: { difficulty } }: { problem: ProblemSummary }): ReactNode {
  const { t } = useTranslation('judge')
  if (!difficulty) return null
  return (
    <Badge color={COLORS[levelOf(difficulty)]} miw="max-content">
      {t(`problems.levels.${levelOf(difficulty)}`)} {difficulty}
    </Badge>
  )
}

export function Tags({ problem: { tags } }: { problem: ProblemSummary }): ReactNode {
  return tags.map((tag) => (
    <Badge key={tag} variant="default" tt="none" fw={500}>
      {tag}
    </Badge>
  ))
}

export function Labels({ problem }: { problem: ProblemSummary }): ReactNode {
  return (
    <>
      <Difficulty problem={problem} />
      <Tags problem={problem} />
    </>
  )
}
