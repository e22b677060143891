import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Problem } from '../../../src/contracts/judge/problems.ts'
import type { NewRun, Run, RunEvent } from '../../../src/contracts/judge/runs.ts'
import type { SubmissionReceipt } from '../../../src/contracts/judge/submissions.ts'
import { api, apiPath } from '../../kit/api.ts'
import { useDraft } from '../../kit/draft.ts'
import { errorText } from '../../kit/error-text.ts'
import { fieldErrors } from '../../kit/form.tsx'
import { useLive } from '../../kit/live.ts'
import { useSession } from '../../kit/session.ts'
import { PROBLEMS_KEY, SUBMISSIONS_KEY } from '../query-keys.ts'
import { POLL_MS } from '../submissions/use-submission.ts'
import { draftName, type Venue } from './venue.ts'

/** What can be done with a program. Each has a tab for its latest result. */
export type AttemptKind = Run['kind'] | 'submission'

export interface WatchedRun {
  query: ReturnType<typeof useQuery<Run>>
  progress: RunEvent | undefined
}

export interface Attempts {
  shown: AttemptKind
  show(kind: AttemptKind): void
  /** The latest of each kind that this page has sent. */
  ids: Partial<Record<AttemptKind, string>>
  runs: Record<Run['kind'], WatchedRun>
  /** The kind of run that the editor's button and key start. */
  runKind: Run['kind']
  input: string
  setInput(input: string): void
  send(kind: AttemptKind, language: string, source: string): void
  isBusy(kind: AttemptKind): boolean
  /** Why the last one was refused. */
  refusal: string | undefined
}

/** Those of an interactive problem are not shown. */
export const mayHaveSamples = (problem: Problem): boolean => problem.samples.length > 0 || problem.is_interactive

function useRun(id: string | undefined): WatchedRun {
  const [latest, setLatest] = useState<{ id: string | undefined; event: RunEvent }>()
  const query = useQuery({
    queryKey: ['judge', 'run', id],
    queryFn: () => api.get<Run>(apiPath`/runs/${id ?? ''}`),
    // One that is done never changes, and may have been cleared away since.
    enabled: ({ state }) => id !== undefined && state.data?.status !== 'done',
    refetchInterval: ({ state }) => !state.error && POLL_MS,
  })
  const isPending = id !== undefined && query.data?.status !== 'done'
  useLive<RunEvent>(isPending ? `run:${id}` : null, {
    onEvent: (event) => (event.status === 'done' ? void query.refetch() : setLatest({ id, event })),
    onReady: () => void query.refetch(),
  })
  return { query, progress: isPending && latest?.id === id ? latest?.event : undefined }
}

/** A run that waits for a worker gives way to the next. */
function isUnderWay({ query }: WatchedRun): boolean {
  const { data, isError, isLoading } = query
  return isLoading || (!isError && data !== undefined && data.status !== 'done' && !data.is_waiting_for_worker)
}

export function useAttempts(problem: Problem, venue: Venue): Attempts {
  const { t } = useTranslation('judge')
  const { user } = useSession()
  const queries = useQueryClient()
  const [shown, show] = useState<AttemptKind>('submission')
  const [ids, setIds] = useState<Attempts['ids']>({})
  const [firstSample] = problem.samples
  const example = firstSample && !firstSample.is_input_cut && !problem.is_interactive ? firstSample.input : ''
  const [input, setInput] = useDraft(`judge:input:${draftName(venue, problem.id)}`, example)
  const runs = { samples: useRun(ids.samples), input: useRun(ids.input) }
  const sending = useMutation({
    mutationFn: ({ kind, body }: { kind: AttemptKind; body: NewRun }) =>
      api.post<SubmissionReceipt>(kind === 'submission' ? '/submissions' : '/runs', body),
    onSuccess({ id }, { kind }) {
      setIds((earlier) => ({ ...earlier, [kind]: id }))
      show(kind)
      if (kind !== 'submission') return
      venue.event?.onSubmitted()
      for (const queryKey of [PROBLEMS_KEY, SUBMISSIONS_KEY]) void queries.invalidateQueries({ queryKey })
    },
  })
  const { error, variables } = sending
  const isBusy = (kind: AttemptKind): boolean =>
    kind === 'submission'
      ? sending.isPending && variables?.kind === kind
      : (sending.isPending && variables?.kind !== 'submission') || Object.values(runs).some(isUnderWay)
  const explain = (cause: Error): string =>
    variables?.body.source === '' ? t('editor.empty') : (Object.values(fieldErrors(cause))[0] ?? errorText(cause))

  return {
    ...{ shown, show, ids, runs, input, setInput, isBusy },
    runKind: shown !== 'input' && mayHaveSamples(problem) ? 'samples' : 'input',
    send(kind, language, source) {
      if (!user || sending.isPending || isBusy(kind)) return
      const place = { problem_id: problem.id, ...(venue.event && { [`${venue.event.kind}_id`]: venue.event.id }) }
      sending.mutate({ kind, body: { ...place, language, source, ...(kind === 'input' && { input }) } })
    },
    refusal: error ? explain(error) : undefined,
  }
}
