const STATEMENTS = ['SelectQueryNode', 'InsertQueryNode', 'UpdateQueryNode', 'DeleteQueryNode', 'RawNode']
const ROW_LOCKS = ['ForUpdate', 'ForNoKeyUpdate', 'ForShare', 'ForKeyShare', 'SkipLocked']

/** Every node of a Kysely query, but for values and for what only names a column. */
function* walk(node) {
  if (typeof node !== 'object' || node === null) return
  if (node.kind) yield node
  if (['ValueNode', 'PrimitiveValueListNode', 'ReferenceNode'].includes(node.kind)) return
  for (const child of Object.values(node)) yield* walk(child)
}

const columnOf = (node) => (node?.kind === 'ReferenceNode' ? node.column.column?.name : node?.column?.name)

function tablesIn(node) {
  if (node.kind === 'TableNode') return node.table.identifier.name
  if (node.kind !== 'RawNode') return []
  return [...node.sqlFragments.join('?').matchAll(/\b(?:from|join|into|update)\s+"?(\w+)/gi)].map((match) => match[1])
}

/** `a.key = b.key`, or `key in (select key …)`. */
function pairsKeys({ kind, leftOperand, operator, rightOperand }, keys) {
  if (kind !== 'BinaryOperationNode' || !keys.includes(columnOf(leftOperand))) return false
  if (operator.operator === '=') return keys.includes(columnOf(rightOperand))
  return ['in', 'not in'].includes(operator.operator) && keys.includes(columnOf(rightOperand.selections?.[0].selection))
}

/** Whether a condition holds only for one value of a key. */
function fixesKey(node, keys) {
  if (node?.kind === 'ParensNode') return fixesKey(node.node, keys)
  if (node?.kind === 'AndNode') return fixesKey(node.left, keys) || fixesKey(node.right, keys)
  return (
    node?.operator?.operator === '=' &&
    keys.includes(columnOf(node.leftOperand)) &&
    node.rightOperand.kind === 'ValueNode'
  )
}

/** A half of a union that stays on one shard joins nothing. */
function isUnionOnOneShard(query, { kind, expression }, keys) {
  return kind === 'SetOperationNode' && [query, expression].every(({ where }) => fixesKey(where?.where, keys))
}

/** Why a Kysely query does not suit tables that are sharded as `placements` say. Of raw SQL it sees only the tables. */
export function findQueryFault(query, placements) {
  if (!STATEMENTS.includes(query.kind)) return undefined
  const nodes = [...walk(query)]
  const tables = nodes.flatMap(tablesIn).filter((name) => Object.hasOwn(placements, name))
  const keys = tables.flatMap((name) => placements[name].key ?? [])
  if (keys.length === 0) return undefined

  if (new Set(tables.map((name) => placements[name].group)).size > 1)
    return 'it spans tables that are placed differently'
  const links = nodes.filter((node) => pairsKeys(node, keys) || isUnionOnOneShard(query, node, keys))
  if (query.kind !== 'RawNode' && links.length < tables.length - 1) {
    return 'it joins tables by something other than their shard keys'
  }
  const updates = nodes.filter(({ kind }) => kind === 'ColumnUpdateNode')
  if (updates.some(({ column }) => keys.includes(columnOf(column)))) return 'it updates a shard key'
  const locking = nodes.filter(({ endModifiers }) => endModifiers?.some(({ modifier }) => ROW_LOCKS.includes(modifier)))
  if (locking.some(({ where }) => !fixesKey(where?.where, keys))) return 'it locks rows across shards'
}
