import { buffer } from 'node:stream/consumers'
import { restore } from '@stockpot/library'
import { expect, test } from 'vitest'
import { kitchen } from '../../packages/library/test/support/kitchen.ts'
import { site } from '../../packages/library/test/support/site.ts'
import { describeBothStores } from '../../packages/store/test/support/stores.ts'

describeBothStores('a restore', (newLocation) => {
  test.for([true, false])(
    'keeps threads and events, and webhooks only with the credentials (%s)',
    async (keepCredentials) => {
      const k = await kitchen({ 'dal.md': 'Add salt.' }, { location: await newLocation() })
      const ask = ({ library }, text) =>
        library.threads.comment(k.agent.principal, { file: 'dal.md', quote: 'salt' }, `@Owner ${text}`)
      await k.library.webhooks.create(k.owner, { url: (await site({ '/': '' })).url })
      const { id } = await ask(k, 'before')
      const location = await newLocation()
      await restore(location, [await buffer(k.library.operations.backup(k.owner))], 'The backup', { keepCredentials })

      const restored = await kitchen({}, { location })
      const { threads, eventLog, webhooks } = restored.library
      expect(await threads.get(k.owner, id)).toMatchObject({ quote: 'salt', at: { from: 4, to: 8 } })
      await ask(restored, 'after')
      expect((await eventLog.next(k.owner)).events.map(({ text }) => text)).toEqual(['@Owner before', '@Owner after'])
      expect(await webhooks.list(k.owner)).toHaveLength(keepCredentials ? 1 : 0)
    },
  )
})
