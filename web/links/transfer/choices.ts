import type { ImportChoices, ImportPreview } from '../../../src/contracts/links/transfer.ts'

export interface ChoicesProps {
  preview: ImportPreview
  choices: ImportChoices
  /** By the field's dotted path. */
  errors: Record<string, string>
  onChange(changed: Partial<ImportChoices>): void
}
