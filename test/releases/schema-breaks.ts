const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems', 'maxProperties']
const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems', 'minProperties']

export function resolve(document, value) {
  if (!value?.$ref) return value
  const path = value.$ref.slice(2).split('/')
  return resolve(
    document,
    path.reduce((parent, name) => parent[name], document),
  )
}

function merge(a, b) {
  const both = {
    properties: { ...a.properties, ...b.properties },
    required: [a.required ?? [], b.required ?? []].flat(),
  }
  return { ...a, ...b, ...both }
}

/** The alternatives of a schema, each with at most one type. */
function variantsOf(document, given = true) {
  const schema = resolve(document, given)
  if (typeof schema === 'boolean') return schema ? [{}] : []
  const { anyOf, oneOf, allOf, ...own } = schema
  if ('const' in own) own.enum = [own.const]
  const parts = (allOf ?? []).map((part) => variantsOf(document, part))
  if (anyOf ?? oneOf) parts.push((anyOf ?? oneOf).flatMap((each) => variantsOf(document, each)))
  const typed = own.type ? [own.type].flat().map((type) => ({ ...own, type })) : [own]
  return parts.reduce((all, part) => all.flatMap((a) => part.map((b) => merge(a, b))), typed)
}

const holds = (wide, narrow) => !wide || wide === narrow || (wide === 'number' && narrow === 'integer')
const keysOf = (object) => Object.keys(object ?? {})
const lacking = (these = [], those = []) => these.filter((each) => !those.includes(each))

/** What a request could say before, and no longer can. */
function requestBreaks(was, is) {
  return [
    ...(is.enum && !was.enum ? ['is limited to a list of values'] : []),
    ...(is.enum ? lacking(was.enum, is.enum).map((value) => `no longer takes ${JSON.stringify(value)}`) : []),
    ...UPPER_BOUNDS.filter((name) => is[name] < (was[name] ?? Infinity)).map((name) => `has a lower ${name}`),
    ...LOWER_BOUNDS.filter((name) => is[name] > (was[name] ?? -Infinity)).map((name) => `has a higher ${name}`),
    ...['pattern', 'format', 'multipleOf', 'uniqueItems', 'default']
      .filter((name) => (name === 'default' ? name in was : is[name]))
      .filter((name) => JSON.stringify(is[name]) !== JSON.stringify(was[name]))
      .map((name) => `has another ${name}`),
    ...lacking(is.required, was.required).map((name) => `now requires ${name}`),
    ...(is.additionalProperties === false && was.additionalProperties !== false ? ['refuses unknown fields'] : []),
  ]
}

/** What a client could rely on in an answer. A list of values may grow. */
function responseBreaks(was, is) {
  return [
    ...(was.enum && !is.enum ? ['is no longer one of a list of values'] : []),
    ...(is.enum ? lacking(was.enum, is.enum).map((value) => `no longer gives ${JSON.stringify(value)}`) : []),
    ...(was.format && was.format !== is.format ? ['has another format'] : []),
    ...lacking(was.required, is.required)
      .filter((name) => is.properties?.[name])
      .map((name) => `may lack ${name}`),
  ]
}

/** `side` is `request` or `response`. `seen` ends the walk of a schema that holds itself. */
export function schemaBreaks(context, at, before, after, seen = []) {
  const { documents, side } = context
  if (before?.$ref) {
    const pair = `${before.$ref} ${after?.$ref}`
    if (seen.includes(pair)) return []
    seen = [...seen, pair]
  }
  const [olds, news] = [variantsOf(documents[0], before), variantsOf(documents[1], after)]
  const fits = (was, is) => (side === 'request' ? holds(is.type, was.type) : holds(was.type, is.type))

  function compare(was, is) {
    const within = (step, a, b) => schemaBreaks(context, at + step, a, b, seen)
    return [
      ...(side === 'request' ? requestBreaks : responseBreaks)(was, is).map((what) => `${at} ${what}`),
      ...keysOf(was.properties).flatMap((name) =>
        is.properties?.[name] ? within(`.${name}`, was.properties[name], is.properties[name]) : `${at}.${name} is gone`,
      ),
      ...(was.items || is.items ? within('[]', was.items, is.items) : []),
      ...(was.prefixItems ?? []).flatMap((item, index) => within(`[${index}]`, item, is.prefixItems?.[index])),
      ...(typeof was.additionalProperties === 'object'
        ? within('.*', was.additionalProperties, is.additionalProperties)
        : []),
    ]
  }

  const kept = olds.flatMap((was) => {
    const [nearest] = news
      .filter((is) => fits(was, is))
      .map((is) => compare(was, is))
      .sort((a, b) => a.length - b.length)
    return nearest ?? (side === 'request' ? `${at} no longer takes ${was.type ?? 'any type'}` : [])
  })
  const added = side === 'response' ? news.filter((is) => !olds.some((was) => fits(was, is))) : []
  return [...kept, ...added.map((is) => `${at} may now be ${is.type ?? 'of any type'}`)]
}
