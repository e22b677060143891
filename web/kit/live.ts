import { useEffect, useEffectEvent } from 'react'
import { watch } from './live-stream.ts'

export interface LiveHandlers<Data> {
  onEvent: (data: Data) => void
  /** Called each time the stream opens. Events before that are lost, so refetch here. */
  onReady?: () => void
}

/** Watches a topic such as `submission:ID`, or nothing while it is null. A guest gets no events. */
export function useLive<Data>(topic: string | null | undefined, handlers: LiveHandlers<Data>): void {
  const onEvent = useEffectEvent((data: unknown) => handlers.onEvent(data as Data))
  const onReady = useEffectEvent(() => handlers.onReady?.())
  useEffect(() => (topic ? watch({ topic, onEvent, onReady }) : undefined), [topic])
}
