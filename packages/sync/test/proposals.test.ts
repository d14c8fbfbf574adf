import { expect, test } from 'vitest'
import { kitchen } from '../../library/test/support/kitchen.ts'
import { syncedFolder } from './support/folder.ts'

test.each([false, true])(
  'with marks %s, saves go on around a proposal, and files follow only when it is accepted',
  async (marks) => {
    const files = {
      'a.md': 'One\r\nTwo\r\nThree\r\n',
      'gone.md': 'Old\n',
      'links.md': '[[a]]\n',
      'log.md': 'Log\nWoke',
    }
    const k = await kitchen(files)
    const folder = syncedFolder(k)
    await folder.sync()
    for (const path of Object.keys(files)) await k.library.reads.read(k.agent.reader, path)
    const changes = [
      { path: 'a.md', content: '1\nTwo\nThree\n' },
      { path: 'a.md', moveTo: 'sub/b.md' },
      { path: 'gone.md', delete: true },
      { path: 'log.md', append: 'Ate' },
    ]
    const { id } = await k.library.suggestions.propose(k.agent.reader, { title: 'Tidy', changes })
    expect([await folder.sync(), folder.contents()]).toEqual([[], files])

    await folder.sync({ marks })
    folder.edit('a.md', 'Three', 'Three more')
    folder.edit('log.md', 'Woke', 'I woke')
    await folder.sync({ marks })
    expect((await k.pending()).map(({ state }) => state)).toEqual(changes.map(() => 'intact'))
    await k.library.decisions.decideChangeSet(k.owner, id, 'accept')
    await folder.sync({ marks })
    expect(folder.contents()).toEqual({
      'sub/b.md': '1\r\nTwo\r\nThree more\r\n',
      'links.md': '[[b]]\n',
      'log.md': 'Log\nI woke\nAte',
    })
  },
)
