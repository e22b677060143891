import { Anchor, type AnchorProps } from '@mantine/core'
import { defaultParseSearch, Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'

interface PathLinkProps extends AnchorProps {
  /** Under /app, as the server names it, perhaps with a query. */
  path: string
  onClick?: () => void
  children: ReactNode
}

export function PathLink({ path, ...rest }: PathLinkProps): ReactNode {
  const { pathname, search, hash } = new URL(path, location.origin)
  const place = { to: pathname, search: defaultParseSearch(search), hash: hash.slice(1) }
  return <Anchor {...rest} renderRoot={(props) => <Link {...props} {...place} />} />
}
