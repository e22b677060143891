import { resolve, schemaBreaks } from './schema-breaks.ts'

const METHODS = ['get', 'head', 'post', 'put', 'patch', 'delete']
/** From the widest. Any other change of access counts as narrowing. */
const ACCESS = ['anonymous', 'public', 'user', 'setter', 'admin']

/** By method and path. A path's parameter goes by its place, since no client sends its name. */
function operationsOf(document) {
  const entries = Object.entries(document.paths).flatMap(([path, item]) => {
    const places = path.match(/\{[^}]*\}/g) ?? []
    const keyOf = ({ name, in: where }) =>
      `${where} ${where === 'path' ? places.indexOf(`{${name}}`) + 1 : where === 'header' ? name.toLowerCase() : name}`
    return METHODS.filter((method) => item[method]).map((method) => {
      const listed = [...(item.parameters ?? []), ...(item[method].parameters ?? [])]
      const parameters = new Map(listed.map((each) => resolve(document, each)).map((each) => [keyOf(each), each]))
      const name = `${method.toUpperCase()} ${path}`
      return [name.replace(/\{[^}]*\}/g, '{}'), { ...item[method], name, parameters }]
    })
  })
  return new Map(entries)
}

function accessBreaks(was, is) {
  const waysOf = ({ security }) => (security?.length ? security : [{}]).map((way) => Object.keys(way).join('+'))
  const lost = waysOf(is).includes('') ? [] : waysOf(was).filter((way) => !waysOf(is).includes(way))
  const [before, after] = [was['x-access'], is['x-access']]
  const isWider = ACCESS.includes(after) && ACCESS.indexOf(after) < ACCESS.indexOf(before)
  const isOpen = ['anonymous', 'public'].includes(after)
  return [
    ...lost.map((way) => `no longer admits ${way || 'guests'}`),
    ...(before === after || isWider || isOpen ? [] : [`access went from ${before} to ${after}`]),
  ]
}

function contentBreaks(context, at, was, is) {
  return Object.entries(was?.content ?? {}).flatMap(([type, { schema }]) =>
    is?.content?.[type] ? schemaBreaks(context, at, schema, is.content[type].schema) : `${at} is no longer ${type}`,
  )
}

function operationBreaks(documents, was, is) {
  const [request, response] = ['request', 'response'].map((side) => ({ documents, side }))
  return [
    ...accessBreaks(was, is),
    ...[...was.parameters].flatMap(([key, { schema }]) =>
      is.parameters.has(key) ? schemaBreaks(request, key, schema, is.parameters.get(key).schema) : `${key} is gone`,
    ),
    ...[...is.parameters].flatMap(([key, { required }]) =>
      required && !was.parameters.get(key)?.required ? `${key} is now required` : [],
    ),
    ...(is.requestBody?.required && !was.requestBody?.required ? ['body is now required'] : []),
    ...contentBreaks(request, 'body', was.requestBody, is.requestBody),
    ...Object.entries(was.responses ?? {}).flatMap(([status, answer]) =>
      is.responses?.[status]
        ? contentBreaks(response, `answer ${status}`, answer, is.responses[status])
        : `answer ${status} is gone`,
    ),
  ]
}

/** One line for each change between two OpenAPI documents that could break a client of the first. */
export function findBreaks(before, after) {
  const operations = operationsOf(after)
  const schemesOf = ({ components }) =>
    Object.entries(components?.securitySchemes ?? {}).map(([key, { type, scheme, in: where, name }]) =>
      [`${key}:`, type, scheme, where, name].filter(Boolean).join(' '),
    )
  return [
    ...(before.servers?.[0].url === after.servers?.[0].url ? [] : ['the API has another prefix']),
    ...schemesOf(before).flatMap((scheme) => (schemesOf(after).includes(scheme) ? [] : `${scheme} is gone`)),
    ...[...operationsOf(before)].flatMap(([key, was]) =>
      (operations.has(key) ? operationBreaks([before, after], was, operations.get(key)) : ['is gone']).map(
        (what) => `${was.name} ${what}`,
      ),
    ),
  ]
}
