import { Button, SimpleGrid, Text, TextInput } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { type FieldProps, VERBATIM } from './fields.tsx'
import { copyUtm, readUtm, UTM_NAMES, type UtmName, withUtm } from './utm.ts'

const EXAMPLES = {
  source: 'newsletter',
  medium: 'email',
  campaign: 'spring-sale',
  term: 'shoes',
  content: 'top-banner',
}

/** The destination is the only state, so a pasted address fills these fields. */
export function UtmFields({ form }: FieldProps): ReactNode {
  const { t } = useTranslation('links')
  const { url, variants, rules } = form.values
  const hasUrl = url.trim() !== ''
  const set = (name: UtmName, value: string): void => form.setFieldValue('url', withUtm(url, name, value))
  const tagged = <Target extends { url: string }>(target: Target): Target => ({
    ...target,
    url: copyUtm(url, target.url),
  })
  const othersLackThem = [...variants, ...rules].some((target) => tagged(target).url !== target.url)
  return (
    <>
      <Text size="sm" c="dimmed">
        {t(hasUrl ? 'utm.hint' : 'utm.needsUrl')}
      </Text>
      <SimpleGrid cols={{ base: 1, xs: 2, sm: 3 }} verticalSpacing="sm">
        {UTM_NAMES.map((name) => (
          <TextInput
            {...VERBATIM}
            key={name}
            label={t(`utm.${name}`)}
            placeholder={EXAMPLES[name]}
            disabled={!hasUrl}
            value={readUtm(url, name)}
            onChange={(event) => set(name, event.currentTarget.value)}
          />
        ))}
      </SimpleGrid>
      {othersLackThem && (
        <Button
          variant="default"
          size="xs"
          me="auto"
          onClick={() => form.setValues({ variants: variants.map(tagged), rules: rules.map(tagged) })}
        >
          {t('utm.copy')}
        </Button>
      )}
    </>
  )
}
