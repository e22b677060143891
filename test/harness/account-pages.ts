export const button = (scope, name) => scope.getByRole('button', { name, exact: true })
export const heading = (page, name) => page.getByRole('heading', { name, exact: true })
export const field = (page, label) => page.getByLabel(label, { exact: true })

/** What a screen reader says about the field that has the focus. */
export const focusedField = (page) =>
  page.evaluate(() => {
    const input = document.activeElement
    const notes = (input.getAttribute('aria-describedby') ?? '').split(' ').map((id) => document.getElementById(id))
    return [input.labels?.[0], ...notes].map((element) => element?.textContent).join(' | ')
  })

/** A read that is under way when the login ends is refused, and Chromium logs that. */
export async function logOut(browser, page) {
  browser.allow(/status of 401 .*\/api\/v1\/(?!auth\/)/)
  await button(page, 'Account menu').click()
  await page.getByRole('menuitem', { name: 'Log out' }).click()
  await page.getByRole('banner').getByRole('link', { name: 'Log in' }).waitFor()
}

export async function rename(page, name) {
  await field(page, 'Display name').fill(name)
  await button(page, 'Save').click()
}
