/** Someone whom the owner has invited. Unlike a token's, their comments wake agents. */
export function person({ library, owner }, name, scope = 'recipes:write', folders = undefined) {
  return library.principals.createPerson(owner, { name, scopes: [scope], folders })
}
