import fc from 'fast-check'
import { expect, test } from 'vitest'
import { inspectJava } from './java-source.ts'

const MAIN = 'public static void main(String[] args) {}'

test.for([
  [`public class Answer { ${MAIN} }`, 'Answer.java', 'Answer'],
  [`class A {} class B { ${MAIN} }`, 'Main.java', 'B'],
  [`public class A {} class B { ${MAIN} }`, 'A.java', 'B'],
  [`class A { ${MAIN} } final public class B { ${MAIN} }`, 'B.java', 'B'],
  [`class A { ${MAIN} } class Main { ${MAIN} }`, 'Main.java', 'Main'],
  [`package a . /* c */ b;\nimport x.record.Y; public enum E { X; ${MAIN} }`, 'E.java', 'a.b.E'],
  [`class A { public static class B { ${MAIN} } }`, 'Main.java', 'A$B'],
  [`@A({B.class}) public record R<T>(T t) { ${MAIN} }`, 'R.java', 'R'],
  ['class A { void main() {} } class B { public static void main(final String a[]) {} }', 'Main.java', 'B'],
  ['class A { void main(int n) {} } interface B { static void main(String... a) {} }', 'Main.java', 'B'],
  [
    `/* public class X { */ // public class Y {\nclass A { char c = '}'; String s = "\\"}"; ${MAIN} }`,
    'Main.java',
    'A',
  ],
  [`class A { String s = """\n} public class X {\n\\""" }"""; } class B { ${MAIN} }`, 'Main.java', 'B'],
  ['class Point {} void main() {}', 'Main.java', 'Main'],
  ['class Answer { void main() {} }', 'Main.java', 'Answer'],
  [`public class ${'あ'.repeat(100)} {}`, 'Main.java', 'Main'],
  ['', 'Main.java', 'Main'],
])('%j is saved as %s and starts at %s', ([source, sourceName, entry]) => {
  expect(inspectJava(source)).toEqual({ sourceName, entry })
})

test('no source makes a name that is a path or an option', () => {
  const words = 'public class package void main(String[] { } ; . .. / - @ " \' \\ /* A'.split(' ')
  const sources = fc.array(fc.oneof({ arbitrary: fc.constantFrom(...words), weight: 9 }, fc.string({ unit: 'binary' })))
  const check = (parts) => {
    const { sourceName, entry } = inspectJava(`package ${parts.join(' ')}; public class ${parts.join(' ')}`)
    expect(sourceName).toMatch(/^[^-@./\0][^./\0]*\.java$/)
    expect(entry).toMatch(/^[^-@./\0][^/\0]*$/)
  }
  fc.assert(fc.property(sources, check), { seed: 4, numRuns: 500 })
})
