import { Box, Button, Group } from '@mantine/core'
import { useForm } from '@mantine/form'
import { IconAdjustmentsHorizontal } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { flushSync } from 'react-dom'
import { useTranslation } from 'react-i18next'
import type { MadeLink } from '../../../../src/contracts/links/links.ts'
import { api } from '../../../kit/api.ts'
import { useDraft } from '../../../kit/draft.ts'
import { ApiForm } from '../../../kit/form.tsx'
import { useSession } from '../../../kit/session.ts'
import { Allowance } from '../../domains/allowance.tsx'
import { ScreeningNote } from '../../safety/take-down-note.tsx'
import { useReloadLinks } from '../queries.ts'
import { DomainSelect, UrlInput } from './fields.tsx'
import { Options } from './options.tsx'
import { BLANK, checkValues, draftOf, type LinkValues, toNewLink } from './values.ts'

/** A guest gets the destination alone. */
export function CreateForm({ onCreated }: { onCreated(link: MadeLink): Promise<void> | void }): ReactNode {
  const { t } = useTranslation('links')
  const { user } = useSession()
  const reload = useReloadLinks()
  const [draft, saveDraft] = useDraft<Partial<LinkValues>>('links:new', {})
  const [showsOptions, setShowsOptions] = useState(Object.keys(draft).some((name) => !['url', 'domain'].includes(name)))
  const form = useForm<LinkValues>({
    initialValues: { ...BLANK, ...draft },
    validate: checkValues,
    onValuesChange: (values) => saveDraft(draftOf(values, BLANK)),
  })

  async function create(values: LinkValues): Promise<void> {
    const link = await api.post<MadeLink>('/shorten', toNewLink(values))
    form.setValues({ ...BLANK, domain: values.domain })
    setShowsOptions(false)
    form.getInputNode('url')?.focus()
    await onCreated(link)
    await reload()
  }

  function showOptions(): void {
    flushSync(() => setShowsOptions(true))
    form.getInputNode('custom_alias')?.focus()
  }

  const large = { size: 'md', labelProps: { fz: 'sm' } } as const
  return (
    <ApiForm form={form} onSubmit={create} fieldOf={{ alias_taken: 'custom_alias' }}>
      <Group align="flex-start" gap="sm">
        <UrlInput {...large} flex="4 1 320px" {...form.getInputProps('url')} />
        {user && <DomainSelect {...large} flex="1 1 200px" {...form.getInputProps('domain')} />}
      </Group>
      {showsOptions && <Options form={form} />}
      <Group gap="xs">
        <Button type="submit" loading={form.submitting}>
          {t('form.shorten')}
        </Button>
        {user && !showsOptions && (
          <Button
            variant="subtle"
            color="gray"
            px="sm"
            leftSection={<IconAdjustmentsHorizontal size={16} aria-hidden />}
            onClick={showOptions}
          >
            {t('form.options')}
          </Button>
        )}
        <Box ms="auto">
          <Allowance />
        </Box>
      </Group>
      <ScreeningNote />
    </ApiForm>
  )
}
