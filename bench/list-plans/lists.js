import { toPublicId } from '../../dist/modules/feed/posts/post-ref.js'
import { SUBJECT } from './rows/feed.js'
import { hostOf } from './rows/links.js'
import { at, id, MEMBER, nameOf } from './shape.js'

/** A path's parameter, by what comes before it. The first that fits counts. */
const IN_PATH = {
  '/assignments/{id}/exam': id('exam', 0),
  '/assignments/{id}': id('assignment', 0),
  '/contests/{id}': id('contest', 0),
  '/courses/{id}': id('course', 0),
  '/link-imports/{id}': id('import', 0),
  '/posts/{id}': toPublicId({ author_id: MEMBER, id: id('post', 0) }),
  '/problems/{id}': id('problem', 0),
  '/rejudges/{id}': id('practice-rejudge', 0),
  '/rejudges/{rejudge_id}': id('run-rejudge', 0),
  '/solvers/{username}': nameOf(0),
  '/users/{id}': MEMBER,
}

const FLAGS = ['all', 'archived', 'automatic', 'is_suspended', 'mine', 'reveal']
const TIME = new Date(at(15)).toISOString()

/** Values for the filters, by name. Any other filter takes each of the choices that the document gives it. */
const FILTERS = {
  ...Object.fromEntries(FLAGS.map((name) => [name, ['true', 'false']])),
  ...{ q: ['10'], username: [nameOf(0)], actor: ['admin'], action: ['site.rename'], from: [TIME], to: [TIME] },
  ...{ category: ['follows'], queue: ['judge'], tag: ['tag0'], domain: [hostOf(0)], subject: [SUBJECT] },
  ...{ verdict: ['AC', 'RE'], language: ['python'], label: ['A'], room: ['Room 1'], problem_id: [id('problem', 0)] },
  ...{ class_id: [id('class', 0)], group_id: [id('group', 0)], entrant_id: [id('entrant', 0)] },
  ...{ icpc_id: ['1'], organization_id: [id('school', 0)], language_id: ['cpp'], judgement_type_id: ['AC'] },
  ...{ team_id: [id('entrant', 0)], from_team_id: [id('entrant', 0)], to_team_id: [id('entrant', 0)] },
  ...{ submission_id: [id('run', 0)], reply_to_id: [id('question', 0)] },
}

/** Where a filter's name means something else, by a part of the path. */
const FILTERS_UNDER = {
  '/contests/{id}/': { problem_id: [id('contest-problem', 0)] },
  '/assignments/{id}/': { problem_id: [id('assignment-problem', 0)] },
}

/** Queries that make another list of a route. Each filter is tried with each. */
const VIEWS = {
  '/posts': [{ subject: SUBJECT }],
  '/submissions': [{ author: 'me' }, { author: 'anyone' }, { author: 'sharing' }],
}

const findUnder = (template, table) => Object.keys(table).filter((part) => template.includes(part))

function pathOf(template, gaps) {
  return template.replace(/\/[^/]*\/\{[^}]*\}/g, (segment) => {
    const part = findUnder(template, IN_PATH).find((each) => each.startsWith(segment))
    if (!part) gaps.push(`no value is known for ${segment}`)
    return segment.replace(/\{.*/, IN_PATH[part])
  })
}

function describe(template, { parameters = [], 'x-access': access }) {
  const gaps = []
  const known = Object.assign({}, FILTERS, ...findUnder(template, FILTERS_UNDER).map((part) => FILTERS_UNDER[part]))
  const inQuery = parameters.filter((each) => each.in === 'query')
  const views = VIEWS[template] ?? [{}]
  const filters = inQuery
    .filter(({ name }) => !['cursor', 'limit'].includes(name) && !(name in views[0]))
    .flatMap(({ name, schema }) => {
      const values = known[name] ?? schema.enum
      if (!values) gaps.push(`no value is known for the filter ${name}`)
      return (values ?? []).map((value) => ({ [name]: value }))
    })
  const isPaged = inQuery.some(({ name }) => name === 'cursor')
  return { template, path: pathOf(template, gaps), access, isPaged, views, filters, gaps }
}

/** Every GET route of an OpenAPI document that takes a cursor, or answers with an array or with `items`. */
export function listsIn({ paths, components }) {
  return Object.entries(paths).flatMap(([template, { get }]) => {
    const answer = get?.responses?.[200]?.content?.['application/json']?.schema
    const schema = answer?.$ref ? components.schemas[answer.$ref.split('/').at(-1)] : answer
    const isList =
      schema?.type === 'array' || schema?.properties?.items || get?.parameters?.some(({ name }) => name === 'cursor')
    return isList ? describe(template, get) : []
  })
}
