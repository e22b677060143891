import type { Icon } from '@tabler/icons-react'
import type { AnyRoute } from '@tanstack/react-router'
import type { ParseKeys } from 'i18next'
import { type ComponentType, createContext, use } from 'react'
import type { Me, Role } from '../../src/contracts/accounts.ts'
import type { Card, ContestCard } from '../../src/contracts/activity.ts'
import type { ModuleName } from '../../src/contracts/site.ts'
import type { Locales } from './i18n.ts'
import type { Titled } from './titles.ts'

export interface NavItem<Label = string> {
  to: string
  /** A key of the module's locale. */
  label: Label
  icon: Icon
  /** The least role that sees the item. Guests see it too unless one is given. */
  access?: Role
}

/** What the shell reads from every module's locale. */
export interface ModuleTexts {
  /** Heads the module's card on the home page, and names its API-key scopes. */
  name: string
  tagline: string
  errors: object
  fields: object
}

/** The places where one module's page shows a part of another, with what each part is given. */
export interface SlotProps {
  /** Among the sections of a person's settings. */
  settings: object
  /** The whole of a person's profile. Without it, the site shows their name above the next two. */
  profile: { username: string }
  /** A line under the name on a profile. */
  profileFacts: { username: string }
  /** What the person has solved, for a reader who is logged in. */
  profileSolving: { username: string }
  /** The top of the home page, for guests too: what cannot wait. */
  homeNow: object
  /** The wide column of the home page. A module that fills it has no card there. */
  homeMain: object
  /** A tab of a problem's page, outside contests and assignments. */
  problemPosts: { problem: Titled & { id: string }; isSolved: boolean }
  /** A dialog that finds a problem. It closes itself after the choice. */
  problemChooser: { onChoose(problem: Titled & { id: string }): void; onClose(): void }
  /** In a post: its solves, result or contest. */
  postCard: { card: Card }
  /** On the page of a contest that is open to all, for its organisers. */
  announceContest: { contest: ContestCard['contest'] }
}

export interface MountedModule {
  name: ModuleName
  icon: Icon
  routes: readonly AnyRoute[]
  nav: readonly NavItem[]
  /** The body of the module's card on the home page, for someone who is logged in. Make it with `lazy`. */
  HomeCard?: ComponentType
  /** Stands in for the home page while no other module is on. Make it with `lazy`. */
  HomePage?: ComponentType
  /** Stands in for the user's initials in the header of every page, so it must not throw. */
  OwnAvatar?: ComponentType<{ user: Me; size: number }>
  /** Make each with `lazy`. */
  slots?: { [Name in keyof SlotProps]?: ComponentType<SlotProps[Name]> }
  locales: Locales<ModuleTexts>
  /** Words its notifications, reported things and audit entries, under `notices`, `reported` and `audited`. */
  siteTexts?: Locales
}

/** Declare one with `satisfies`, which keeps the types of its routes for links. */
export interface WebModule<Name extends ModuleName> extends MountedModule {
  name: Name
  nav: readonly NavItem<ParseKeys<Name> & string>[]
}

export const ModulesContext = createContext<readonly MountedModule[]>([])

/** Only those that are on. */
export function useModules(): readonly MountedModule[] {
  return use(ModulesContext)
}
