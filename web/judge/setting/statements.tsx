import {
  Alert,
  Anchor,
  Box,
  Code,
  Divider,
  Group,
  NativeSelect,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
} from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { StatementPreview } from '../../../src/contracts/judge/setting.ts'
import { useAddressState } from '../../kit/address-state.ts'
import { api, apiPath } from '../../kit/api.ts'
import { errorText } from '../../kit/error-text.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { StatementBody } from '../problems/statement-body.tsx'
import { nameOfLanguage } from '../problems/title.ts'
import { CodeField, RemoveButton, Uploader } from './controls.tsx'
import { DraftForm } from './draft-form.tsx'
import { baseOf, type SetupProps } from './use-setup.ts'

const LANGUAGES = 'en ja zh zh-TW ko ar bn de es fa fr hi id it nl pl pt pt-BR ru sv th tr uk vi'.split(' ')
const FORMATS = { markdown: 'Markdown', latex: 'LaTeX', html: 'HTML', pdf: 'PDF' }
const PREVIEW_PAUSE_MS = 400

function referenceTo(name: string, isPicture: boolean, format: string): string {
  if (format === 'latex') return `\\includegraphics{${name}}`
  return `${isPicture ? '![]' : `[${name}]`}(${name.replaceAll(' ', '%20')})`
}

function Preview({
  setup,
  language,
  format,
  text,
}: SetupProps & { language: string; format: string; text: string }): ReactNode {
  const { t } = useTranslation('judge')
  const [source] = useDebouncedValue(text, PREVIEW_PAUSE_MS)
  const { data, error } = useQuery({
    queryKey: ['judge', 'preview', setup.files, format, source],
    queryFn: () => api.post<StatementPreview>(`${baseOf(setup)}/preview`, { format, source }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  })
  return (
    <Box component="section" aria-label={t('setting.preview')} miw={0}>
      <Text size="sm" fw={600} pb={4} mb="xs" style={{ borderBottom: '1px solid var(--line-color)' }}>
        {t('setting.preview')}
      </Text>
      {error && <Alert color="red">{errorText(error)}</Alert>}
      {data && data.missing_images.length > 0 && (
        <Alert color="yellow" mb="xs">
          {t('setting.missingImages', { names: data.missing_images.join(', ') })}
        </Alert>
      )}
      {data && <StatementBody html={data.html} language={language} />}
    </Box>
  )
}

export function Statements({ setup }: SetupProps): ReactNode {
  const { t } = useTranslation('judge')
  const [chosen, choose] = useAddressState('language')
  const readerLanguage = useLanguage()
  const written = setup.statements.map((statement) => statement.language)
  const language = chosen || written[0] || readerLanguage
  const stored = setup.statements.find((statement) => statement.language === language)
  const saved = stored ?? { language, title: '', format: 'markdown' as const, source: '' }
  const path = apiPath`/statements/${language}`
  const languages = [...new Set([...written, ...LANGUAGES])].map((value) => ({
    value,
    label: nameOfLanguage(value) + (written.includes(value) ? ' ✓' : ''),
  }))
  const formats = Object.entries(FORMATS).flatMap(([value, label]) =>
    value !== 'pdf' || saved.format === 'pdf' ? { value, label } : [],
  )
  const save = ({ title, format, source }: typeof saved): Promise<void> =>
    api.put(baseOf(setup) + path, {
      revision: setup.revision,
      title,
      text: format === 'pdf' ? undefined : { format, source },
    })
  return (
    <Stack>
      <Group align="flex-end">
        <NativeSelect
          label={t('problem.statementLanguage')}
          data={languages}
          value={language}
          onChange={(event) => choose(event.currentTarget.value)}
        />
        <Uploader setup={setup} path={`${path}/pdf`} method="put" accept=".pdf" label={t('setting.usePdf')} />
        {stored && <RemoveButton setup={setup} path={path} name={nameOfLanguage(language)} />}
      </Group>
      <DraftForm key={language} draftKey={`${setup.id}:statement:${language}`} saved={saved} save={save}>
        {({ value, set }) => (
          <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
            <Stack>
              <Group grow>
                <TextInput
                  label={t('setting.title')}
                  placeholder={setup.details.title}
                  value={value.title}
                  onChange={(event) => set({ title: event.currentTarget.value })}
                />
                <NativeSelect
                  label={t('setting.format')}
                  data={formats}
                  value={value.format}
                  onChange={(event) =>
                    set({
                      format: event.currentTarget.value as typeof value.format,
                      ...(value.format === 'pdf' && { source: '' }),
                    })
                  }
                />
              </Group>
              {value.format !== 'pdf' && (
                <CodeField
                  label={t('setting.text')}
                  description={t('setting.textHint')}
                  rows={24}
                  value={value.source}
                  onText={(source) => set({ source })}
                />
              )}
            </Stack>
            {value.format === 'pdf' ? (
              <Anchor href={saved.source} target="_blank">
                {t('problem.openPdf')}
              </Anchor>
            ) : (
              <Preview setup={setup} language={language} format={value.format} text={value.source} />
            )}
          </SimpleGrid>
        )}
      </DraftForm>
      <Divider />
      <Uploader setup={setup} path="/files" label={t('setting.uploadFiles')} />
      <Text size="sm" c="dimmed">
        {t('setting.filesHint')}
      </Text>
      {setup.files.map(({ id, name, url, is_picture }) => (
        <Group key={id} gap="xs">
          <Anchor href={url} target="_blank" size="sm">
            {name}
          </Anchor>
          <Code>{referenceTo(name, is_picture, saved.format)}</Code>
          <RemoveButton setup={setup} path={`/files/${id}`} name={name} />
        </Group>
      ))}
    </Stack>
  )
}
