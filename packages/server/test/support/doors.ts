// A well-formed request for every route and every tool, aimed at one folder's things. A new door needs a line here.

const decisions = (decision) => ({
  [`POST /api/suggestions/:id/${decision}`]: (at) => [`/api/suggestions/${at.suggestion}/${decision}`],
  [`POST /api/suggestions/${decision}`]: (at) => [
    `/api/suggestions/${decision}`,
    { suggestions: [{ id: at.suggestion }] },
  ],
  [`POST /api/change-sets/:id/${decision}`]: (at) => [`/api/change-sets/${at.changeSet}/${decision}`],
})
const grant = (at) => ({ name: 'New', scopes: ['recipes:write'], folders: [at.folder] })

export const routes = {
  'GET /api/documents': (at) => [`/api/documents?path=${at.filter}`],
  'POST /api/documents': (at) => ['/api/documents', { path: `${at.folder}/new.md`, text: 'New.' }],
  'GET /api/documents/:id': (at) => [`/api/documents/${at.id}`],
  'PATCH /api/documents/:id': (at) => [`/api/documents/${at.id}`, { path: 'mains/moved.cook' }],
  'DELETE /api/documents/:id': (at) => [`/api/documents/${at.id}`],
  'GET /api/documents/:id/links': (at) => [`/api/documents/${at.id}/links`],
  'GET /api/documents/:id/records': (at) => [`/api/documents/${at.id}/records`],
  'GET /api/documents/:id/versions': (at) => [`/api/documents/${at.id}/versions`],
  'GET /api/documents/:id/versions/:revision': (at) => [`/api/documents/${at.id}/versions/${at.revision}`],
  'POST /api/documents/:id/versions/:revision/restore': (at) => [
    `/api/documents/${at.id}/versions/${at.revision}/restore`,
  ],
  'GET /api/search': () => ['/api/search?query=simmer'],
  'GET /api/changes': () => ['/api/changes'],
  'GET /api/files/*': (at) => [`/api/files/${at.folder}/${at.slug}.png`],
  'PUT /api/files/*': (at) => [`/api/files/${at.path}`, 'Other.'],
  'POST /api/files': (at) => [
    '/api/files',
    { files: [at.path, `${at.folder}/new.md`].map((path) => ({ path, base64: 'TmV3' })) },
  ],
  'POST /api/import': (at) => [`/api/import?name=new.md&folder=${at.folder}`, 'New.'],
  'POST /api/folders/move': (at) => ['/api/folders/move', { from: at.folder, to: 'spare' }],
  'PATCH /api/attachments/:id': (at) => [`/api/attachments/${at.picture}`, { path: 'mains/moved.png' }],
  'DELETE /api/attachments/:id': (at) => [`/api/attachments/${at.picture}`],
  'GET /api/trash': () => ['/api/trash'],
  'DELETE /api/trash': () => ['/api/trash'],
  'DELETE /api/trash/:id': (at) => [`/api/trash/${at.trashed}`],
  'POST /api/trash/:id/restore': (at) => [`/api/trash/${at.trashed}/restore`, { path: 'mains/back.md' }],
  'GET /api/suggestions': (at) => [`/api/suggestions?path=${at.filter}`],
  'POST /api/suggestions': (at) => ['/api/suggestions', { document_id: at.id, old: 'Simmer', new: 'Boil' }],
  'POST /api/suggestions/:id/withdraw': (at) => [`/api/suggestions/${at.suggestion}/withdraw`],
  'GET /api/change-sets/:id': (at) => [`/api/change-sets/${at.changeSet}`],
  ...decisions('accept'),
  ...decisions('reject'),
  'GET /api/recipes': () => ['/api/recipes'],
  'GET /api/recipes/:id': (at) => [`/api/recipes/${at.id}`],
  'POST /api/shopping-list': (at) => ['/api/shopping-list', { recipes: [{ slug: at.slug }] }],
  'GET /api/categories': () => ['/api/categories'],
  'PUT /api/categories': (at) => ['/api/categories', { custom: [at.folder] }],
  'GET /api/tokens': () => ['/api/tokens'],
  'POST /api/tokens': (at) => ['/api/tokens', grant(at)],
  'DELETE /api/tokens/:id': (at) => [`/api/tokens/${at.token}`],
  'GET /api/people': () => ['/api/people'],
  'POST /api/people': (at) => ['/api/people', grant(at)],
  'PATCH /api/people/:id': (at) => [`/api/people/${at.person}`, { name: 'Renamed' }],
  'DELETE /api/people/:id': (at) => [`/api/people/${at.person}`],
  'POST /api/sign-in-links': (at) => ['/api/sign-in-links', { person_id: at.person }],
  'GET /api/sign-in-links': () => ['/api/sign-in-links'],
  'DELETE /api/sign-in-links/:id': (at) => [`/api/sign-in-links/${at.link}`],
  'GET /api/sign-ins': () => ['/api/sign-ins'],
  'DELETE /api/sign-ins/:id': (at) => [`/api/sign-ins/${at.signIn}`],
  'GET /api/apps': () => ['/api/apps'],
  'DELETE /api/apps/:id': (at) => [`/api/apps/${at.app}`],
  'POST /api/chat': () => ['/api/chat', { message: 'Hello', allow_writes: true }],
  'GET /api/conversations': () => ['/api/conversations'],
  'GET /api/conversations/:id': () => ['/api/conversations/none'],
  'POST /api/conversations/:id/stop': () => ['/api/conversations/none/stop'],
  'DELETE /api/conversations/:id': () => ['/api/conversations/none'],
  'POST /api/sync/greet': () => ['/api/sync/greet', { folder: 'laptop' }],
  'POST /api/sync/read': (at) => ['/api/sync/read', { store: at.store, ids: [at.id] }],
  'POST /api/sync/save': (at) => [
    '/api/sync/save',
    {
      store: at.store,
      saves: [
        { action: 'create', path: `${at.folder}/new.md`, text: 'New.' },
        { action: 'edit', id: at.id, key: 'one', path: at.path, text: 'Other.' },
        { action: 'move', moves: [{ id: at.id, path: 'mains/moved.cook' }] },
        { action: 'trash', id: at.picture, hash: at.pictureHash },
      ],
    },
  ],
  'PUT /api/sync/attachments': (at) => [
    `/api/sync/attachments?${new URLSearchParams({ store: at.store.id, epoch: at.store.epoch, path: `${at.folder}/${at.slug}.png`, replaces: at.picture, hash: at.pictureHash })}`,
    'Other.',
  ],
  'GET /api/backup': () => ['/api/backup'],
  'POST /api/doctor': () => ['/api/doctor'],
  'GET /metrics': () => ['/metrics'],
  'GET /api/session': () => ['/api/session'],
}

/** They show nothing of the library to a token. `/mcp` is tried tool by tool, and signing in has tests of its own. */
export const otherRoutes = /^(ALL |GET \/\*$|GET \/healthz$|(POST|DELETE) \/api\/session$|\w+ \/(oauth|\.well-known)\/)/

const change = (at) => ({ file_path: at.path, old_string: 'Simmer', new_string: 'Boil' })

export const calls = {
  read: (at) => ({ file_path: at.path }),
  glob: () => ({ pattern: '**' }),
  grep: () => ({ pattern: '.', output_mode: 'content' }),
  search: () => ({ query: 'simmer' }),
  get_links: (at) => ({ file_path: at.path }),
  edit: change,
  propose: (at) => ({ title: 'Set', changes: [change(at), { file_path: `${at.folder}/new.md`, content: 'New.' }] }),
  suggestions: (at) => (at.filter ? { file_path: at.filter } : {}),
  withdraw: (at) => ({ id: at.suggestion }),
  move: (at) => ({ file_path: at.path, new_path: 'mains/moved.cook' }),
  recipe_list: () => ({}),
  recipe_get: (at) => ({ id: at.id }),
  recipe_create: (at) => ({ content: '>> title: New\nStir.', category: at.folder }),
  recipe_update: (at) => ({ slug: at.slug, content: at.text.replace('Simmer', 'Boil'), category: 'mains' }),
  recipe_delete: (at) => ({ slug: at.slug }),
  shopping_list: (at) => ({ recipes: [{ slug: at.slug }] }),
}
