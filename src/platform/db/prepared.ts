import {
  type BinaryOperationNode,
  type Compilable,
  type CompiledQuery,
  type Kysely,
  type LimitNode,
  type OperationNodeSource,
  OperatorNode,
  PostgresQueryCompiler,
  type RawBuilder,
  type RootOperationNode,
  SqliteAdapter,
  SqliteQueryCompiler,
  sql,
  ValueNode,
} from 'kysely'

type Values = Record<string, unknown>

/** Stands for a value that each run brings. */
class Slot {
  readonly read: (values: Values) => unknown

  constructor(read: (values: Values) => unknown) {
    this.read = read
  }

  map<Value>(change: (value: Value) => unknown): Slot {
    return new Slot((values) => change(this.read(values) as Value))
  }
}

class RowMatch {
  readonly columns: string[]
  readonly rows: Slot

  constructor(columns: string[], rows: Slot) {
    this.columns = columns
    this.rows = rows
  }
}

const quote = (column: string): string => `"${column.replace('.', '"."')}"`
const fieldOf = (column: string): string => column.slice(column.indexOf('.') + 1)

/** For `column in $.list` and `column not in $.list`. */
function listIn({ operator, rightOperand }: BinaryOperationNode): { list: Slot; isNot: boolean } | undefined {
  if (!OperatorNode.is(operator) || !['in', 'not in'].includes(operator.operator)) return undefined
  if (!ValueNode.is(rightOperand) || !(rightOperand.value instanceof Slot)) return undefined
  return { list: rightOperand.value, isNot: operator.operator === 'not in' }
}

/** A list travels as one JSON text. */
class SqliteSlotCompiler extends SqliteQueryCompiler {
  /** SQLite plans a statement anew each time that a bare `limit ?` is bound. */
  protected override visitLimit(node: LimitNode): void {
    super.visitLimit(node)
    this.append(' + 0')
  }

  protected override visitBinaryOperation(node: BinaryOperationNode): void {
    const found = listIn(node)
    if (!found) {
      super.visitBinaryOperation(node)
      return
    }
    this.visitNode(node.leftOperand)
    this.append(`${found.isNot ? ' not' : ''} in (select value from json_each(?))`)
    this.addParameter(found.list.map(JSON.stringify))
  }

  protected override visitValue(node: ValueNode): void {
    if (!(node.value instanceof RowMatch)) {
      super.visitValue(node)
      return
    }
    const { columns, rows } = node.value
    const fields = columns.map(fieldOf)
    const cells = columns.map((_, index) => `value ->> ${index}`)
    this.append(`(${columns.map(quote)}) in (select ${cells} from json_each(?))`)
    this.addParameter(rows.map((all: Values[]) => JSON.stringify(all.map((row) => fields.map((field) => row[field])))))
  }
}

/** A list travels as an array, by which Citus can still choose the shards. */
class PostgresSlotCompiler extends PostgresQueryCompiler {
  protected override visitBinaryOperation(node: BinaryOperationNode): void {
    const found = listIn(node)
    if (!found) {
      super.visitBinaryOperation(node)
      return
    }
    this.visitNode(node.leftOperand)
    this.append(found.isNot ? ' <> all(' : ' = any(')
    this.appendValue(found.list)
    this.append(')')
  }

  protected override visitValue(node: ValueNode): void {
    if (!(node.value instanceof RowMatch)) {
      super.visitValue(node)
      return
    }
    const { columns, rows } = node.value
    const arrays = columns.map(fieldOf).map((field) => {
      this.addParameter(rows.map((all: Values[]) => all.map((row) => row[field])))
      return `${this.getCurrentParameterPlaceholder()}::text[]`
    })
    const names = columns.map(quote)
    this.append(`(${names[0]} = any(${arrays[0]}) and (${names}) in (select * from unnest(${arrays})))`)
  }
}

const SLOTS = new Proxy({}, { get: (_, name: string) => new Slot((values) => values[name]) })

/**
 * In a prepared query: these text columns equal the fields of the same names in one of `rows`. Name the shard key first.
 */
export function matchesAny<Row>(
  columns: ((keyof Row & string) | `${string}.${keyof Row & string}`)[],
  rows: readonly Row[],
): RawBuilder<boolean> {
  if (!(rows instanceof Slot)) throw new Error('matchesAny takes a value of a prepared query')
  return sql<boolean>`${new RowMatch(columns, rows)}`
}

/**
 * A query that is built and compiled once, for paths on which that would cost more than running it. `build` is given
 * stand-ins, so it may only hand them to Kysely: as a value, a limit, or a list after `in`, which may be empty.
 *
 *     const usersById = prepared((db: Db, $: { ids: string[] }) => db.selectFrom('users').selectAll().where('id', 'in', $.ids))
 *     const rows = await usersById(db, { ids })
 */
export function prepared<Tables, Given extends object, Row>(
  build: (db: Kysely<Tables>, $: Given) => Compilable<Row> & OperationNodeSource,
): (db: Kysely<Tables>, values: Given) => Promise<Row[]> {
  const compiled: { sqlite?: CompiledQuery; postgres?: CompiledQuery } = {}

  function compile(db: Kysely<Tables>, engine: keyof typeof compiled): CompiledQuery {
    const compiler = engine === 'sqlite' ? new SqliteSlotCompiler() : new PostgresSlotCompiler()
    const node = build(db, SLOTS as Given).toOperationNode() as RootOperationNode
    compiled[engine] = compiler.compileQuery(node, { queryId: 'prepared' })
    return compiled[engine]
  }

  return async (db, values) => {
    const executor = db.getExecutor()
    const engine = executor.adapter instanceof SqliteAdapter ? 'sqlite' : 'postgres'
    const { query, queryId, sql, parameters } = compiled[engine] ?? compile(db, engine)
    // A transaction that has ended refuses here.
    executor.transformQuery(query, queryId)
    const bound = parameters.map((each) => (each instanceof Slot ? each.read(values as Values) : each))
    return (await executor.executeQuery<Row>({ query, queryId, sql, parameters: bound })).rows
  }
}
