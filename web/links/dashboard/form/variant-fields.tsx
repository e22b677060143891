import { Group, NumberInput, Text } from '@mantine/core'
import { IconX } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { MAX_VARIANTS } from '../../../../src/contracts/links/targets.ts'
import { useLanguage } from '../../../kit/i18n.ts'
import { type FieldProps, UrlInput } from './fields.tsx'
import { AddButton, EntryButton } from './list-controls.tsx'

// Typed by the contract, whose value would bring Zod into the bundle.
const maxVariants: typeof MAX_VARIANTS = 10
const WEIGHT = 50

export function VariantFields({ form }: FieldProps): ReactNode {
  const { t } = useTranslation('links')
  const percent = new Intl.NumberFormat(useLanguage(), { style: 'percent', maximumFractionDigits: 1 })
  const { url, variants } = form.values
  const total = variants.reduce((sum, { weight }) => sum + Number(weight), 0)

  function add(): void {
    const before = variants.length > 0 ? variants : [{ url, weight: WEIGHT }]
    form.setFieldValue('variants', [...before, { url: '', weight: WEIGHT }])
  }

  return (
    <>
      <Text size="sm" c="dimmed">
        {t('targeting.variantsHint')}
      </Text>
      {variants.map(({ weight }, index) => {
        const letter = String.fromCharCode(65 + index)
        return (
          <Group key={letter} align="flex-start" gap="xs">
            <UrlInput
              flex="1 1 260px"
              label={t('targeting.variant', { letter })}
              {...form.getInputProps(`variants.${index}.url`)}
            />
            <NumberInput
              w={110}
              label={t('targeting.weight', { letter })}
              max={1000}
              allowDecimal={false}
              allowNegative={false}
              hideControls
              {...form.getInputProps(`variants.${index}.weight`)}
            />
            <Group gap="xs" mt={25}>
              <Text size="sm" fw={600} w={52} ta="right">
                {percent.format(total > 0 ? Number(weight) / total : 0)}
              </Text>
              <EntryButton
                icon={IconX}
                label={t('targeting.removeVariant', { letter })}
                onClick={() => form.removeListItem('variants', index)}
              />
            </Group>
          </Group>
        )
      })}
      <Text
        role="alert"
        size="xs"
        c="var(--mantine-color-error)"
        data-path="variants"
        tabIndex={-1}
        hidden={!form.errors.variants}
      >
        {form.errors.variants}
      </Text>
      <AddButton
        label={t(variants.length > 0 ? 'targeting.addVariant' : 'targeting.split')}
        onClick={variants.length < maxVariants ? add : undefined}
      />
    </>
  )
}
