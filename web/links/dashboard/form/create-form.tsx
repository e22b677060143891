import { Anchor, Box, Button, Card, Group, SimpleGrid, Text } from '@mantine/core'
import { useForm } from '@mantine/form'
import { IconAdjustmentsHorizontal, IconCircleCheck } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { flushSync } from 'react-dom'
import { useTranslation } from 'react-i18next'
import type { Link } from '../../../src/contracts/links/links.ts'
import { api } from '../../kit/api.ts'
import { CopyButton } from '../../kit/copy-button.tsx'
import { useDraft } from '../../kit/draft.ts'
import { ApiForm } from '../../kit/form.tsx'
import { shareableUrl, shortName } from '../addresses.ts'
import { AliasField, ExpiryFields, ForwardField, TitleField, UrlField } from './fields.tsx'
import { BLANK, type LinkValues, RULES, toNewLink } from './link-values.ts'
import classes from './links.module.css'

function hasOptions({ custom_alias, title, lifetime, forward_query }: LinkValues): boolean {
  return custom_alias !== '' || title !== '' || lifetime !== BLANK.lifetime || forward_query
}

function Result({ link }: { link: Link }): ReactNode {
  const { t } = useTranslation('links')
  return (
    <div className={classes.result}>
      <IconCircleCheck size={22} aria-hidden />
      <Box flex={1} miw={0}>
        <Text size="xs">{t('created')}</Text>
        <Anchor href={shareableUrl(link)} target="_blank" rel="noreferrer" fw={600} className={classes.short}>
          {shortName(link)}
        </Anchor>
      </Box>
      <CopyButton value={shareableUrl(link)} withText />
    </div>
  )
}

interface CreateFormProps {
  /** The link that was made last, shown ready to copy. */
  created: Link | undefined
  onCreated(link: Link): Promise<void>
}

export function CreateForm({ created, onCreated }: CreateFormProps): ReactNode {
  const { t } = useTranslation('links')
  const [draft, saveDraft, discardDraft] = useDraft('links:new', BLANK)
  const [showsOptions, setShowsOptions] = useState(hasOptions(draft))
  const form = useForm<LinkValues>({ initialValues: draft, validate: RULES, onValuesChange: saveDraft })

  async function create(values: LinkValues): Promise<void> {
    const link = await api.post<Link>('/shorten', toNewLink(values))
    form.setValues(BLANK)
    discardDraft()
    await onCreated(link)
  }

  function showOptions(): void {
    flushSync(() => setShowsOptions(true))
    form.getInputNode('custom_alias')?.focus()
  }

  return (
    <Card component="section" aria-label={t('form.heading')}>
      <ApiForm form={form} onSubmit={create} fieldOf={{ alias_taken: 'custom_alias' }}>
        <UrlField form={form} size="md" labelProps={{ fz: 'sm' }} />
        {showsOptions && (
          <>
            <SimpleGrid cols={{ base: 1, sm: 3 }} verticalSpacing="sm">
              <AliasField form={form} />
              <TitleField form={form} />
              <ExpiryFields form={form} />
            </SimpleGrid>
            <ForwardField form={form} />
          </>
        )}
        <Group gap="xs">
          <Button type="submit" loading={form.submitting}>
            {t('form.shorten')}
          </Button>
          {!showsOptions && (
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
        </Group>
      </ApiForm>
      <div role="status">{created && <Result key={created.short_key} link={created} />}</div>
    </Card>
  )
}
