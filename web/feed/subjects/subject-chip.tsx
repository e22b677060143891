import { VisuallyHidden } from '@mantine/core'
import { IconPuzzle } from '@tabler/icons-react'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { SubjectName } from '../../../src/contracts/feed/posts.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { titleIn } from '../../kit/titles.ts'
import classes from './subjects.module.css'

/** Null is a subject that the reader may not know of now. */
export function SubjectChip({ name }: { name: Omit<SubjectName, 'is_open'> | null }): ReactNode {
  const { t } = useTranslation('feed')
  const language = useLanguage()
  const content = (
    <>
      <IconPuzzle size={15} aria-hidden />
      <VisuallyHidden>{t('subject.about')} </VisuallyHidden>
      <bdi>{name ? titleIn(name, language) : t('subject.unavailable')}</bdi>
    </>
  )
  return name?.path ? (
    <Link to={name.path} className={classes.chip}>
      {content}
    </Link>
  ) : (
    <span className={classes.chip}>{content}</span>
  )
}
