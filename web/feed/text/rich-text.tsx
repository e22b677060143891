import { Anchor, Box } from '@mantine/core'
import { type ComponentType, createElement, Fragment, lazy, type ReactNode, Suspense, useMemo } from 'react'
import type { Mention } from '../../../src/contracts/feed/posts.ts'
import { parseText, type Token } from '../../../src/contracts/feed/text.ts'
import { TextLink } from '../../kit/links.tsx'
import { BlockedLink, withBlockedLinks } from './blocked-link.tsx'
import type { FormulaProps } from './formula.tsx'
import classes from './text.module.css'

/** KaTeX loads with the first formula. Until then, and if it cannot be fetched, the formula shows as it was typed. */
const Formula = lazy<ComponentType<FormulaProps>>(() =>
  import('./formula.tsx').then(
    (script) => ({ default: script.Formula }),
    () => ({ default: ({ source }: FormulaProps) => source }),
  ),
)

function draw(token: Token, previous: Token | undefined, { mentions, blockedLinks }: RichTextProps): ReactNode {
  switch (token.type) {
    case 'text':
      // A displayed formula ends its own line.
      return withBlockedLinks(
        previous?.type === 'math' && previous.display ? token.source.replace(/^ *\r?\n/, '') : token.source,
      )
    case 'link':
      if (blockedLinks?.includes(token.href)) return <BlockedLink source={token.source} />
      // It shows its whole address, so it goes where it says.
      return (
        <Anchor
          href={token.href}
          target="_blank"
          rel="noopener noreferrer nofollow ugc"
          underline="always"
          dir="ltr"
          inherit
        >
          {token.source}
        </Anchor>
      )
    case 'mention': {
      const name = token.username.toLowerCase()
      if (mentions && !mentions.some(({ username }) => username.toLowerCase() === name)) return token.source
      return (
        <TextLink to="/people/$username" params={{ username: token.username }} inherit fw={650} dir="ltr">
          {token.source}
        </TextLink>
      )
    }
    case 'code':
      return (
        <code className={classes.code} dir="ltr">
          {token.code}
        </code>
      )
    case 'code_block':
      return (
        <Box component="code" className={classes.block} dir="ltr" tabIndex={0}>
          {token.code}
        </Box>
      )
    case 'math':
      return (
        <Suspense fallback={token.source}>
          <Formula {...token} />
        </Suspense>
      )
  }
}

interface RichTextProps {
  text: string
  /** The accounts that exist among those it names. Without the list, every name is a link. */
  mentions?: Mention[]
  /** Its writer still gets these, and cannot follow them. */
  blockedLinks?: string[] | undefined
}

/** Links, mentions, code and maths. Everything else stays text. */
export function RichText(props: RichTextProps): ReactNode {
  const { text } = props
  const tokens = useMemo(() => parseText(text), [text])
  if (text === '') return null
  const pieces = tokens.map((token, index) => draw(token, tokens[index - 1], props))
  return (
    <p className={classes.text} dir="auto">
      {createElement(Fragment, null, ...pieces)}
    </p>
  )
}
