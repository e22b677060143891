import type { Contest } from '../../../../src/contracts/judge/contests/contests.ts'
import { isStaff } from '../roles.ts'

/** Below the contest's own path. */
export const TAB_PATHS = {
  overview: '',
  problems: '/problems',
  runs: '/runs',
  scoreboard: '/scoreboard',
  clarifications: '/clarifications',
  results: '/results',
  juryRuns: '/jury/runs',
  rejudges: '/jury/rejudges',
  similarity: '/jury/similarity',
  balloons: '/balloons',
  settings: '/settings',
  entrants: '/entrants',
  accounts: '/accounts',
  tools: '/tools',
}
export type Tab = keyof typeof TAB_PATHS

/** One place in the first row. A group's own tabs make a second row while one of them is open. */
export interface TabGroup {
  name: Tab | 'jury' | 'organise'
  tabs: [Tab, ...Tab[]]
}

export function tabGroupsOf(contest: Contest): TabGroup[] {
  const single = (name: Tab): TabGroup => ({ name, tabs: [name] })
  const groups = [single('overview'), single('problems')]
  if (contest.my_entrant) groups.push(single('runs'))
  groups.push(single('scoreboard'), single('clarifications'))
  if (contest.phase === 'ended' || isStaff(contest, 'judge')) groups.push(single('results'))
  const judgesOnly: Tab[] = isStaff(contest, 'organiser') ? [] : ['entrants', 'tools']
  if (isStaff(contest, 'judge'))
    groups.push({ name: 'jury', tabs: ['juryRuns', 'rejudges', 'similarity', 'balloons', ...judgesOnly] })
  else if (isStaff(contest, 'runner')) groups.push(single('balloons'))
  if (isStaff(contest, 'organiser'))
    groups.push({ name: 'organise', tabs: ['settings', 'entrants', 'accounts', 'tools'] })
  return groups
}

export function tabAt(pathname: string): Tab {
  const below = `${pathname.replace(/^.*?\/contests\/[^/]+/, '')}/`
  const names = Object.keys(TAB_PATHS) as Tab[]
  return names.findLast((name) => below.startsWith(`${TAB_PATHS[name]}/`)) ?? 'overview'
}
