import { Box } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { QueryState } from '../../../kit/states.tsx'
import { Source } from '../../submissions/submission-page.tsx'
import { fetchSubmission, submissionKey } from '../../submissions/use-submission.ts'

export function CountingSource({ id }: { id: string }): ReactNode {
  const query = useQuery({ queryKey: submissionKey(id), queryFn: () => fetchSubmission(id) })
  return (
    <Box mt="sm">
      <QueryState query={query}>{(submission) => <Source submission={submission} />}</QueryState>
    </Box>
  )
}
