import { Stack, VisuallyHidden } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTitle } from '../kit/page.tsx'
import { FeedNav } from './feed-nav.tsx'

/** The navigation or the content already says where the reader is, so the heading is for screen readers. */
export function FeedPage({ title, children }: { title: string; children: ReactNode }): ReactNode {
  useTitle(title)
  return (
    <Stack gap="sm">
      <VisuallyHidden component="h1">{title}</VisuallyHidden>
      <FeedNav />
      {children}
    </Stack>
  )
}
