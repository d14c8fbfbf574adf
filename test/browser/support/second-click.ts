/** The second half of a double click, landing on what has come under the pointer since the first. */
export async function secondClick(locator) {
  const { mouse } = locator.page()
  await locator.hover()
  await mouse.down({ clickCount: 2 })
  await mouse.up({ clickCount: 2 })
}
