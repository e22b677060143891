const PAGES = 2
const REFUSALS = [401, 403, 404]

const nameOf = (query) => `?${new URLSearchParams(query)}`

/** The answers for a first page and what follows it. */
async function readPages(site, list, who, query) {
  const pages = []
  for (let cursor; pages.length < PAGES && cursor !== null; ) {
    const paging = list.isPaged ? { limit: site.pageSize, ...(cursor && { cursor }) } : {}
    const page = await site.get(who, list.path + nameOf({ ...query, ...paging }))
    pages.push(page)
    cursor = page.body.next_cursor ?? null
  }
  return pages
}

/**
 * Asks for a list as each kind of person who may see it, plainly and then with each of `filters`. `gaps` says why the
 * list was not really tried. `findings` are about plans. `rows` is the most that the database sent for a last page.
 */
export async function survey(site, list, filters) {
  const gaps = [...list.gaps]
  const findings = new Map()
  const everyone = ['member', 'admin', ...(list.access === 'public' ? ['guest'] : [])]
  let [rows, requests, hasLaterPage] = [0, 0, false]

  /** False if it was refused. */
  async function ask(who, query, isPlain) {
    const pages = await readPages(site, list, who, query)
    requests += pages.length
    if (REFUSALS.includes(pages[0].status)) return false
    for (const { status, body, queries } of pages) {
      if (status !== 200) gaps.push(`${nameOf(query)} answered ${status} to the ${who}: ${JSON.stringify(body)}`)
      else if (queries.length === 0 && who !== 'guest' && list.access !== 'anonymous') gaps.push('no query was seen')
      for (const each of queries) {
        for (const finding of await site.judgePlan(each)) {
          const key = finding.text + each.sql
          if (!findings.has(key)) findings.set(key, { ...finding, who, query: nameOf(query), sql: each.sql })
        }
      }
    }
    if (isPlain) {
      hasLaterPage ||= pages[1]?.body.items?.length > 0
      rows = Math.max(
        rows,
        pages.at(-1).queries.reduce((sum, each) => sum + each.rows, 0),
      )
    }
    return true
  }

  for (const view of list.views) {
    let callers = everyone
    for (const filter of [undefined, ...filters]) {
      const query = { ...view, ...filter }
      const admitted = []
      for (const who of callers) if (await ask(who, query, !filter)) admitted.push(who)
      if (admitted.length === 0) gaps.push(`${nameOf(query)} was refused to everyone`)
      if (!filter) callers = admitted
    }
  }
  if (list.isPaged && !hasLaterPage) gaps.push('it had no second page')
  return { name: list.template, gaps: [...new Set(gaps)], findings: [...findings.values()], rows, requests }
}
