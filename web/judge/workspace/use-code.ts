import { type UseQueryResult, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Language, LanguageList } from '../../../src/contracts/judge/abilities.ts'
import type { Problem } from '../../../src/contracts/judge/problems.ts'
import { api } from '../../kit/api.ts'
import { askToConfirm } from '../../kit/confirm.ts'
import { useDraft } from '../../kit/draft.ts'
import { languageName, pickLanguage, profileOf } from '../languages.ts'
import { LANGUAGES_KEY } from '../query-keys.ts'
import { draftName, type Venue } from './venue.ts'

const WORKER_POLL_MS = 5000

interface Draft {
  language?: string
  /** By language, so that changing the language loses nothing. */
  sources: Record<string, string>
}

/** What is being written for one problem. */
export interface Code {
  languages: UseQueryResult<LanguageList>
  /** Those that a submission may be in, with or without a worker. */
  accepted: Language[]
  /** Undefined while no language is known to be accepted. */
  language: string | undefined
  /** No running worker has `language`. */
  lacksWorker: boolean
  source: string
  /** Nothing has been written for this problem in this browser. */
  isBlank: boolean
  /** Changes whenever the editor must start again from `source`. */
  editorKey: string
  chooseLanguage(language: string): void
  type(source: string): void
  /** Puts other code in the editor, asking first if that would lose some. Without `source`, the template. */
  replace(language: string, source?: string): Promise<void>
}

export function useCode(problem: Problem, venue: Venue): Code {
  const { t } = useTranslation('judge')
  const languages = useQuery({
    queryKey: LANGUAGES_KEY,
    queryFn: () => api.get<LanguageList>('/languages'),
    refetchInterval: ({ state }) => (state.data?.waiting.length ? WORKER_POLL_MS : false),
  })
  const isAllowed = ({ id }: Language): boolean => venue.event?.languages?.includes(id) ?? true
  const items = languages.data?.items.filter(isAllowed) ?? []
  const waiting = languages.data?.waiting.filter(isAllowed) ?? []
  const accepted = [...items, ...waiting]
  const [draft, saveDraft, , outsideEdits] = useDraft<Draft>(`judge:problem:${draftName(venue, problem.id)}`, {
    sources: {},
  })
  const [usualLanguage, saveUsualLanguage] = useDraft<string | undefined>('judge:language', undefined)
  const [replaced, setReplaced] = useState<{ count: number; source?: string }>({ count: 0 })
  const language = pickLanguage({ items, waiting }, { here: draft.language, usual: usualLanguage })
  const templateOf = (id: string): string =>
    (problem.is_interactive && profileOf(id)?.interactiveTemplate) || (profileOf(id)?.template ?? '')
  const sourceIn = (id: string): string => draft.sources[id] ?? templateOf(id)
  const save = (id: string, source: string): void =>
    saveDraft({ language: id, sources: { ...draft.sources, [id]: source } })

  return {
    languages,
    accepted,
    language,
    lacksWorker: waiting.some(({ id }) => id === language),
    source: language ? sourceIn(language) : '',
    isBlank: Object.keys(draft.sources).length === 0,
    editorKey: `${language}:${replaced.count}:${outsideEdits}`,
    chooseLanguage(id) {
      saveUsualLanguage(id)
      saveDraft({ ...draft, language: id })
    },
    type: (source) => language && save(language, source),
    async replace(id, source = templateOf(id)) {
      const isExpendable = ['', templateOf(id), source, replaced.source].includes(sourceIn(id))
      const question = {
        title: t('editor.replaceTitle'),
        message: t('editor.replaceMessage', { language: languageName(id) }),
        action: t('editor.replace'),
      }
      if (!isExpendable && !(await askToConfirm(question))) return
      save(id, source)
      setReplaced(({ count }) => ({ count: count + 1, source }))
    },
  }
}
