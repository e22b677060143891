import { luminance } from '@mantine/core'
import type { ReactNode } from 'react'
import type { ContestProblemName } from '../../../../src/contracts/judge/contests/contests.ts'
import classes from './competing.module.css'

/** Above it black has the better contrast, and below it white. Both then pass 4.5 to 1. */
const EVEN_LUMINANCE = 0.179

export function ProblemLabel({
  problem: { label, color },
}: {
  problem: Pick<ContestProblemName, 'label' | 'color'>
}): ReactNode {
  const style = color ? { background: color, color: luminance(color) > EVEN_LUMINANCE ? '#000' : '#fff' } : undefined
  return (
    <span className={classes.label} style={style}>
      {label}
    </span>
  )
}
