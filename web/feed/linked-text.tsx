import { Anchor } from '@mantine/core'
import type { ReactNode } from 'react'
import { findLinks } from './find-links.ts'

/** A link shows its whole address, so it goes where it says. Everything else stays text. */
export function LinkedText({ text }: { text: string }): ReactNode {
  return findLinks(text).map((piece) =>
    piece.isLink ? (
      <Anchor
        key={piece.start}
        href={piece.text}
        target="_blank"
        rel="noopener noreferrer nofollow ugc"
        underline="always"
        dir="ltr"
        inherit
      >
        {piece.text}
      </Anchor>
    ) : (
      piece.text
    ),
  )
}
