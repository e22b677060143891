import { createContext, use } from 'react'
import type { Link } from '../../../../src/contracts/links/links.ts'

/** What a row asks of the page, whose dialogs outlast a row that a refresh takes away. */
export interface LinkActions {
  edit(link: Link): void
  showQr(link: Link): void
  /** Told of links that are deleted. */
  forget(links: Link[]): void
}

export const ActionsContext = createContext<LinkActions | undefined>(undefined)

export function useLinkActions(): LinkActions {
  const actions = use(ActionsContext)
  if (!actions) throw new Error('A list of links needs an ActionsContext')
  return actions
}
