import fc from 'fast-check'
import { expect, test } from 'vitest'
import { builtInNames, isBuiltIn } from '../src/ignore/ignore.ts'
import { IgnoreRules } from '../src/ignore/rules.ts'

test('the built-in names match as the lines of an ignore file do', () => {
  const rules = new IgnoreRules(builtInNames)
  const filler = fc.constantFrom('', 'a', '7', '.', '#', 'A b', 'é')
  const nearly = (glob, [before, any, one, after]) =>
    before + glob.replace('[0-9]', one).replaceAll('*', any).replaceAll('?', one).replace('\\', '') + after
  fc.assert(
    fc.property(fc.tuple(filler, filler, filler, filler), (fillers) => {
      const names = builtInNames.flatMap((glob) =>
        [fillers, fillers.with(0, '').with(3, '')].map((some) => nearly(glob, some)),
      )
      const all = names.flatMap((name) => [name, name.toUpperCase()])
      expect(all.filter(isBuiltIn)).toEqual(all.filter((name) => rules.test(name, false)))
    }),
  )
})
