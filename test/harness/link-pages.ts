import { expect } from 'vitest'

export const rowOf = (page, key) =>
  page
    .getByRole('main')
    .getByRole('listitem')
    .filter({ hasText: `/${key}` })

export async function choose(page, key, action) {
  await rowOf(page, key).locator('button[aria-haspopup]').click()
  await page.getByRole('menuitem', { name: action }).click()
}

export async function expectErrorAt(page, label, text) {
  const field = page.getByLabel(label)
  await page.getByText(text).waitFor()
  expect(await field.getAttribute('aria-describedby')).toContain(await page.getByText(text).getAttribute('id'))
}

export const button = (scope, name) => scope.getByRole('button', { name, exact: true })

export const unfold = (scope, title) => scope.locator('summary').filter({ hasText: title }).click()
