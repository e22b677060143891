import { lazy, type ReactNode, Suspense } from 'react'
import { LoadingState } from '../../../kit/states.tsx'

/** It brings KaTeX. */
const StatementBody = lazy(async () => ({ default: (await import('../../problems/statement-body.tsx')).StatementBody }))

export function Markdown({ html }: { html: string }): ReactNode {
  if (html === '') return null
  return (
    <Suspense fallback={<LoadingState />}>
      <StatementBody html={html} language="" />
    </Suspense>
  )
}
