import { Badge, SimpleGrid, Stack, TextInput } from '@mantine/core'
import {
  type Icon,
  IconArrowsSplit,
  IconCalendarTime,
  IconChevronDown,
  IconLock,
  IconRoute,
  IconSettings,
  IconSpeakerphone,
} from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Link } from '../../../../src/contracts/links/links.ts'
import { AliasField, type FieldProps, SWITCHES, SwitchField, TagsField } from './fields.tsx'
import classes from './form.module.css'
import { AccessFields, ScheduleFields } from './limit-fields.tsx'
import { RuleFields } from './rule-fields.tsx'
import { readUtm, UTM_NAMES } from './utm.ts'
import { UtmFields } from './utm-fields.tsx'
import { BLANK, differences, type LinkValues } from './values.ts'
import { VariantFields } from './variant-fields.tsx'

interface FoldProps {
  icon: Icon
  title: string
  /** Something inside differs from the default. */
  isSet: boolean
  children: ReactNode
}

function Fold({ icon: Picture, title, isSet, children }: FoldProps): ReactNode {
  const { t } = useTranslation('links')
  return (
    <details className={classes.fold}>
      <summary>
        <Picture size={17} aria-hidden />
        <span className={classes.foldTitle}>{title}</span>
        {isSet && <Badge flex="none">{t('form.inUse')}</Badge>}
        <IconChevronDown size={16} aria-hidden className={classes.chevron} />
      </summary>
      <Stack gap="sm" p="sm" pt={4}>
        {children}
      </Stack>
    </details>
  )
}

/** All but the destination. With `link`, the fields that only a new link has are left out. */
export function Options({ form, link }: FieldProps & { link?: Link }): ReactNode {
  const { t } = useTranslation('links')
  const set = differences(form.values, BLANK)
  const anySet = (...names: (keyof LinkValues)[]): boolean => names.some((name) => name in set)
  return (
    <>
      <SimpleGrid cols={{ base: 1, sm: link ? 2 : 3 }} verticalSpacing="sm">
        {!link && <AliasField form={form} />}
        <TextInput
          label={t('form.title')}
          placeholder={t('form.titleHint')}
          autoComplete="off"
          {...form.getInputProps('title')}
        />
        <TagsField {...form.getInputProps('tags')} />
      </SimpleGrid>
      <div className={classes.folds}>
        <Fold icon={IconCalendarTime} title={t('form.schedule')} isSet={anySet('start', 'lifetime')}>
          <ScheduleFields form={form} />
        </Fold>
        <Fold icon={IconLock} title={t('form.access')} isSet={anySet('max_clicks', 'has_password')}>
          <AccessFields form={form} link={link} />
        </Fold>
        <Fold
          icon={IconSpeakerphone}
          title={t('utm.title')}
          isSet={UTM_NAMES.some((name) => readUtm(form.values.url, name))}
        >
          <UtmFields form={form} />
        </Fold>
        <Fold icon={IconArrowsSplit} title={t('targeting.variants')} isSet={anySet('variants')}>
          <VariantFields form={form} />
        </Fold>
        <Fold icon={IconRoute} title={t('targeting.rules')} isSet={anySet('rules')}>
          <RuleFields form={form} />
        </Fold>
        <Fold icon={IconSettings} title={t('form.behaviour')} isSet={anySet(...SWITCHES)}>
          {SWITCHES.filter((name) => !link || name !== 'reuse_existing').map((name) => (
            <SwitchField key={name} form={form} name={name} />
          ))}
        </Fold>
      </div>
    </>
  )
}
